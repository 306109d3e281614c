"""How a scenario came out, and where that differs from its `[expect]`."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from wildbond.sim.headless import system
from wildbond.sim.headless.table import question_purpose
from wildbond.sim.scenario.cast import Member
from wildbond.sim.scenario.format import Expect, ExpectedCard
from wildbond.sim.scenario.stage import Stage
from wildbond.sim.scenario.words import fold
from wildbond.wording import tell
from wildbond_protocol.commands import Leg
from wildbond_protocol.ledger import ActiveSummon, Fielded, key_of

Result = dict[str, Any]


def result_of(stage: Stage) -> Result:
    return {
        "asked": list(stage.table.roller.asked),
        "refused": list(stage.refused),
        "open": [question_purpose(question) for question in stage.table.questions.values()],
        "creatures": {member.name: _creature(stage, member) for member in stage.cast.members},
        "cards": [
            {
                "step": stage.card_steps[card.id],
                "title": card.title.key,
                "state": card.state,
                "lines": [line.key for line in card.lines],
                "text": tell(card),
            }
            for card in stage.cards()
        ],
    }


def unmet(expect: Expect, result: Result) -> Iterator[str]:
    """A sentence for each expectation that does not hold."""
    for key in ("asked", "refused", "open"):
        if getattr(expect, key) is not None:
            yield from _compare(f"expect.{key}", getattr(expect, key), result[key])
    creatures = {fold(name): found for name, found in result["creatures"].items()}
    for name, expected in expect.creatures.items():
        for key, value in msgspec.to_builtins(expected).items():
            wanted = sorted(value) if key == "conditions" else value
            yield from _compare(f"expect.creatures.{name}.{key}", wanted, creatures[fold(name)].get(key))
    for number, card in enumerate(expect.cards, 1):
        if not any(_matches(card, found) for found in result["cards"]):
            yield f"expect.cards[{number}]: no card is like this one"


def _compare(key: str, expected: object, found: object) -> Iterator[str]:
    expected_text, found_text = (json.dumps(_whole(value), ensure_ascii=False) for value in (expected, found))
    if fold(expected_text) != fold(found_text):
        yield f"{key}: expected {expected_text}, got {found_text}"


def _matches(expected: ExpectedCard, card: Result) -> bool:
    lines = set(map(fold, card["lines"]))
    return (
        expected.step in (None, card["step"])
        and expected.state in (None, card["state"])
        and (expected.title is None or fold(expected.title) == fold(card["title"]))
        and lines.issuperset(expected.lines)
        and lines.isdisjoint(expected.without)
    )


def _whole(value: object) -> object:
    """30.0 as 30, and other lengths to a hundredth."""
    if not isinstance(value, float):
        return value
    return int(value) if value.is_integer() else round(value, 2)


def _creature(stage: Stage, member: Member) -> Result:
    token, entries = stage.find_token(member), stage.documents.ledger.entries
    leg = _latest_leg(stage, token.uuid) if token else None
    found: Result = {
        "present": _is_present(stage, member),
        "at": stage.terrain.spot(token.place) if token else None,
        "elevation": _whole(token.place.elevation) if token else None,
        **_sheet(stage, member),
        "moved": _whole(leg.feet) if leg else 0,
        "path": [stage.terrain.spot(place) for place in leg.places] if leg else [],
    }
    if member.spec.summon:
        active = entries.get(key_of(ActiveSummon, member.id))
        found["left"] = active.left if isinstance(active, ActiveSummon) else None
    return found


def _is_present(stage: Stage, member: Member) -> bool:
    """On the map. With no map, a summon or a commanded companion is present when the ledger says so."""
    if stage.find_token(member):
        return True
    if stage.setting.tokens and member.spec.token and (member.character or member).spec.token:
        return False
    if member.starts_off_the_map:
        key = key_of(ActiveSummon, member.id) if member.spec.summon else key_of(Fielded, member.actor)
        return key in stage.documents.ledger.entries
    return member.actor in stage.documents.actors


def _sheet(stage: Stage, member: Member) -> Result:
    actor = stage.find_actor(member)
    pool = stage.find_actor(member.character) if member.spec.summon and member.character else actor
    found: Result = {
        "hp": pool.vitals.hp if pool else None,
        "max_hp": pool.max_hp if pool else None,
        "temp_hp": pool.vitals.temp if pool else None,
        "ac": system.armor_class(actor) if actor else None,
        "speed": _whole(system.live_speeds(actor).walk) if actor else None,
        "conditions": sorted(system.conditions(actor)) if actor else [],
        "concentrating": len(system.concentrations(actor)) if actor else 0,
    }
    written = (item.written for item in actor.items.values() if item.written) if actor else ()
    if uses := {item.name: max(0, item.uses.most - item.uses.spent) for item in written if item.uses}:
        found["uses"] = uses
    if actor and actor.slots is not None:
        found["slots"] = actor.slots
    if actor and member.spec.wild:
        ferocity = stage.documents.own_form(actor).ferocity
        found |= {"ferocity": ferocity, "death_saves": [actor.vitals.successes, actor.vitals.failures]}
    return found


def _latest_leg(stage: Stage, token: str) -> Leg | None:
    legs = (leg for legs in reversed(stage.table.moves.values()) for leg in legs)
    return next((leg for leg in legs if leg.token == token), None)
