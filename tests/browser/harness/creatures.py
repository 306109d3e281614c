"""Invented actors and items, in the shape of dnd5e's source data."""

import re

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def id_for(name):
    """A readable document id: `id_for("Bite")` is "Bite000000000000"."""
    return re.sub(r"[^a-zA-Z0-9]", "", name)[:16].ljust(16, "0")


def _item(name, kind, activity=None, **system):
    if activity:
        activity_id = id_for(activity["type"])
        system["activities"] = {activity_id: {"_id": activity_id, **activity}}
    return {"_id": id_for(name), "name": name, "type": kind, "system": system}


def _dice(number, faces, kind, bonus=""):
    return {"number": number, "denomination": faces, "types": [kind], "bonus": bonus}


def weapon(name, faces, damage_type, kind="natural", **reach_or_range):
    damage = {"base": _dice(1, faces, damage_type)}
    reach = {"units": "ft", **reach_or_range}
    return _item(name, "weapon", {"type": "attack"}, type={"value": kind}, damage=damage, range=reach)


def feat(name="Howl"):
    return _item(name, "feat", {"type": "utility"})


def potion(quantity=1):
    """Heals 2d4 + 1."""
    heal = {
        "type": "heal",
        "healing": _dice(2, 4, "healing", "1"),
        "consumption": {"targets": [{"type": "itemUses", "target": "", "value": "1"}]},
    }
    uses = {"max": "1", "autoDestroy": True}
    return _item("Red Tonic", "consumable", heal, type={"value": "potion"}, uses=uses, quantity=quantity)


def concentration_spell(name="Thorn Ward", activity=None):
    return _item(
        name,
        "spell",
        activity or {"type": "utility"},
        level=1,
        method="spell",
        properties=["vocal", "concentration"],
        activation={"type": "action"},
        duration={"value": "1", "units": "minute"},
        range={"value": "30", "units": "ft"},
    )


def summon_spell(actor_uuid, name="Call Spirit"):
    profile = {"_id": id_for("profile"), "name": "", "count": "", "uuid": actor_uuid}
    return concentration_spell(name, {"type": "summon", "profiles": [profile]})


def _scores(scores):
    return {key: {"value": value} for key, value in zip(ABILITIES, scores, strict=True)}


def _character(name, class_name, faces, progression, ability, scores, hp, items):
    gains = {"type": "HitPoints", "value": {str(level): "avg" for level in range(2, 21)} | {"1": "max"}}
    spellcasting = {"progression": progression, "ability": ability}
    hit_dice = {"denomination": f"d{faces}"}
    return {
        "name": name,
        "type": "character",
        "system": {
            "abilities": _scores(scores),
            "attributes": {"hp": {"value": hp, "max": None}, "spellcasting": ability},
            "skills": {"nat": {"value": 1}},
            "spells": {"spell1": {"value": 4}, "spell2": {"value": 2}},
        },
        "prototypeToken": {"actorLink": True, "disposition": 1, "displayBars": 40},
        "items": [
            _item(class_name, "class", levels=5, hd=hit_dice, spellcasting=spellcasting, advancement=[gains]),
            _item("Hillfolk", "race", movement={"walk": 30, "units": "ft"}, type={"value": "humanoid"}),
            *items,
        ],
    }


def ranger():
    """Level 5, 44 hp, AC 13. Nature +3 (Int) or +6 (Wis), Con save +2. Sabre +4, 1d8 + 1; Bow +6, 1d8 + 3."""
    arms = [weapon("Sabre", 8, "slashing", "martialM"), weapon("Bow", 8, "piercing", "martialR", value=100)]
    items = [*arms, concentration_spell(), potion()]
    return _character("Mira", "Ranger", 10, "half", "wis", (12, 16, 14, 10, 16, 8), 44, items)


def caster():
    """Level 5, 27 hp, AC 12, Int +4, Con save +1. Staff +2, 1d6 - 1."""
    items = [weapon("Staff", 6, "bludgeoning", "simpleM"), concentration_spell()]
    return _character("Odo", "Wizard", 6, "full", "int", (8, 14, 12, 18, 11, 10), 27, items)


def _npc(name, kind, scores, hp, hit_dice, ac, speeds, items, size="med"):
    width = {"lg": 2}.get(size, 1)
    attributes = {
        "hp": {"value": hp, "max": hp, "formula": hit_dice},
        "ac": {"calc": "natural", "flat": ac},
        "movement": speeds,
        "senses": {"ranges": {"darkvision": 30}},
    }
    return {
        "name": name,
        "type": "npc",
        "system": {
            "abilities": _scores(scores),
            "attributes": attributes,
            "details": {"type": {"value": kind}, "cr": 1},
            "traits": {"size": size},
        },
        "prototypeToken": {"disposition": -1, "width": width, "height": width, "displayBars": 20},
        "items": items,
    }


def wolf():
    """20 hp, AC 13, speed 40. Bite +5, 1d6 + 3 piercing. Unlinked and hostile, as stock beasts are."""
    items = [weapon("Bite", 6, "piercing"), feat()]
    return _npc("Fang", "beast", (16, 14, 12, 4, 13, 7), 20, "4d8 + 2", 13, {"walk": "40"}, items)


def bear():
    """Large, 38 hp, AC 12, speed 30. Bite +6, 1d10 + 4; Claw +6, 1d6 + 4."""
    items = [weapon("Bite", 10, "piercing"), weapon("Claw", 6, "slashing")]
    speeds = {"walk": "30", "climb": "20"}
    return _npc("Bruin", "beast", (18, 9, 14, 3, 11, 6), 38, "5d10 + 10", 12, speeds, items, "lg")


def goblin():
    """12 hp, AC 12, speed 30. Cleaver +3, 1d6 + 1; Sling +4, 1d4 + 2."""
    items = [
        weapon("Cleaver", 6, "slashing", "simpleM"),
        weapon("Sling", 4, "bludgeoning", "simpleR", value=30),
    ]
    return _npc("Goblin", "humanoid", (12, 14, 10, 9, 9, 7), 12, "3d6 + 2", 12, {"walk": 30}, items, "sm")


def spirit():
    """What a summon is made from: 15 hp, AC 11, flies 30."""
    return _npc("Spirit", "fey", (10, 12, 10, 10, 14, 12), 15, "15", 11, {"walk": "20", "fly": "30"}, [])
