"""The beasts' features and the spells in `--srd=DIR`, through the module's reader and the rules' reading."""

import json
from collections import Counter, defaultdict

import msgspec

from wildbond.rules.common import items, rider_text
from wildbond.wording import say
from wildbond_protocol.items import ItemFacts
from wildbond_protocol.riders import Rider

READ = """const folder = "/modules/wildbond/scripts/dnd5e";
const { isCopiedAttack, writtenItemsOf } = await import(`${folder}/activities.mjs`);
const { ridersOf } = await import(`${folder}/riders.mjs`);
// The stand-in parses fewer formulas than Foundry, such as `(floor(@item.level / 2))d6`.
Roll.validate = () => true;
return sources.map((source) => new Actor.implementation(source))
  .map((actor) => [writtenItemsOf(actor), ridersOf(actor, isCopiedAttack)]);"""
COPY = {"wildbond": {"copy": json.dumps({"format": 1, "data": {"source": "Item.source"}})}}
HIGHEST_LEVEL = 3


def holder_of(source):
    """A beast, or one that has just this spell, with its items marked as copies."""
    actor = source if source["type"] == "npc" else {"name": "It", "type": "npc", "items": [source]}
    return actor | {"items": [item | {"flags": COPY} for item in actor["items"]]}


def outcome_of(item, riders):
    """With what the GM is told."""
    use = items.use_of(item, "Actor.it")
    if items.fault_in(item):
        return "refused", ""
    if use.deed is None:
        return "posted", ""
    rider = riders.get(use.deed.activity)
    reading = rider_text.read(msgspec.convert(rider, Rider)) if rider else None
    is_open = use.notes or use.deed.offered or (reading and (reading.offered or not reading.whole))
    return "in part" if is_open else "whole", " ".join(map(say, use.notes))


def test_every_real_item_is_resolved_or_posted(table, srd_dir):
    paths = sorted(srd_dir.glob("**/*.json"))
    found = [(path.relative_to(srd_dir).parts[0], json.loads(path.read_bytes())) for path in paths]
    found = [it for it in found if it[1]["type"] == "npc" or it[1]["system"]["level"] <= HIGHEST_LEVEL]
    read = table.join().run(READ, sources=[holder_of(source) for _, source in found])
    counts, refused = defaultdict(Counter), []
    for (pack, source), (written, riders) in zip(found, read, strict=True):
        assert len(written) == len(holder_of(source)["items"])
        for item in msgspec.convert(written, list[ItemFacts]):
            outcome, told = outcome_of(item, riders)
            counts[pack][outcome] += 1
            refused += [f"{source['name']}: {item.name}"] * (outcome == "refused")
            print(pack, outcome, source["name"], item.name, told, sep="\t")
    for pack, count in counts.items():
        print(f"{pack}: {count.total()} items: {dict(count)}")
    assert counts and refused == []
