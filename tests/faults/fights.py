"""Whole fights from a seed, with all three kinds of creature. Each step suits the fight as it stands."""

from random import Random

from wildbond.sim.scenario.words import BadScenario
from wildbond_protocol.events import Allow, Revise, Undo

PEOPLE = ("Mira", "Ash", "Goblin", "Kobold")
EFFECTS = (
    {"kind": "assist"},
    {"kind": "follow-up", "damage": "1d4"},
    {"kind": "retaliate", "damage": "1d6"},
    {"trigger": "turn-start", "target": "character", "outcome": "temp-hp", "formula": "1d4"},
    {"trigger": "turn-end", "target": "allies", "outcome": "healing", "formula": "1d4", "within": 15},
    {"trigger": "arrives", "target": "character", "outcome": "armor", "amount": 2},
    {"trigger": "leaves", "target": "enemies", "outcome": "damage", "formula": "1d4", "within": 30},
    {"trigger": "hits", "target": "other", "outcome": "condition", "condition": "prone", "save": "str"},
    {"trigger": "arrives", "target": "enemies", "outcome": "condition", "condition": "blinded", "rounds": 1},
)
RIDERS = (
    None,
    {"save": "str", "dc": 12, "condition": "prone"},
    {"save": "con", "dc": 12, "damage": "2d4", "on_save": "half", "condition": "poisoned"},
)
RIDING = {"name": "Carry", "kind": "ride"}
ABILITIES = (
    {"name": "Peck", "kind": "attack", "range": 60},
    {"name": "Mend", "kind": "heal", "uses": 2, "rest": "short"},
    {"name": "Cheer", "kind": "advantage"},
    {"name": "Harry", "kind": "aid"},
    {"name": "Screech", "kind": "save", "save": "wis", "condition": "frightened", "rounds": 2},
    {
        "name": "Gust",
        "kind": "save",
        "damage": "2d6",
        "on_save": "half",
        "area": {"shape": "cone", "feet": 30},
        "uses": 1,
        "recharge": 5,
    },
)


def setting(random: Random):
    spots = random.sample([[x, y] for x in range(1, 11) for y in range(1, 8)], 8)
    caster, handler = random.choice(("Mira", "Ash")), random.choice(("Mira", "Ash"))
    tier = random.choice(("neutral", "strong"))
    abilities = [*random.sample(ABILITIES, 3), RIDING]
    creatures = {
        "Mira": {"hp": 60, "temp_hp": random.choice((0, 6)), "slots": 9, "scores": [10, 12, 14, 8, 16, 10]},
        "Goblin": {"hp": 45, "side": "hostile", "resists": ["piercing"]},
        "Ash": {"hp": 40, "max_hp": 50, "slots": 9},
        "Kobold": {"hp": 20, "side": "hostile"},
        "Fang": {"hp": 18, "max_hp": 30, "wild": {"caregiver": "Mira", "ferocity": random.randint(4, 12)}},
        "Wisp": {"summon": {"caster": caster, "tier": tier, "effects": random.sample(EFFECTS, 3)}},
        "Rook": {"commanded": {"handler": handler, "upgrades": 1, "abilities": abilities}},
    }
    creatures["Fang"]["weapon"] = {"rider": RIDERS[sum(spots[0]) % len(RIDERS)]}
    creatures["Ash"]["items"] = [{"name": "Shield", "activation": "reaction"}]
    if random.random() < 0.3:
        creatures["Claw"] = {"wild": {"caregiver": random.choice(("Mira", "Ash")), "ferocity": 8}}
    return {
        "grid": {"columns": 14, "rows": 10},
        "walls": [{"from": [6, 2], "to": [6, 6], "blocks": ["move"], "door": "closed", "name": "gate"}],
        "hold": random.choice(([], [], ["calm"], ["concentration"], ["confirm", "late", "target"])),
        "creatures": {
            name: {"at": at, **spec} for (name, spec), at in zip(creatures.items(), spots, strict=False)
        },
    }


def steps(random: Random, fight, count, overrides=1):
    """Yields a step, to be played before the next is asked for. `overrides` weighs the GM's presses."""
    for _ in range(count):
        weighted = list(_sensible(random, fight, overrides))
        yield random.choices([step for _, step in weighted], [weight for weight, _ in weighted])[0]
    if fight.documents.combat:
        yield {"do": "end"}


def attempt(fight, step):
    """Play a step. One that makes no sense by now, such as hurting a summon that has gone, is passed over."""
    keys = dict(step)
    try:
        fight.do(keys.pop("do"), **keys)
    except BadScenario:
        fight.settle()


