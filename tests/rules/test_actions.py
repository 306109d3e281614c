"""The action and the bonus action, refusals, and the GM's leave."""

import pytest

from tests.rules.cast import (
    CLAW,
    FOLLOW_UP,
    RETALIATE,
    buttons,
    friend,
    golem,
    has,
    refusal,
    state,
    summon_of,
    unfielded,
    wall,
    wolf_of,
)

ITEMS = [{"name": name, "activation": name} for name in ("action", "bonus", "reaction")]
KEEPER = {
    "Mira": {"items": ITEMS, "slots": 3},
    "Owl": summon_of("Mira"),
    "Bear": summon_of("Mira", tier="strong"),
}
MOVE = {"who": "Golem", "move_to": [4, 4]}
STRIKE = {"who": "Golem", "ability": "Claw", "target": "Goblin"}
PRICED = {
    "strong": ("action", "summon", {"who": "Bear"}),
    "neutral": ("bonus", "summon", {"who": "Owl"}),
    "bring-in": ("action", "bring-in", {"who": "Second"}),
    "command": ("bonus", "command", MOVE),
    "dismiss": ("bonus", "dismiss", {"who": "Golem"}),
}


def keeper():
    return golem(CLAW, Second={"commanded": {"handler": "Mira"}}, **KEEPER)


@pytest.mark.parametrize("what", PRICED)
@pytest.mark.parametrize("used", ["action", "bonus", "reaction"])
def test_g1_an_item_from_the_sheet_spends_the_same_action(used, what):
    price, step, keys = PRICED[what]
    fight = keeper().do("use", by="Mira", item=used).do(step, **keys)
    assert refusal(fight) == (f"no-{price}" if price == used else None)


def test_g1_summons_and_commands_share_one_of_each_a_turn():
    fight = keeper().do("summon", who="Owl").do("command", **MOVE).do("bring-in", who="Second")
    fight.do("summon", who="Bear").do("next", times=2).do("summon", who="Bear").do("command", **MOVE)
    assert fight.refused == [4, 6]


def test_g1_nothing_else_is_ever_refused_for_it():
    fight = keeper().do("summon", who="Bear").do("use", by="Mira", item="action")
    assert fight.do("next").do("use", by="Mira", item="action").refused == []


def test_g1_two_spells_in_a_turn_are_allowed():
    assert keeper().do("summon", who="Owl").do("summon", who="Bear").refused == []


def test_g1_stepping_the_tracker_back_gives_no_action_back():
    fight = keeper().do("command", **MOVE).do("next").do("back")
    assert refusal(fight.do("dismiss", who="Golem")) == "no-bonus"


def test_g1_stepping_back_a_round_and_forward_gives_none_back_either():
    fight = keeper().do("next", times=2).do("command", **MOVE).do("back", times=2)
    fight.do("use", by="Mira", item="action").do("next", times=2)
    assert refusal(fight.do("dismiss", who="Golem")) == "no-bonus"


def test_g1_outside_combat_nothing_is_counted():
    fight = keeper().do("end")
    for _, step, keys in PRICED.values():
        fight.do(step, **keys)
    assert fight.refused == []


def test_g1_one_character_runs_all_three_kinds_at_once():
    owl = friend(2, 3, **summon_of("Mira", FOLLOW_UP, RETALIATE))
    fight = unfielded(CLAW, Owl=owl, Fang=wolf_of("Mira", 7, 2, 4), Goblin={"hp": 50}).do("start")
    fight.do("bring-in", who="Golem").do("summon", who="Owl").do("next").do("attack", by="Goblin", to="Mira")
    fight.do("next").do("command", move_to=[5, 2], **STRIKE).do("attack", by="Mira", to="Goblin").do("end")
    has(fight, "Goblin", hp=50 - 4 - 11 - 6 - 10)
    has(fight, "Owl", left=2)
    assert (fight.refused, len(fight.outlook.creatures)) == ([], 3)


@pytest.mark.parametrize(
    ("step", "keys"),
    [
        ("summon", {"who": "Bear"}),
        ("bring-in", {"who": "Second"}),
        ("command", STRIKE | {"move_to": [4, 2]}),
        ("command", {"who": "Golem", "move_to": [30, 30]}),
        ("command", MOVE | {"ability": "Breathe fire"}),
        ("move", {"who": "Golem", "to": [4, 4]}),
        ("use", {"by": "Golem", "item": "Claw"}),
    ],
)
def test_g2_a_refusal_gives_its_reason_and_changes_nothing(step, keys):
    fight = keeper().do("use", by="Mira", item="action")
    before = state(fight), dict(fight.ledger)
    assert refusal(fight.do(step, **keys))
    assert (state(fight), fight.ledger) == before
    assert buttons(fight.cards[-1])["Allow it"].gm_only


@pytest.mark.parametrize(
    ("step", "keys", "name", "expected"),
    [
        ("summon", {"who": "Owl"}, "Owl", {"left": 3}),
        ("bring-in", {"who": "Second"}, "Second", {"present": True}),
        ("dismiss", {"who": "Golem"}, "Golem", {"present": False}),
        ("command", STRIKE, "Goblin", {"hp": 24}),
        ("command", {"who": "Golem", "move_to": [30, 30]}, "Golem", {"at": [30, 30]}),
        ("command", MOVE | {"ability": "Breathe fire"}, "Golem", {"at": [4, 4]}),
        ("move", {"who": "Golem", "to": [4, 4]}, "Golem", {"at": [4, 4]}),
    ],
)
def test_g2_the_gm_can_allow_it_and_undo_that(step, keys, name, expected):
    # Each breaks one rule: a command by what it asks, the others by being out of turn.
    fight = keeper() if step == "command" else keeper().do("next")
    before = state(fight)
    has(fight.do(step, **keys).do("allow"), name, **expected)
    assert state(fight.do("undo")) == before


def test_g2_leave_is_given_once_however_often_the_button_is_pressed():
    fight = golem(CLAW, walls=[wall(5)]).do("command", **STRIKE)
    allow = buttons(fight.cards[-1])["Allow it"].intent
    fight.submit(allow)
    fight.submit(allow)
    has(fight, "Goblin", hp=24)


def test_g2_an_allowed_item_can_be_used_once():
    fight = golem(CLAW).do("use", by="Golem", item="Claw").do("allow")
    assert fight.do("use", by="Golem", item="Claw").do("use", by="Golem", item="Claw").refused == [3, 6]


def test_g2_a_companion_allowed_back_at_0_stays():
    fight = golem().do("damage", to="Golem", amount=33).do("bring-in", who="Golem").do("allow")
    has(fight, "Golem", present=True, hp=0)
