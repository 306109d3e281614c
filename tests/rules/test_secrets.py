"""G5: nothing that a player reads names or places what is hidden from them."""

from msgspec.structs import replace

from tests.rules.cast import fight_of, foe, friend, has, players_read, summon_of, told, wall, wolf_of
from wildbond_protocol.events import Propose

AURA = {"trigger": "turn-start", "target": "enemies", "outcome": "damage"}


def hidden_villain(*effects):
    creatures = {
        "Vex": foe(2, 2, hidden=True),
        "Imp": foe(2, 3, **summon_of("Vex", *effects)),
        "Mira": friend(6, 2),
    }
    return fight_of(creatures).do("summon", who="Imp")


def test_g5_a_hidden_villains_summon_and_its_cards_are_hidden_with_them():
    fight = hidden_villain(AURA).do("move", who="Vex", to=[9, 9], gm=True).do("start")
    assert (fight.token("Imp").hidden, players_read(fight)) == (True, "")
    assert max(abs(each - 9) for each in fight["Imp"]["at"]) == 1
    assert fight.do("dismiss", who="Imp").do("undo").token("Imp").hidden
    assert players_read(fight) == ""


def test_g5_the_summon_is_revealed_and_hidden_with_its_caster_but_the_gm_can_reveal_it_alone():
    fight = hidden_villain()
    assert not fight.do("edit", who="Vex", hidden=False).token("Imp").hidden
    assert fight.do("edit", who="Vex", hidden=True).token("Imp").hidden
    assert not fight.do("edit", who="Imp", hidden=False).token("Imp").hidden


def test_g5_two_hidden_summons_do_not_share_a_space():
    creatures = {"Vex": foe(2, 2, hidden=True, concentration_limit=2)}
    fight = fight_of(creatures | {name: summon_of("Vex") for name in ("Imp", "Bat")})
    fight.do("summon", who="Imp").do("summon", who="Bat")
    assert fight["Imp"]["at"] != fight["Bat"]["at"]


def test_g5_an_npcs_ferocity_is_the_gms_until_it_is_shown():
    fight = fight_of({"Vex": foe(2, 2, kind="npc"), "Worg": wolf_of("Vex", 4, 2), "Mira": friend(20, 2)})
    fight.actor("Vex").owners = ()
    fight.settle().do("start").do("next", times=2).do("type", part="ferocity", value=4, step=1).do("undo")
    assert (has(fight, "Worg", ferocity=4).cards != [], players_read(fight)) == (True, "")
    fight.submit(Propose(replace(fight.design("Worg"), shown=True)))
    assert "Ferocity 4 → 6" in players_read(fight.do("next", times=2))


def test_s7_an_effect_that_reaches_anywhere_neither_hits_nor_names_a_foe_behind_a_wall():
    creatures = {"Mira": friend(2, 2), "Owl": friend(3, 2, **summon_of("Mira", AURA)), "Lurker": foe(9, 2)}
    fight = has(fight_of(creatures, walls=[wall(5)]).do("summon", who="Owl").do("start"), "Lurker", hp=30)
    assert ("Lurker" in players_read(fight), told(fight)[-1]) == (False, "effect.nobody")
