"""Every attack of the creatures in `--creatures=DIR`, through the module's reader and the rules' reading."""

import json
import re
from collections import Counter

import msgspec

from wildbond.rules.common.rider_text import CONDITIONS, read
from wildbond_protocol.riders import Rider

READ = """const { ridersOf } = await import("/modules/wildbond/scripts/dnd5e/riders.mjs");
return sources.map((source) => ridersOf(new Actor.implementation(source)));"""
SIGNS = re.compile(
    rf"saving throw|/save|{CONDITIONS}|curse|disease|push|pull|swallow|attach|burning|ignites|maximum|speed"
    r"|penalty|advantage|decreases|reduced|extra|reaction",
    re.IGNORECASE,
)


def has_a_rider(item, attack):
    """Judged from the source alone, and generously. What precedes the hit is about the roll."""
    others = [each for each in item["system"]["activities"].values() if each["type"] in ("save", "damage")]
    text = re.sub(r"\[\[lookup[^\]]*\]\]", "", item["system"]["description"]["value"] or "")
    after_the_roll = re.split(r"Hit:|\[\[/damage", text, maxsplit=1)[-1]
    effects = {each["_id"] for each in attack.get("effects", ())} & {each["_id"] for each in item["effects"]}
    return bool(others or effects or SIGNS.search(after_the_roll))


def outcome_of(rider):
    reading = read(msgspec.convert(rider, Rider))
    if reading.sure:
        return "automatic" if reading.whole else "automatic, with the rest on the card"
    return "offered with a button" if reading.offered else "offered as text" if rider["text"] else "missed"


def test_no_rider_of_a_real_creature_is_missed(table, creatures_dir):
    sources = [json.loads(path.read_bytes()) for path in sorted(creatures_dir.glob("**/*.json"))]
    for source in sources:
        # A spell is no signature attack, and other items hold much that the stand-in does not model.
        source["items"] = [item for item in source["items"] if item["type"] != "spell" and attacks_of(item)]
    counts, missed = Counter(), []
    for source, riders in zip(sources, table.join().run(READ, sources=sources), strict=True):
        for item in source["items"]:
            for attack in attacks_of(item):
                rider = riders.get(f"{item['_id']}.{attack['_id']}")
                outcome = outcome_of(rider) if rider else "missed" if has_a_rider(item, attack) else "none"
                counts[outcome] += 1
                missed += [f"{source['name']}: {item['name']}"] * (outcome == "missed")
    print(f"{len(sources)} creatures, {counts.total()} attacks: {dict(counts)}")
    assert counts and missed == []


def attacks_of(item):
    return [each for each in item["system"].get("activities", {}).values() if each["type"] == "attack"]
