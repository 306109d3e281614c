"""Small fights to test the rules on, and ways to read them.

A capitalised keyword changes or adds a creature, or with None removes it. Any other is a scenario's key.
"""

from tests.headless.fight import Fight
from wildbond.sim.headless import table
from wildbond.sim.headless.documents import GM
from wildbond.wording import say
from wildbond_protocol.ledger import entry_key

# What comes up once a test's own rolls run out: checks and effects' saves fail, concentration holds.
USUAL_ROLLS = {
    "ferocity": 2,
    "calm": 1,
    "tie": 2,
    "direction": 3,
    "attack": 15,
    "damage": 6,
    "death": 10,
    "duration": 3,
    "concentration": 20,
    "save": 1,
    "effect": 4,
}
CRITICAL = {"total": 24, "face": 20}
FOLLOW_UP, ASSIST, RETALIATE = ({"kind": kind} for kind in ("follow-up", "assist", "retaliate"))
FAILS = {"concentration": [1]}
SENSELESS = {"conditions": ["blinded", "deafened"], "at": [20, 20]}
CORRIDOR = [{"from": [0, y], "to": [40, y]} for y in (2, 3)]
CLAW = {"name": "Claw", "kind": "attack"}


def foe(x, y, **keys):
    return {"at": [x, y], "side": "hostile", **keys}


def friend(x, y, **keys):
    return {"at": [x, y], **keys}


def wall(x, **keys):
    """From edge to edge, on the west side of column `x`."""
    return {"from": [x, 0], "to": [x, 40], **keys}


def region(kind, start, end):
    return {"kind": kind, "from": start, "to": end}


def merged(base, changes):
    result = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both else value
    return result


def fight_of(creatures, rolls=None, **keys):
    creatures = merged(creatures, {name: keys.pop(name) for name in list(keys) if name[0].isupper()})
    script = {name: [*(rolls or {}).get(name, ()), *[usual] * 30] for name, usual in USUAL_ROLLS.items()}
    present = {name: creature for name, creature in creatures.items() if creature is not None}
    return Fight({"creatures": present, "rolls": script, **keys})


def wolf_of(caregiver, x, y, ferocity=0, **wild):
    return {"at": [x, y], "wild": {"caregiver": caregiver, "ferocity": ferocity, **wild}}


def summon_of(caster, *effects, **summon):
    return {"summon": {"caster": caster, "effects": list(effects), **summon}}


def companion_of(handler, *abilities, **commanded):
    return {"commanded": {"handler": handler, "abilities": list(abilities), **commanded}}


def wolf(ferocity=8, traits=None, **keys):
    """Mira, then the Goblin. Fang is 30 ft from her and 20 ft from it, and at 8 its first turn brings 10."""
    fang = wolf_of("Mira", 8, 2, ferocity, traits=traits or {})
    return fight_of({"Mira": friend(2, 2), "Fang": fang, "Goblin": foe(12, 2)}, **keys)


def uncast(*effects, **keys):
    """Mira, then the Goblin, 20 ft east. Her Owl appears south of her, for 3 rounds."""
    owl = friend(2, 3, **summon_of("Mira", *effects))
    return fight_of({"Mira": friend(2, 2), "Owl": owl, "Goblin": foe(6, 2)}, **keys)


def owl(*effects, **keys):
    """On Mira's first turn, with the Owl just cast."""
    return uncast(*effects, **keys).do("start").do("summon", who="Owl")


def unfielded(*abilities, **keys):
    """Mira, with 30 hit points and Wisdom 16, then the Goblin, 20 ft east. Her Golem appears east of her."""
    mira = friend(2, 2, scores=[8, 14, 12, 10, 16, 13])
    golem = friend(3, 2, **companion_of("Mira", *abilities))
    return fight_of({"Mira": mira, "Golem": golem, "Goblin": foe(6, 2)}, **keys)


def golem(*abilities, **keys):
    """On Mira's first turn, with the Golem brought in beforehand."""
    return unfielded(*abilities, **keys).do("bring-in", who="Golem").do("start")


def automation(**modes):
    return {"automation": modes}


def has(fight, name, **expected):
    found = {key: fight[name][key] for key in expected}
    assert found == expected, "\n".join([f"{name}: {found} is not {expected}", *fight.said])
    return fight


def state(fight):
    """What a GM sees on the sheets and the map."""
    creatures = fight.result()["creatures"]
    return {
        name: {key: value for key, value in found.items() if key not in ("moved", "path")}
        for name, found in creatures.items()
    }


def short(line):
    return line.key.removeprefix("Ruling.")


def told(fight):
    """The keys of every line in the chat log."""
    return [short(line) for card in fight.cards for line in card.lines]


def refusal(fight):
    """Why the latest card was refused, or None."""
    card = fight.cards[-1]
    return short(card.lines[-1]).removeprefix("refused.") if card.state == "refused" else None


def players_read(fight):
    cards = [card for card in fight.cards if not card.private]
    return "\n".join(say(ln) for card in cards for ln in (card.title, *card.lines) if ln.audience != "gm")


def question(fight):
    (only,) = fight.questions.values()
    return only


def offered(fight):
    return [say(option.label) for option in question(fight).options]


def view(fight, name):
    return next(row for row in fight.outlook.creatures if row.key == entry_key(fight.design(name)))


def buttons(holder):
    """A card's or a view's buttons, by their English labels."""
    return {say(button.label): button for button in (*holder.buttons, *getattr(holder, "more", ()))}


def press(fight, holder, label, user=GM):
    fight.submit(buttons(holder)[label].intent, user)
    return fight


def intercept(monkeypatch, kind, instead):
    """Foundry answers this kind of command with `instead(documents, command)`."""
    carry_out = table.carry_out

    def answer(documents, request_id, command):
        if isinstance(command, kind):
            return instead(documents, command)
        return carry_out(documents, request_id, command)

    monkeypatch.setattr(table, "carry_out", answer)
