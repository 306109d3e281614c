"""W12: items that cost Ferocity."""

from collections.abc import Iterator

from wildbond.board import Board
from wildbond.rules.wild import temper
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import Cost, WildDesign
from wildbond_protocol.events import Used
from wildbond_protocol.ledger import AllowedUse, Rampaging
from wildbond_protocol.views import Action, ActorOrders


def price_of(now: Situation, item: str) -> tuple[WildDesign, Cost] | None:
    running = (d for d in now.entries(WildDesign) if d.companion in now.actors and not now.is_paused(d))
    return next(((design, cost) for design in running for cost in design.costs if cost.item == item), None)


def subjects(now: Situation, event: AnyEvent) -> list[str]:
    price = price_of(now, event.item) if isinstance(event, Used) else None
    return [price[0].companion] if price else []


def orders(now: Situation, design: WildDesign, board: Board | None) -> Iterator[tuple[str, ActorOrders]]:
    pair = design.companion, design.caregiver
    for cost in design.costs if design.companion in now.actors else ():
        if not now.entry(AllowedUse, cost.item) and (reason := obstacle(now, design, cost)):
            owner = cost.item.partition(".Item.")[0]
            yield from (
                (actor, ActorOrders(gates={cost.item: reason}))
                for actor in ([owner] if owner in pair else pair)
            )


def actions(now: Situation, design: WildDesign) -> Iterator[Action]:
    """The cheapest first."""
    for cost in sorted(design.costs, key=lambda cost: cost.ferocity):
        refusal = None if now.entry(AllowedUse, cost.item) else obstacle(now, design, cost)
        yield Action(cost.item, cost.item.partition(".Item.")[0], cost.ferocity, cost.most, refusal)


def obstacle(now: Situation, design: WildDesign, cost: Cost) -> Line | None:
    name, value = now.name(design.companion), temper.ferocity(now, design)
    caregiver = now.actors.get(design.caregiver)
    if caregiver and details(caregiver).level < cost.level:
        return line("refused.level", name=now.name(caregiver.uuid), level=cost.level)
    if now.entry(Rampaging, design.companion):
        return line("refused.rampaging", name=name)
    if value < cost.ferocity:
        return line("refused.too-little", name=name, ferocity=value, cost=cost.ferocity)
    return None


def pay(ruling: Ruling, event: Used) -> None:
    price = price_of(ruling.now, event.item)
    if price is None:
        return
    design, cost = price
    spent = max(cost.ferocity, min(event.ferocity or 0, cost.most or 0))
    if spent == 0:
        return
    before = temper.ferocity(ruling.now, design)
    after = max(0, before - spent)
    ruling.card.begin("wild", ruling.now.name(design.companion), design.companion)
    ruling.do(SetFerocity(design.companion, after))
    ruling.card.say("wild.spent", item=event.name, cost=spent, before=before, after=after)
    if before < spent:
        ruling.card.tell_gm("wild.overspent", short=spent - before)
