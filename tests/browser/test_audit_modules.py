"""Beside midi-qol and MCDM's modules: nothing happens twice, and the GM hears of what we cannot tell."""

import pytest

from tests.browser.harness import creatures
from tests.browser.scripted import every_target
from tests.browser.test_audit import tame

pytestmark = every_target

CONCENTRATE = "mira.items.getName('Thorn Ward').use({}, { configure: false })"
ROLLS = "game.messages.filter((message) => message.isRoll).length"


@pytest.fixture
def midi(world):
    """Its settings."""
    settings = {}
    world.modules.append({"id": "midi-qol", "title": "Midi QOL", "active": True, "settings": settings})
    return settings


def test_midi_qol_rolls_no_concentration_save_beside_ours(table, camp, scripted, midi):
    midi["doConcentrationCheck"] = "item"
    gm = scripted.lead(table)
    gm.eval(CONCENTRATE, mira=camp.mira)
    scripted.order({camp.mira.uuid: {"own_saves": True}}, gm)
    gm.eval("mira.applyDamage(5)", mira=camp.mira)
    scripted.event("damaged")
    assert (table.world.rolled, gm.eval(ROLLS)) == ([], 0)
    [warning] = gm.notifications()
    assert "midi-qol" in warning


def test_midi_qol_leaves_it_to_the_rules_what_a_failed_save_ends(table, world, camp, scripted, midi):
    gm = scripted.lead(table)
    gm.eval(CONCENTRATE, mira=camp.mira)
    world.dice(d20=2)
    save = {"type": "roll-save", "actor": camp.mira.uuid, "ability": "concentration", "dc": 10}
    assert scripted.do(save | {"prompt": {"key": "Roll.Rolling"}})["answer"]["total"] == 4
    assert gm.eval("mira.concentration.effects.size", mira=camp.mira) == 1
    gm.wait("(await mira.endConcentration()).length", mira=camp.mira)
    assert gm.notifications() == []


def test_an_attack_is_rolled_without_a_midi_qol_workflow(table, world, camp, scripted, midi):
    scripted.lead(table)
    world.dice(d20=11)
    bite = {"actor": camp.fang.uuid, "activity": creatures.id_for("Bite"), "target": camp.mira.uuid}
    assert scripted.do({"type": "roll-attack", **bite})["answer"].get("total") == 11 + 5


def test_a_critical_hit_that_midi_qol_applies_is_told_as_one(table, camp, scripted, midi):
    gm = scripted.lead(table)
    scripted.order({camp.mira.uuid: {}}, gm)
    card = gm.eval("ChatMessage.create({ content: 'Bite' })")["_id"]
    options = {"midi": {"isCritical": True, "itemCardUuid": f"ChatMessage.{card}"}}
    gm.eval("mira.applyDamage([{ value: 6, type: 'piercing' }], options)", mira=camp.mira, options=options)
    hit = scripted.event("damaged")["event"]
    assert (hit["amount"], hit["critical"], hit["source"]) == (6, True, card)


def test_the_gm_is_warned_of_an_mcdm_module_once_there_is_a_wild_companion(table, world, camp, scripted):
    world.modules.append({"id": "mcdm-core", "title": "MCDM Core", "active": True})
    world.modules.append({"id": "mcdm-companions-followers", "title": "Followers", "active": False})
    gm = scripted.lead(table)
    assert gm.notifications() == []
    tame(scripted, camp)
    [warning] = gm.notifications()
    assert "MCDM Core" in warning
    design = {"type": "wild-design", "companion": camp.fang.uuid, "caregiver": camp.mira.uuid}
    scripted.record({f"wild-design:{camp.fang.uuid}": design})
    scripted.reload(gm)
    assert gm.notifications() == [warning]
