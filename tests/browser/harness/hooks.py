"""Records which hooks fire in a client."""


def listen(client, *hooks):
    client.run(
        "globalThis.heard = []; for (const hook of hooks) Hooks.on(hook, () => void heard.push(hook));",
        hooks=hooks,
    )


def heard(client):
    """The hooks that fired since the last call, without dnd5e's prefix."""
    return [hook.removeprefix("dnd5e.") for hook in client.eval("heard.splice(0)")]
