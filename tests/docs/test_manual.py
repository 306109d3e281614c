"""The manual's commands run, and its links lead somewhere."""

import os
import re
import shlex
from pathlib import Path

import pytest
import trustme

from tests.server.process import COMMAND, started, wildbond

ROOT = Path(__file__).parent.parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
COMMAND_LINE = re.compile(r"(?:^|&& |`)(?:uv run )?wildbond ([a-z-][^`\n]*)", re.MULTILINE)
NAMED_WITHOUT_THEIR_FILE = {"play", "replay"}
PLACEHOLDERS = {"FILE": str(ROOT / "tests/scenarios/w5-rampage.toml"), "DIR": "foundry", "N": "1"}


def commands():
    found = (line for text in PAGES.values() for line in COMMAND_LINE.findall(text))
    lines = dict.fromkeys(re.sub(r"[\[\]]", "", line) for line in found)
    return [line for line in lines if line not in NAMED_WITHOUT_THEIR_FILE]


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A new user's computer, with Foundry in its usual place on each system and a certificate at hand."""
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    for folder in ("foundry", "FoundryVTT", "Library/Application Support/FoundryVTT"):
        (tmp_path / folder / "Data").mkdir(parents=True)
    (tmp_path / "Desktop").mkdir()
    certificate = trustme.CA().issue_cert("localhost")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "fullchain.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "privkey.pem")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_every_command_in_the_manual_runs(home):
    found = commands()
    assert {"serve", "demo", "install-module", "launcher", "replay fight.json"} <= set(found)
    for line in found:
        line, _, output = line.partition(" > ")
        arguments = [PLACEHOLDERS.get(word, word) for word in shlex.split(line)]
        if arguments[0] == "serve":
            # The last of an option counts, which keeps the test on loopback and off a port in use.
            with started([*COMMAND, *arguments, "--host", "127.0.0.1", "--port", "0"]) as server:
                assert server.interrupt() == 0, line
            continue
        result = wildbond(*arguments)
        assert result.returncode == 0, (line, result.stdout, result.stderr)
        if output:
            (home / output).write_text(result.stdout, encoding="utf-8")


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(PAGES[target]), (file, anchor)


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in PAGES if page.parent != ROOT and f"(docs/{page.name})" not in readme] == []
