"""Any place that the rules choose is on the map, free, clear of walls and at a sensible height."""

from random import Random

import pytest

from tests.faults.fights import attempt
from tests.rules.cast import (
    CLAW,
    companion_of,
    fight_of,
    foe,
    friend,
    golem,
    has,
    refusal,
    summon_of,
    uncast,
    unfielded,
    wall,
    wolf,
)
from wildbond.board import Board
from wildbond_protocol.commands import Move, PlaceToken
from wildbond_protocol.events import Propose
from wildbond_protocol.messages import Request

GRIDS = ("square", "square", "gridless", "hex-odd-rows", "hex-even-columns")
WINGS = {"name": "Wings", "kind": "fly"}


def crowded_corner(random):
    """A small map, so that its edges, its walls and the other creatures are always near."""
    spots = random.sample([[x, y] for x in range(7) for y in range(6)], 8)
    creatures = {f"Orc{n}": foe(*spots[n]) for n in range(1, random.randint(2, 7))}
    creatures |= {
        "Mira": friend(*spots[0]),
        "Owl": summon_of("Mira"),
        "Rook": {"size": random.choice((1, 2, 2, 3)), **companion_of("Mira", WINGS)},
    }
    walls = [
        {"from": [x, random.randrange(3)], "to": [x, random.randint(3, 7)]}
        for x in random.sample(range(1, 8), 2)
    ]
    grid = {"type": random.choice(GRIDS), "columns": 9, "rows": 8}
    return fight_of(creatures, grid=grid, walls=walls[: random.randrange(3)])


def some_act(random):
    spot = [random.randrange(8), random.randrange(7)]
    return random.choice(
        [
            *(
                {"do": act, "who": "Rook"}
                for act in ("bring-in", "bring-in", "mount", "mount", "dismount", "dismiss")
            ),
            {"do": "bring-in", "who": "Rook", "at": spot},
            {"do": "summon", "who": "Owl"},
            {"do": "summon", "who": "Owl", "at": spot},
            {"do": "move", "who": "Mira", "to": spot, "gm": True},
            {"do": "command", "who": "Rook", "move_to": spot, "elevation": random.choice((0, 10, -15))},
            {"do": "damage", "to": "Rook", "amount": 99},
            {"do": "heal", "to": "Rook", "amount": 99},
            {"do": "delete", "who": "Rook"},
            {"do": random.choice(("start", "end"))},
        ]
    )


def chosen_places(fight, message):
    """The tokens that this command has just placed, or made jump."""
    command = message.body if isinstance(message, Request) else None
    if isinstance(command, PlaceToken):
        return [fight.documents.tokens[command.token]]
    is_jump = isinstance(command, Move) and command.action == "displace"
    return [fight.documents.tokens[leg.token] for leg in command.legs] if is_jump else []


@pytest.mark.parametrize("seed", range(25))
def test_c9_every_place_that_is_chosen_for_an_arrival_or_a_ride_is_legal(seed):
    random = Random(seed)
    fight = crowded_corner(random)
    board, chosen, receive = Board(fight.stage.terrain.scene), [], fight.table.receive

    def watching(message):
        receive(message)
        chosen.extend(chosen_places(fight, message))

    fight.table.receive, checked = watching, 0
    for _ in range(40):
        chosen.clear()
        attempt(fight, step := some_act(random))
        tokens = list(fight.documents.tokens.values())
        ridden = any(getattr(entry, "ridden_at", None) for entry in fight.ledger.values())
        for token in [token for token in chosen if token in tokens]:
            together = ("Mira", "Rook") if ridden and token.name != "Owl" else (token.name,)
            others = [other.place for other in tokens if other.name not in together]
            assert board.fits(token.place, others), (step, token)
            assert token.place.elevation >= 0, (step, token)
            checked += 1
        assert ridden or fight.token("Mira").place.elevation == 0, step
    assert checked


@pytest.mark.parametrize(
    ("keys", "why"),
    [({"Golem": {"size": 0.5}}, "too-small"), ({"Mira": {"hp": 0, "max_hp": 30}}, "incapacitated")],
)
def test_c9_a_ride_that_cannot_be_is_refused(keys, why):
    fight = unfielded(Golem=keys.get("Golem", {})).do("bring-in", who="Golem")
    if "Mira" in keys:
        fight.do("damage", to="Mira", amount=30)
    assert refusal(fight.do("mount", who="Golem")) == why


def test_c9_a_flier_is_not_sent_below_the_ground():
    assert refusal(golem(WINGS).do("command", who="Golem", move_to=[4, 2], elevation=-15)) == "underground"


def test_c9_a_mount_does_not_follow_its_rider_onto_a_goblin():
    fight = (
        unfielded(Golem={"size": 2}, Goblin={"at": [11, 10]})
        .do("bring-in", who="Golem")
        .do("mount", who="Golem")
    )
    has(fight.do("move", who="Mira", to=[10, 10]), "Golem", at=[9, 10])


@pytest.mark.parametrize("keys", [{"Owl": {"at": [9, 2]}}, {"Owl": {"at": [5, 3]}, "walls": [wall(4)]}])
def test_s7_a_summon_with_a_range_is_not_placed_beyond_it_or_behind_a_wall(keys):
    keys["Owl"]["summon"] = {"range": 30}
    fight = uncast(Mira={"slots": 1}, **keys).do("summon", who="Owl")
    assert (refusal(fight), fight["Mira"]["slots"]) == ("place-too-far", 1)
    has(fight.do("allow"), "Owl", at=keys["Owl"]["at"])


def test_s7_with_no_free_space_nothing_is_cast():
    cell = [
        {"from": a, "to": b}
        for a, b in (([2, 2], [3, 2]), ([3, 2], [3, 3]), ([3, 3], [2, 3]), ([2, 3], [2, 2]))
    ]
    fight = fight_of({"Mira": friend(2, 2, slots=1), "Owl": summon_of("Mira")}, walls=cell).do(
        "summon", who="Owl"
    )
    assert (refusal(fight), fight["Mira"]["slots"]) == ("no-room", 1)


def test_s1_with_no_slot_left_the_reason_is_given_and_nothing_is_spent():
    fight = uncast(Mira={"slots": 0}).do("start").do("summon", who="Owl")
    assert fight.said[-1] == "Nothing was cast: Mira has no spell slot left."
    fight.actor("Mira").slots = 1
    has(fight.do("summon", who="Owl"), "Owl", present=True)


def test_c7_an_ability_whose_item_was_deleted_is_refused_before_anything_is_spent():
    fight = golem(CLAW)
    fight.actor("Golem").items.clear()
    command = {"who": "Golem", "move_to": [5, 2], "ability": "Claw", "target": "Goblin"}
    assert refusal(has(fight.do("command", **command), "Golem", at=[3, 2])) == "item-deleted"
    fight.submit(Propose(fight.design("Golem")))
    has(fight.do("command", **command), "Goblin", hp=24)


def test_w13_a_prone_wolf_is_said_to_stand_and_to_walk_what_it_walked():
    said = wolf(Fang={"conditions": ["prone"]}).do("start").said
    assert {"Fang stands up.", "Fang moves 15 ft."} < set(said)


def test_w11_healing_a_dead_companion_clears_dead_and_its_turns_come_again():
    fight = wolf(0).do("damage", to="Fang", amount=99).do("heal", to="Fang", amount=5)
    assert "dead" not in fight["Fang"]["conditions"]
    has(fight.do("start"), "Fang", ferocity=2)
