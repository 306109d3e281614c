"""The stand-in changes forms as dnd5e does, and passes an actor's data on to its tokens."""

import pytest

from tests.browser.harness import creatures
from tests.browser.harness.world import TARGETS

pytestmark = pytest.mark.parametrize("target", [TARGETS[0], TARGETS[-1]])

HP = "system.attributes.hp.value"


def test_a_linked_form_is_a_new_actor_behind_the_tokens_in_view(table, world, camp):
    away = world.scene(name="Cave").token(camp.mira, 1, 1)
    gm = table.join(module=False)
    known = {"mira": camp.mira, "token": camp.mira_token, "away": away}
    gm.eval("mira.transformInto(fang, { keep: ['hp'] })", fang=camp.fang, **known)
    gm.eval("token.actor.transformInto(goblin, { keep: ['hp'] })", goblin=camp.goblin, **known)
    assert gm.eval("[token.actor.name, token.actor.flags.dnd5e.originalActor, away.actorId]", **known) == [
        f"{camp.mira['name']} ({camp.fang['name']}) ({camp.goblin['name']})",
        camp.mira.id,
        camp.mira.id,
    ]
    gm.run("await token.actor.applyDamage(30); await token.actor.revertOriginalForm();", **known)
    assert gm.eval(f"[token.actorId, mira.{HP}, game.actors.size]", **known) == [camp.mira.id, 14, 3]


def test_an_unlinked_token_changes_in_place_and_comes_back_as_another_token(table, camp):
    gm = table.join(module=False)
    before = gm.eval(f"[near.actor.uuid, near.actor.{HP}]", near=camp.near)
    gm.eval("near.actor.transformInto(fang)", near=camp.near, fang=camp.fang)
    shaped = gm.eval("[near.actor.uuid, near.actor.items.map((item) => item.name)]", near=camp.near)
    assert shaped == [before[0], [item["name"] for item in camp.fang["items"]]]
    fresh = gm.eval("near.actor.revertOriginalForm().then((token) => token.id)", near=camp.near)
    assert fresh != camp.near.id
    gm.wait("game.combat.turns[1].tokenId === fresh", fresh=fresh)
    assert gm.eval(f"game.combat.turns[1].actor.{HP}") == before[1]


def test_unlinked_tokens_inherit_their_actors_owners_wounds_and_conditions(table, world, camp):
    other = camp.scene.token(world.actor(creatures.wolf(), name="Stray"), 1, 1)
    gm = table.join(module=False)
    gm.run(
        f"""await other.baseActor.update({{ ownership: {{ [ana.id]: 3 }}, "{HP}": 9 }});
        await other.baseActor.toggleStatusEffect("prone", {{ active: true }});""",
        other=other,
        ana=camp.ana,
    )
    seen = f"[other.testUserPermission(ana, 'OWNER'), other.actor.{HP}, other.hasStatusEffect('prone')]"
    assert gm.eval(seen, other=other, ana=camp.ana) == [True, 9, True]
