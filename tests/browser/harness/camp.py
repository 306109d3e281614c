"""A small ready-made world."""

from types import SimpleNamespace

from tests.browser.harness import creatures


def build_camp(world):
    """Ana plays Mira. Fang is a stock wolf, and two goblins share one actor. A wall with a door parts them.

    The combat is not started, and goes: Mira, the near goblin, the far goblin.
    """
    ana = world.user("Ana")
    mira = world.actor(creatures.ranger(), owner=ana)
    fang, goblin = world.actor(creatures.wolf()), world.actor(creatures.goblin())
    scene = world.scene()
    scene.wall((8, 2), (8, 6))
    door = scene.wall((8, 6), (8, 7), door=1)
    mira_token, fang_token = scene.token(mira, 3, 4), scene.token(fang, 6, 4)
    near, far = scene.token(goblin, 9, 4), scene.token(goblin, 13, 9)
    return SimpleNamespace(
        ana=ana,
        mira=mira,
        fang=fang,
        goblin=goblin,
        scene=scene,
        door=door,
        mira_token=mira_token,
        fang_token=fang_token,
        near=near,
        far=far,
        combat=world.combat(mira_token, near, far),
    )
