"""A wild companion's design: its name, its words, its faults, and unbinding it."""

from collections.abc import Iterator

from msgspec import structs

from wildbond.rules.common import growth
from wildbond.rules.common.designs import at
from wildbond.rules.wild.prey import signature_attack
from wildbond.runtime.lines import Secret, Term, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Release
from wildbond_protocol.designs import (
    Origin,
    Traits,
    WildDesign,
)
from wildbond_protocol.ledger import Rampaging


def name(now: Situation, design: WildDesign) -> str:
    found, token = now.name(design.companion), now.figures.get(design.from_token or "")
    unmade = token.token.name if token else design.origin.name if design.origin else ""
    return (found.name if isinstance(found, Secret) else found) or unmade


def describe(now: Situation, design: WildDesign) -> Iterator[Line]:
    yield line("design.wild", caregiver=now.name(design.caregiver))
    if design.origin:
        yield line("design.origin", actor=Term(design.origin.actor))
    if attack := signature_attack(now, design):
        yield line("design.attack", attack=attack.name)
    if design.shown:
        yield line("design.shown")
    usual = structs.asdict(Traits())
    for trait, value in structs.asdict(design.traits).items():
        if value != usual[trait]:
            yield line(f"design.trait.{trait}", value=str(value))
    for cost in design.costs:
        key, item = "design.cost-range" if cost.most else "design.cost", _item(now, design, cost.item)
        yield line(key, item=item, ferocity=cost.ferocity, most=cost.most or 0)
    yield from growth.describe(now, design)


def value_in_words(now: Situation, design: WildDesign, field: str, value: str) -> str | Term | None:
    if field == "attack":
        attack, item = signature_attack(now, design), value.partition(".")[0]
        return attack.name if attack else _item(now, design, f"{design.companion}.Item.{item}")
    return _item(now, design, value) if field == "item" else None


def _item(now: Situation, design: WildDesign, uuid: str) -> Term:
    """Until an unlinked token's beast is bound, its items are on the token. A copy's are on its origin."""
    if design.origin and design.companion not in now.actors and uuid.startswith(f"{design.companion}."):
        own = uuid.removeprefix(design.companion)
        added = next((item for item in design.origin.items if f".{item}".endswith(own)), None)
        # Foundry's index of a compendium does not list an actor's items.
        is_packed = design.origin.actor.startswith("Compendium.")
        return Term(added or ("own-item" if is_packed else design.origin.actor + own))
    token = None if design.companion in now.actors else now.figures.get(design.from_token or "")
    return Term(uuid.replace(design.companion, token.actor.uuid) if token else uuid)


def problems(now: Situation, design: WildDesign) -> Iterator[Line]:
    actor = now.actors.get(design.companion)
    placed = None if actor else now.figures.get(design.from_token or "")
    its_token = design.caregiver.endswith(f".{design.companion}") or design.caregiver.startswith(
        f"{design.from_token}."
    )
    if (
        design.companion == design.caregiver
        or its_token
        or (placed and placed.actor.uuid == design.caregiver)
    ):
        yield at("caregiver", line("problem.own-caregiver"))
    beast = actor or (placed.actor if placed else None)
    if beast and beast.transformed and now.entry(WildDesign, design.companion) is None:
        yield line("token.transformed", name=beast.name)
    if not isinstance(now.bound.get(design.companion, design), WildDesign):
        yield line("problem.one-kind")
    if beast is None and design.origin:
        yield from _origin_problems(now, design, design.origin)
    elif beast is None and design.from_token:
        yield line("token.gone")
    elif beast is None or beast.kind == "other":
        yield line("problem.no-companion")
    elif design.attack is None or (actor and actor.details and signature_attack(now, design) is None):
        yield at("attack", line("problem.no-attack"))
    yield from _cost_problems(now, design)
    yield from growth.problems(design.growth) if design.growth else ()


def _origin_problems(now: Situation, design: WildDesign, origin: Origin) -> Iterator[Line]:
    """The rules cannot see into a compendium, so Foundry says if that lacks the actor."""
    model = now.actors.get(origin.actor)
    if not origin.name.strip():
        yield at("origin.name", line("problem.no-name"))
    if not origin.actor.startswith("Compendium.") and (model is None or model.kind == "other"):
        yield line("problem.no-companion")
    if design.attack is None:
        yield at("attack", line("problem.no-attack"))


def _cost_problems(now: Situation, design: WildDesign) -> Iterator[Line]:
    others = [other for other in now.entries(WildDesign) if other.companion != design.companion]
    taken = {cost.item: other for other in others for cost in other.costs}
    items = [cost.item for cost in design.costs]
    for index, item in enumerate(items):
        if item in taken:
            yield at(f"costs.{index}.item", line("problem.item-taken", name=now.creature_name(taken[item])))
        elif item in items[:index]:
            yield at(f"costs.{index}.item", line("problem.item-twice"))
    for index, cost in enumerate(design.costs):
        if cost.most is not None and cost.most < cost.ferocity:
            yield at(f"costs.{index}.most", line("problem.most-too-low", ferocity=cost.ferocity))


def notices(now: Situation, design: WildDesign) -> Iterator[Line]:
    if signature_attack(now, design) is None:
        yield line("wild.no-attack", name=name(now, design))
    actor = now.actors[design.companion]
    if actor.vitals.hp <= 0 < actor.spare_hp:
        yield line("notice.form-spent", name=actor.name)
    if details(actor).unlinked > len(details(actor).candidates):
        yield line("notice.shared-actor", name=actor.name)


def is_secret(now: Situation, design: WildDesign) -> bool:
    """G5: an NPC's companion is the GM's business, unless a player runs that NPC or the GM shows it."""
    caregiver = now.actors.get(design.caregiver)
    return (
        not design.shown
        and caregiver is not None
        and caregiver.kind == "npc"
        and not details(caregiver).owners
    )


def unbind(ruling: Ruling, design: WildDesign) -> None:
    if design.companion in ruling.now.actors:
        ruling.do(Release(design.companion))
    ruling.record(drop=(Rampaging(design.companion),))
