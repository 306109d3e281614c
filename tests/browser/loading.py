"""Which of the module's scripts a tab asks for."""

from pathlib import Path

SCRIPTS = Path(__file__).parents[2] / "foundry-module" / "scripts"


def scripts_requested(client):
    """Reloads the tab, and waits until it hears the rules. The set grows with every later request."""
    scripts = set()

    def note(request):
        _, found, script = request.url.partition("/modules/wildbond/scripts/")
        if found:
            scripts.add(script)

    client.page.on("request", note)
    client.reload()
    client.wait("game.modules.get('wildbond').api.isRunning()")
    return scripts


def kilobytes(scripts):
    """As they are written, with comments, and with the line ends of any system counted as one byte."""
    return sum(len((SCRIPTS / script).read_text("utf-8").encode()) for script in scripts) / 1_000
