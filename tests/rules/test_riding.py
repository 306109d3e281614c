"""A commanded companion's movement, alone and ridden."""

import pytest

from tests.rules.cast import (
    CLAW,
    companion_of,
    friend,
    golem,
    has,
    refusal,
    region,
    state,
    summon_of,
    told,
    unfielded,
    wall,
)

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


@pytest.mark.parametrize("grid", ["square", "hex-odd-rows", "gridless"])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_c9_a_mount_that_follows_its_rider_leaves_them_where_they_were_put(size, grid):
    keys = {"Golem": {"size": size}, "walls": [wall(12)], "grid": {"type": grid}}
    fight = unfielded(**keys).do("bring-in", who="Golem").do("mount", who="Golem")
    has(fight.do("move", who="Mira", to=[10, 10]), "Mira", at=[10, 10])
    has(fight, "Golem", speed=40)
    assert fight["Golem"]["at"][0] + size <= 12


def test_c9_a_mount_that_follows_its_rider_does_not_come_to_stand_astride_a_wall():
    fight = unfielded(Golem={"size": 2}, walls=[wall(6)]).do("bring-in", who="Golem").do("mount", who="Golem")
    fight.do("move", who="Mira", to=[5, 8]).do("start").do("command", who="Golem", move_to=[8, 8])
    assert refusal(fight) == "no-route"


def test_c9_a_rider_who_goes_where_the_mount_does_not_fit_gets_off():
    fight = unfielded(Golem={"size": 2}, walls=[wall(10), wall(11)]).do("bring-in", who="Golem")
    has(fight.do("mount", who="Golem").do("move", who="Mira", to=[10, 8]), "Golem", speed=30)
    assert told(fight)[-2:] == ["ride.no-room", "ride.dismounts"]


def test_c1_it_does_not_arrive_astride_a_wall():
    fight = unfielded(Golem={"size": 2}, walls=[wall(4)]).do("bring-in", who="Golem", at=[3, 2])
    assert fight["Golem"]["at"][0] <= 2


@pytest.mark.parametrize(
    ("step", "keys"),
    [("damage", {"to": "Golem", "amount": 33}), ("dismount", {"who": "Golem"})],
)
def test_c9_a_fliers_rider_comes_down_and_the_gm_is_told(step, keys):
    fight = golem({"name": "Wings", "kind": "fly"}).do("mount", who="Golem")
    has(fight.do("command", who="Golem", move_to=[5, 5], elevation=20), "Mira", elevation=20)
    has(fight.do(step, **keys), "Mira", elevation=0)
    assert "ride.comes-down" in told(fight)


def test_c9_a_handler_rides_one_companion_at_a_time():
    fight = unfielded(Horse=friend(3, 3, **companion_of("Mira"))).do("bring-in", who="Golem")
    fight.do("bring-in", who="Horse").do("mount", who="Golem").do("mount", who="Horse")
    assert refusal(fight) == "mounted"


def test_t8_a_mount_that_is_brought_along_is_still_ridden():
    fight = golem().do("mount", who="Golem").do("end").do("travel", who="Mira", to=[10, 10])
    has(fight.do("bring-along", who="Mira"), "Golem", speed=40, at=[10, 10])
