"""T8: the headless table says who is who as the module does."""

import msgspec
import pytest

from tests.headless.identity_cases import CASES, check, entries, id_for, token_uuid
from wildbond.sim.headless import forms, tracker
from wildbond.sim.headless.dice import Dice
from wildbond.sim.headless.documents import (
    ActorDocument,
    Combatant,
    CombatDocument,
    Documents,
    Item,
    TokenDocument,
    unlinked_actor,
)
from wildbond.sim.headless.rolls import Roller
from wildbond.sim.headless.table import Table
from wildbond_protocol.facts import Vitals
from wildbond_protocol.ledger import Ledger
from wildbond_protocol.scene import Place


def world_of(case):
    documents = Documents(
        active_scene=id_for("Here"), ledger=msgspec.convert({"entries": entries(case)}, Ledger)
    )
    for name in ("Vex", "Worg", "Cur"):
        documents.actors[f"Actor.{id_for(name)}"] = ActorDocument(
            f"Actor.{id_for(name)}", name, Vitals(20), 20
        )
    for name, _, base, *linked in map(str.split, case.tokens):
        uuid, actor = token_uuid(case, name), f"Actor.{id_for(base)}"
        if not linked:
            actor = unlinked_actor(uuid, actor)
            documents.actors[actor] = ActorDocument(actor, base, Vitals(20), 20)
        documents.tokens[uuid] = TokenDocument(uuid, actor, name, Place(0, 0))
    for names in case.combats:
        tokens = [documents.tokens[token_uuid(case, name)] for name in names]
        rows = [Combatant(token.name, token.actor, token.uuid) for token in tokens]
        documents.other_combats.append(CombatDocument(id_for(names[0]), rows, 0))
    return documents


def act(table, verb, name):
    documents = table.documents
    token = next(token for token in documents.tokens.values() if token.name == name)
    match verb:
        case "transform":
            forms.transform(table, documents.actor(token.actor), 5, Item("bite", "Bite", "attack"))
        case "revert":
            forms.revert(table, documents.actor(token.actor))
        case "delete":
            documents.delete_token(token.uuid)
        case "advance":
            tracker.next_turn(table, next(it for it in documents.combats if it.rows[0].token == token.uuid))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_t8_the_shared_cases(case):
    table = Table(world_of(case), Roller(Dice(0, {})), lambda question: None)
    for verb, name in map(str.split, case.then):
        act(table, verb, name)
    check(case, msgspec.to_builtins(table.facts()))
