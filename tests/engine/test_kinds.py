"""Shared code never asks which kind of creature it has, so a new kind needs only its `Kind`."""

import ast
from pathlib import Path

import pytest
from msgspec.structs import replace

import wildbond
from tests.headless.fight import DirectLink, Fight
from tests.rules.cast import buttons, foe, friend, has
from wildbond.rules.common import attacks
from wildbond.runtime.kind import KINDS, Kind
from wildbond.runtime.lines import line
from wildbond.runtime.questions import roll
from wildbond_protocol.base import Tagged
from wildbond_protocol.events import Propose, Unbind
from wildbond_protocol.ledger import entry_key
from wildbond_protocol.questions import RollDice

PACKAGE = Path(wildbond.__file__).parent


class CharmDesign(Tagged, frozen=True):
    """A toy fourth kind: a charm that heals its wearer by 1d4 as their turn starts."""

    id: str
    wearer: str
    side: None = None


class CharmGlowed(Tagged, frozen=True):
    character: str


def glow(ruling, event):
    ruling.card.begin("effect", "Charm", event.character)
    with ruling.fed_by("effect"):
        attacks.heal(
            ruling, event.character, roll(ruling, "effect", RollDice("effect", event.character, "1d4")).total
        )


def turn_events(now, edge):
    return [
        CharmGlowed(edge.actor)
        for charm in now.entries(CharmDesign)
        if edge.starts and charm.wearer == edge.actor
    ]


CHARM = Kind(
    design=CharmDesign,
    character=lambda charm: charm.wearer,
    actor=lambda _: None,
    subject=lambda charm: charm.wearer,
    name=lambda *_: "Charm",
    view=lambda now, charm, board, row: replace(row, lines=(line("view.on-field"),)),
    turn_events=turn_events,
    rules={CharmGlowed: glow},
)


class UnencodedLink(DirectLink):
    """The protocol does not know the toy's design, so its frames are passed as they are."""

    def deliver(self, frame):
        return self.world.receive(frame)


def test_a_fourth_kind_is_bound_shown_run_corrected_undone_and_unbound(monkeypatch):
    monkeypatch.setitem(KINDS, CharmDesign, CHARM)
    creatures = {"Mira": friend(2, 2, hp=10, max_hp=30), "Goblin": foe(6, 2)}
    fight = Fight({"creatures": creatures, "rolls": {"effect": [3, 2]}}, link=UnencodedLink())
    charm = CharmDesign("charm", fight.actor("Mira").uuid)
    fight.submit(Propose(charm))
    assert [row.name for row in fight.outlook.creatures] == ["Charm"]

    has(fight.do("start").do("next", times=2), "Mira", hp=15)
    has(fight.do("type", part="effect", value=4, step=2), "Mira", hp=16)
    fight.submit(buttons(fight.stage.cards(2)[0])["Undo"].intent)
    has(fight, "Mira", hp=12)

    fight.submit(Unbind(entry_key(charm)))
    has(fight.do("next", times=2), "Mira", hp=12)
    assert fight.outlook.creatures == ()


def imports(path):
    nodes = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom)]
    return {name for node in nodes for name in (node.module, *(alias.name for alias in node.names))}


OWN = {
    "wild": {"WildDesign", "Rampaging"},
    "summons": {"SummonDesign", "ActiveSummon"},
    "commanded": {"CommandedDesign", "Fielded"},
}


@pytest.mark.parametrize("kind", OWN)
def test_only_a_kinds_own_folder_names_it(kind):
    files = [path for folder in ("runtime", "rules", "engine") for path in (PACKAGE / folder).rglob("*.py")]
    naming = [
        path.relative_to(PACKAGE).as_posix()
        for path in files
        if any(name in OWN[kind] or name.startswith(f"wildbond.rules.{kind}") for name in imports(path))
    ]
    assert [path for path in naming if not path.startswith(f"rules/{kind}/")] == ["rules/kinds.py"]
