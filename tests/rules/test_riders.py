"""W5: what follows a hit. The descriptions here are invented, in the manner of both editions."""

import pytest

from tests.rules.cast import CRITICAL, buttons, has, press, state, told, wolf
from wildbond.rules.common.rider_text import read
from wildbond.runtime.events import Consequence
from wildbond_protocol.riders import Rider, RiderSave

TRIP = {"save": "str", "dc": 11, "condition": "prone"}
VENOM = {"save": "con", "dc": 11, "damage": "2d6", "on_save": "half"}
CHARGE = {"condition": "prone", "text": "If the beast ran 15 feet first, the target has the Prone condition."}


def armed(rider, **keys):
    return wolf(10, Fang={"weapon": {"rider": rider}}, **keys)


def bite(rider, **keys):
    return armed(rider, **keys).do("rampage", who="Fang")


@pytest.mark.parametrize(
    ("rider", "save", "hp", "conditions"),
    [
        (TRIP, 10, 19, ["prone"]),
        (TRIP, 11, 19, []),
        ({"condition": "grappled"}, 20, 19, ["grappled"]),
        (VENOM, 10, 12, []),
        (VENOM, 11, 16, []),
        (VENOM | {"on_save": "none", "condition": "poisoned"}, 11, 19, []),
        (VENOM | {"condition": "poisoned"}, 1, 12, ["poisoned"]),
    ],
)
def test_w5_what_the_items_data_says_follows_the_hit_and_one_undo_takes_all_back(rider, save, hp, conditions):
    fight = armed(rider, rolls={"save": [save], "effect": [7]})
    before = state(fight)
    has(fight.do("rampage", who="Fang"), "Goblin", hp=hp, conditions=conditions)
    assert state(fight.do("undo")) == before


@pytest.mark.parametrize("keys", [{"rolls": {"attack": [2]}}, {"Goblin": {"hp": 5}}])
def test_w5_nothing_follows_a_miss_or_a_kill(keys):
    assert "save DC 11" not in bite(TRIP, **keys).asked


def test_w5_an_immune_or_too_large_target_is_spared_and_the_card_says_so():
    assert "attack.immune" in told(has(bite(TRIP, Goblin={"never": ["prone"]}), "Goblin", conditions=[]))
    limited = {"condition": "prone", "text": "If the target is a Small or smaller creature, it is prone."}
    assert "rider.too-large" in told(has(bite(limited), "Goblin", conditions=[]))
    has(bite(limited, Goblin={"size": "small"}), "Goblin", conditions=["prone"])


def test_w5_the_gm_is_told_that_a_condition_does_not_end_by_itself():
    assert "rider.lasts" in told(bite({"condition": "poisoned"}))
    assert "rider.lasts" not in told(bite(VENOM | {"condition": "poisoned"}, rolls={"save": [20]}))


def test_w5_what_hangs_on_the_description_is_offered_once_and_undone_with_the_bite():
    fight = has(bite(CHARGE), "Goblin", conditions=[])
    card = fight.cards[-1]
    assert any(CHARGE["text"] in each for each in fight.said)
    has(press(fight, card, "Make the target prone"), "Goblin", conditions=["prone"])
    has(press(fight, card, "Undo"), "Goblin", hp=30, conditions=[])


def test_w5_a_save_that_is_only_described_can_be_asked_from_the_card():
    fight = bite({"text": "The target must pass a DC 14 Dexterity saving throw or fall prone."})
    has(press(fight, fight.cards[-1], "Ask the DC 14 Dexterity save"), "Goblin", conditions=["prone"])


def test_w5_the_save_outlasts_the_turn_and_a_restart():
    fight = armed(TRIP, hold=["save"]).do("start").do("next").restart_server()
    assert fight.open == ["save"]
    has(fight.answer("save"), "Goblin", hp=18, conditions=["prone"])


def test_w5_late_changes_reach_the_rider():
    fight = bite(VENOM, rolls={"save": [20], "effect": [7], "attack": [CRITICAL]}).do(
        "heal", to="Goblin", amount=1
    )
    has(fight.do("type", part="effect", value=12, step=1), "Goblin", hp=14)
    has(fight.do("fail", part="save", step=1), "Goblin", hp=16)
    has(fight.do("fail", part="attack", step=1), "Goblin", hp=30)


def test_w5_a_late_miss_takes_the_condition_back():
    fight = bite(TRIP).do("damage", to="Mira", amount=1)
    assert "Count as a miss" in buttons(fight.cards[0])
    has(fight.do("fail", part="attack"), "Goblin", hp=30, conditions=[])


SAVE = RiderSave("con", 12, "sting", "half", ("poisoned", "paralyzed"))
THROW = "The target must attempt a DC 12 Constitution saving throw"


@pytest.mark.parametrize(
    ("text", "sure"),
    [
        (f"{THROW} or be knocked prone.", Consequence(("prone",), None, "con", 12)),
        (f"{THROW} or take 1d4 acid damage.", Consequence((), "sting", "con", 12)),
        (f"{THROW}, and suffers 1d4 damage, or half.", Consequence((), "sting", "con", 12, "half")),
        (f"{THROW} or be poisoned. It takes damage each dawn.", Consequence(("poisoned",), None, "con", 12)),
        (
            "If the target is a creature, it is subjected to the following effect. Constitution Saving "
            "Throw: DC 12. Failure: It is Poisoned. Failure by 9: It is Paralyzed.",
            Consequence(("poisoned",), None, "con", 12),
        ),
        (f"If the target is a gnome, it {THROW[11:]} or be poisoned.", None),
        (f"{THROW} or be poisoned, unless it has eaten.", None),
        ("Das Ziel muss einen Rettungswurf ablegen.", None),
    ],
)
def test_w5_the_description_limits_what_the_data_says_and_nothing_is_dropped(text, sure):
    reading = read(Rider("Sting", text, saves=(SAVE,)))
    assert reading.sure == ((sure,) if sure else ())
    assert "paralyzed" in {condition for each in reading.offered for condition in each.conditions}
    assert not reading.whole
