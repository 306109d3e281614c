"""Rulings that belong to no one kind of creature: what a character uses, pauses, house rules and T8."""

from msgspec.structs import replace

from wildbond.rules.commanded import field, riding
from wildbond.rules.common import economy
from wildbond.rules.common.placing import jump, put_on_map
from wildbond.rules.wild import spending
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation, character_of
from wildbond_protocol.commands import RemoveToken
from wildbond_protocol.designs import CommandedDesign, SummonDesign, WildDesign
from wildbond_protocol.events import Attempted, BringAlong, Pause, SetHouseRules, Used
from wildbond_protocol.ledger import ActiveSummon, Leave, Paused


def used(ruling: Ruling, event: Used) -> None:
    now = ruling.now
    if now.entry(Leave, event.item):
        ruling.record(drop=(Leave(event.item),), lasting=True)
    spending.pay(ruling, event)
    counted = any(not isinstance(d, WildDesign) and character_of(d) == event.actor for d in now.designs())
    if counted and event.activation in ("action", "bonus"):
        economy.spend(ruling, event.actor, "action" if event.activation == "action" else "bonus")


def attempted(ruling: Ruling, event: Attempted) -> None:
    """G2 for what a standing order stopped: say why, and let the GM allow it."""
    now, report = ruling.now, ruling.card
    name = now.name(event.actor)
    report.begin("attempt", name, event.actor)
    price = spending.price_of(now, event.item or "")
    if price:
        reason = spending.obstacle(now, *price) or line("refused.try-again")
    else:
        reason = line("refused.uncommanded-item" if event.item else "refused.uncommanded-move", name=name)
    # What is allowed here is the one use or move, whatever stands against it by now.
    ruling.require(ruling.terms.waived, reason)
    figure = now.figure_of(event.actor)
    if event.item:
        ruling.record(Leave(event.item))
        report.say("allowed.item", item=event.name)
    elif event.destination and figure:
        to = event.destination
        ruling.do(
            jump(figure.token, replace(figure.place, x=to.x, y=to.y, elevation=to.elevation, spaces=()))
        )
        report.say("allowed.move", name=name)


def left_behind(now: Situation, character: str) -> list[SummonDesign | CommandedDesign]:
    designs = [design for design in now.designs() if not isinstance(design, WildDesign)]
    return [design for design in designs if character_of(design) == character and now.is_away(design)]


def bring_along(ruling: Ruling, event: BringAlong) -> None:
    name = ruling.now.name(event.character)
    ruling.card.begin("bring-along", name, event.character)
    designs = left_behind(ruling.now, event.character)
    if not designs:
        raise Refused(line("refused.nobody-left-behind", name=name))
    for design in designs:
        now = ruling.now
        old, character = now.body(design), now.figure_of(event.character)
        if old is None or character is None:
            continue
        token = put_on_map(ruling, design, old.place, wanted=False)
        ruling.do(RemoveToken(old.token.uuid))
        if isinstance(design, CommandedDesign):
            riding.take_token(ruling, field.on_field(ruling, design), token)
        elif active := now.entry(ActiveSummon, design.id):
            ruling.record(replace(active, token=token, anchor=character.place))
        ruling.card.say("table.brought", name=design.name)


def pause(ruling: Ruling, event: Pause) -> None:
    design = ruling.now.design(event.design or "")
    if event.design and design is None:
        raise Refused(line("refused.unbound"))
    ruling.card.private = True
    ruling.card.begin("table")
    entry = Paused(event.design)
    if event.paused:
        ruling.record(entry)
    else:
        ruling.record(drop=(entry,))
    state = "paused" if event.paused else "resumed"
    if design:
        ruling.card.say(f"table.{state}-one", name=ruling.now.creature_name(design))
    else:
        ruling.card.say(f"table.{state}")


def set_house_rules(ruling: Ruling, event: SetHouseRules) -> None:
    ruling.card.private = True
    ruling.card.begin("table")
    ruling.record(event.rules)
    ruling.card.say("table.house-rules")
