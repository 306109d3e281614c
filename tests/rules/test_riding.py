"""A commanded companion's movement, alone and ridden."""

import pytest

from tests.rules.cast import CLAW, golem, has, refusal, region, state, summon_of, told, wall

SADDLE = {"name": "Saddle", "kind": "ride"}


def go(fight, x, y, **keys):
    return fight.do("command", who="Golem", move_to=[x, y], **keys)


def ridden(*abilities, **keys):
    return golem(*abilities, **keys).do("mount", who="Golem")


def test_c9_it_moves_30_feet_with_a_command():
    assert refusal(go(golem(), 3, 9)) == "no-route"
    has(go(golem(), 3, 8), "Golem", at=[3, 8], moved=30)


@pytest.mark.parametrize("keys", [{"walls": [wall(4)]}, {"Goblin": {"at": [5, 2]}}])
def test_c9_it_obeys_walls_and_stops_in_nobodys_space(keys):
    has(go(golem(**keys), 5, 2), "Golem", at=[3, 2])


def test_c9_a_grappled_one_does_not_move():
    assert refusal(go(golem().do("condition", to="Golem", add="grappled"), 4, 2)) == "no-route"


@pytest.mark.parametrize(
    ("terrain", "kind", "crosses"),
    [
        ("water", "attack", False),
        ("water", "climb", False),
        ("water", "swim", True),
        ("water", "fly", True),
        ("climb", "swim", False),
        ("climb", "climb", True),
        ("climb", "fly", True),
    ],
)
def test_c9_it_swims_climbs_and_flies_only_by_an_ability(terrain, kind, crosses):
    fight = golem({"name": "Knack", "kind": kind}, regions=[region(terrain, [4, 0], [5, 40])])
    has(go(fight, 5, 4), "Golem", at=[5, 4] if crosses else [3, 2])


def test_c9_a_flier_can_be_sent_up_to_strike():
    fight = golem(CLAW, {"name": "Wings", "kind": "fly"}, Goblin={"elevation": 20})
    has(go(fight, 5, 2, elevation=15, ability="Claw", target="Goblin"), "Goblin", hp=24)


def test_c9_a_walker_cannot_be_sent_up():
    has(go(golem(), 5, 2, elevation=15), "Golem", elevation=0)


@pytest.mark.parametrize(
    ("abilities", "walk", "speed"), [([], 30, 40), ([], 50, 40), ([SADDLE], 30, 60), ([SADDLE], 15, 40)]
)
def test_c9_ridden_it_moves_40_feet_or_with_the_ability_twice_the_riders_speed(abilities, walk, speed):
    fight = ridden(*abilities, Mira={"speed": walk})
    assert refusal(go(fight, 3, 3 + speed // 5)) == "no-route"
    go(fight, 3, 2 + speed // 5)
    has(fight, "Golem", at=[3, 2 + speed // 5], speed=speed)
    has(fight, "Mira", at=[3, 2 + speed // 5])


@pytest.mark.parametrize(("abilities", "why"), [([], "cannot-carry"), ([SADDLE], None)])
def test_c9_the_table_can_require_the_ability(abilities, why):
    assert refusal(ridden(*abilities, rules={"riding_needs_ability": True})) == why


def test_c9_the_rider_must_be_next_to_it_and_not_already_on_or_off():
    assert refusal(ridden(Golem={"at": [5, 5]})) == "too-far-to-mount"
    assert refusal(ridden().do("mount", who="Golem")) == "mounted"
    assert refusal(golem().do("dismount", who="Golem")) == "not-mounted"


def test_c9_a_large_mount_and_its_rider_end_on_the_grid():
    fight = go(ridden(Golem={"size": 2}), 3, 10)
    places = [fight.token(name).place for name in ("Golem", "Mira")]
    assert (places[0].x, places[0].y) == (300, 1000)
    assert (places[1].x, places[1].y) in [(x, y) for x in (300, 400) for y in (1000, 1100)]


def test_c9_dismounting_sets_the_rider_beside_it_and_its_speed_back():
    fight = ridden().do("dismount", who="Golem")
    has(fight, "Golem", speed=30, at=[3, 2])
    assert max(abs(a - b) for a, b in zip(fight["Mira"]["at"], [3, 2], strict=True)) == 1


@pytest.mark.parametrize(
    ("step", "keys"),
    [("damage", {"to": "Golem", "amount": 33}), ("dismiss", {"who": "Golem"}), ("delete", {"who": "Golem"})],
)
def test_c9_the_rider_is_set_down_when_it_goes(step, keys):
    fight = ridden().do(step, **keys)
    has(fight, "Golem", present=False, speed=30)
    assert "ride.set-down" in told(fight)


def test_c9_a_shoved_mount_carries_its_rider():
    has(ridden().do("move", who="Golem", to=[5, 5], gm=True), "Mira", at=[5, 5])


def test_c9_a_rider_who_moves_has_dismounted_in_combat_and_steers_outside_it():
    has(ridden().do("move", who="Mira", to=[5, 5]), "Golem", at=[3, 2], speed=30)
    has(ridden().do("end").do("move", who="Mira", to=[5, 5]), "Golem", at=[5, 5], speed=40)


def test_c9_the_riders_summon_comes_along():
    fight = ridden(Owl=summon_of("Mira", tier="strong")).do("summon", who="Owl")
    assert go(fight, 3, 10)["Owl"]["at"][1] >= 9


def test_c9_a_ride_is_undone_with_the_rider_still_on():
    fight = ridden()
    before = state(fight)
    assert state(go(fight, 3, 8).do("undo")) == before


def test_c9_there_is_no_riding_without_a_map():
    assert refusal(ridden(tokens=False)) == "no-tokens"
