"""What a change that bears on no route costs, with eight wild companions to forecast for."""

from itertools import count, cycle

from msgspec.structs import replace

from tests.benchmarks import dungeons
from tests.benchmarks.routes import LARGE, compare, milliseconds
from tests.server.fight import BITE, MIRA, Recorder, wolf_table
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.facts import Senses
from wildbond_protocol.ledger import Ledger, entry_key
from wildbond_protocol.messages import Changed, Outlook, SceneChanged
from wildbond_protocol.scene import SceneChange, Wall

COMPANIONS, TOKENS = 8, 200
FAR_DOOR = Wall("far-door", (19_500, 19_500, 19_500, 19_600), door=1)


def eight_companions(scene, gap):
    """Each has a foe `gap` spaces off, and feels footsteps that far. The crowd keeps to the lower rows."""
    wolves = [(2 + 25 * n, 12) for n in range(COMPANIONS)]
    crowd = [(p.x // 100, 50 + p.y // 100) for p in dungeons.crowd(150, TOKENS - 2 * COMPANIONS - 1)]
    table = wolf_table(scene, [(100, 45), *wolves, *((x, y + gap) for x, y in wolves), *crowd])
    beasts = list(table.documents.actors.values())[1 : COMPANIONS + 1]
    for beast in beasts:
        beast.items[BITE.id], beast.senses = BITE, Senses(tremorsense=5 * gap)
    designs = [WildDesign(beast.uuid, MIRA, BITE.activity) for beast in beasts]
    table.documents.ledger = Ledger(entries={entry_key(design): design for design in designs})
    return table


def changes(scene, gap):
    """A job for each kind of change, which makes it and takes it back by turns. Then one with no panel."""
    table, recorder, ids = eight_companions(scene, gap), Recorder(), count()
    recorder.connect(table)
    recorder.settle(table)
    table.touch()
    facts, session = list(table.frames())[-1].facts, recorder.world
    (*actors, actor), (*tokens, token) = facts.actors, facts.tokens
    hurt = replace(facts, actors=(*actors, replace(actor, vitals=replace(actor.vitals, hp=1))))
    moved = replace(facts, tokens=(*tokens, replace(token, place=dungeons.space(190, 190))))
    wounds, moves, doors = cycle([hurt, facts]), cycle([moved, facts]), cycle([1, 0])

    def report(facts):
        return session.receive(Changed(f"{next(ids):016}", facts))

    def use_the_door():
        session.receive(SceneChanged(SceneChange(scene.id, (replace(FAR_DOOR, ds=next(doors)),))))
        report(facts)

    def before_the_panel():
        session.answer(Changed(f"{next(ids):016}", next(wounds)))

    (panel,) = (view for view in session._views.values() if isinstance(view, Outlook))
    assert sum(bool(view.forecast.prey.sketch) for view in panel.creatures) == COMPANIONS
    return {
        "hit points": lambda: report(next(wounds)),
        "a far token": lambda: report(next(moves)),
        "a far door": use_the_door,
    }, before_the_panel


def main():
    scenes = [dungeons.dungeon(*LARGE), dungeons.open_ground(LARGE[0])]
    for gap, foes in ((3, "foes near"), (10, "foes a Dash away")):
        (walled, answer), (empty, _) = (changes(replace(s, walls=(*s.walls, FAR_DOOR)), gap) for s in scenes)
        for change in walled:
            times = milliseconds(walled[change], empty[change], repeats=5)
            compare(f"eight companions, {foes}, {change}: dungeon / empty map", *times, "<= 2")
    print(f"| the part of that which comes before a waiting frame | {milliseconds(answer)[0]:.2g} ms |")