def _sensible(random, fight, overrides):
    creatures = fight.result()["creatures"]
    present = [name for name, creature in creatures.items() if creature["present"]]
    anybody, person = random.choice(present), random.choice(PEOPLE)
    yield 4, {"do": "damage", "to": anybody, "amount": random.choice((0, 3, 8, 12, 25))}
    yield 2, {"do": "heal", "to": anybody, "amount": random.randint(1, 15)}
    yield 5, {"do": "attack", "by": person, "to": random.choice([p for p in PEOPLE if p != person])}
    yield (
        1,
        {
            "do": "condition",
            "to": random.choice((*PEOPLE, "Fang")),
            random.choice(("add", "remove")): "stunned",
        },
    )
    yield 1, {"do": "door", "name": "gate", "state": random.choice(("open", "closed"))}
    yield 1, {"do": "move", "who": person, "to": [random.randrange(14), random.randrange(10)], "gm": True}
    yield 0.5, {"do": "level-up", "who": random.choice(("Mira", "Ash")), "hp": 5}
    for purpose in fight.open:
        yield 10, {"do": "answer", "question": purpose}
    if fight.documents.combat:
        yield 12, {"do": "next"}
        yield 0.5, {"do": "back"}
        yield 0.3, {"do": "end"}
    else:
        yield 20, {"do": "start"}
        yield 3, {"do": "rest", "by": person, "kind": random.choice(("short", "long")), "regained": 4}
    yield from _with_creatures(random, fight, creatures, anybody)
    yield 1.5, _mishap(random, anybody)
    if overrides:
        yield 1, {"do": "undo"}
        yield 1, {"do": random.choice(("reroll", "pass", "fail", "skip", "allow"))}
        yield 4 * overrides, _old_override(random, fight)
        yield 0.5, {"do": "calm", "who": "Fang"}
        yield 0.5, {"do": "rampage", "who": "Fang"}
        yield 0.5, {"do": "set-ferocity", "who": "Fang", "value": random.randint(0, 14)}
        yield 0.5, {"do": "add-time", "who": "Wisp", "amount": random.choice((-1, 2))}


def _old_override(random, fight):
    """Any button of any card so far, so that overrides come late, twice and out of order."""
    pressable = [
        (fight.stage.card_steps[card.id], button.intent)
        for card in fight.cards
        for button in (*card.buttons, *card.more)
        if isinstance(button.intent, Undo | Revise | Allow)
    ]
    step, intent = random.choice(pressable[random.choice((0, -12)) :]) if pressable else (1, Undo(""))
    if not isinstance(intent, Revise):
        return {"do": intent.__struct_config__.tag, "step": step}
    value = {"value": random.choice((1, 2, 3, 4, 9, 20))} if intent.action == "type" else {}
    return {"do": intent.action, "part": intent.step, "step": step, **value}


def _mishap(random, anybody):
    creature = random.choice(("Fang", "Wisp", "Rook"))
    return random.choice(
        (
            {"do": "delete", "who": anybody, "what": random.choice(("token", "combatant", "concentration"))},
            {"do": "delete", "who": creature, "what": random.choice(("actor", "attack"))},
            {"do": "edit", "who": anybody, "hp": random.choice((0, 5))},
            {"do": "edit", "who": anybody, "hidden": True},
            {"do": "wait", "seconds": 40},
            {"do": random.choice(("pause", "resume")), "who": creature},
            {"do": "set-rules", "rules": {"automation": dict.fromkeys(("rampage", "effects"), "ask")}},
        )
    )


def _with_creatures(random, fight, creatures, anybody):
    caster, handler = (fight.stage.cast.named(name).character for name in ("Wisp", "Rook"))
    combat = fight.documents.combat

    def eager(character):
        return 12 if combat is None or combat.row == character.id else 0.5

    if creatures["Wisp"]["present"]:
        yield 0.5, {"do": "concentrate", "by": caster.name}
        yield 0.5, {"do": "damage", "to": [caster.name, "Wisp"], "amount": 6}
        yield 0.3, {"do": "dismiss", "who": "Wisp"}
    else:
        yield eager(caster), {"do": "summon", "who": "Wisp"}
    if not creatures["Rook"]["present"]:
        yield eager(handler), {"do": "bring-in", "who": "Rook"}
        return
    x, y = creatures["Rook"]["at"]
    near = [min(max(x + random.randint(-3, 3), 0), 13), min(max(y + random.randint(-3, 3), 0), 9)]
    ability = random.choice(fight.stage.cast.named("Rook").spec.commanded.abilities[:-1]).name
    way = random.choice(({"move_to": near}, {"approach": True}))
    yield eager(handler), {"do": "command", "who": "Rook", "ability": ability, "target": anybody, **way}
    yield 1, {"do": random.choice(("mount", "dismount", "dismiss")), "who": "Rook"}
