"""S1 to S3: casting a summon. Nothing is paid until its token stands."""

from msgspec.structs import replace

from wildbond.rules.common import economy, uses
from wildbond.rules.common.identity import refuse_if_in_doubt
from wildbond.rules.common.placing import put_on_map
from wildbond.rules.summons import duration
from wildbond.rules.summons.active import as_it_is_now
from wildbond.rules.summons.ending import dispel, end_concentration
from wildbond.rules.summons.triggers import triggered
from wildbond.runtime.events import Duration, SummonTriggered
from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import roll
from wildbond.runtime.ruling import Refused, Ruling, Stopped
from wildbond.runtime.situation import concentrations, details
from wildbond_protocol.answers import Paid
from wildbond_protocol.commands import AddEffect, Consume, Refund, RemoveToken
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.events import Cast
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import ActiveSummon
from wildbond_protocol.questions import RollDice
from wildbond_protocol.scene import Place


def price(design: SummonDesign) -> economy.Price:
    return "action" if design.tier == "strong" else "bonus"


def cast(ruling: Ruling, event: Cast) -> None:
    design, card = ruling.now.entry(SummonDesign, event.summon), ruling.card
    if design is None:
        raise Refused(line("refused.unbound"))
    card.begin("cast", design.name, design.caster)
    refuse_if_in_doubt(ruling, design.caster)
    economy.require(ruling, design.caster, price(design))
    name = ruling.now.name(design.caster)
    limit = details(ruling.actor(design.caster)).concentration_limit
    ruling.require(limit > 0, line("refused.cannot-concentrate", name=name))
    token = put_on_map(ruling, design, event.place or Place(0, 0), event.place is not None, design.range)
    concentration, upcast = _pay_and_concentrate(ruling, design, event.usage, token)
    card.say("summon.cast", caster=name, name=design.name, price=Term(price(design)))
    if upcast:
        card.say("does.cast-higher", levels=upcast)
    _make_room(ruling, design, concentration, event.drop, limit)
    caster = ruling.now.figure_of(design.caster)
    anchor, hidden = (caster.place, caster.token.hidden) if caster else (None, False)
    active = duration.started(
        ruling.now, ActiveSummon(design.id, design.caster, concentration, token, anchor=anchor, hidden=hidden)
    )
    active = replace(active, upcast=upcast or None)
    ruling.record(active)
    economy.spend(ruling, design.caster, price(design))
    uses.start_charged(ruling, design.caster, design.id)
    if any(triggered(design, "arrives")):
        ruling.follow(SummonTriggered(design.id))
    roll_duration(ruling, design, active)


def _pay_and_concentrate(
    ruling: Ruling, design: SummonDesign, usage: str, token: str | None
) -> tuple[str, int]:
    """The new concentration's id, and the slot's extra levels. If Foundry refuses, nothing is left behind."""
    effect = ActiveEffect(ruling.new_id("concentration"), "concentration", design.name, design.spell)
    paid = None
    try:
        paid = ruling.do(Consume(design.caster, design.spell, usage))
        ruling.do(AddEffect(design.caster, effect))
    except Stopped as stop:
        ruling.card.final = True
        if token:
            ruling.do(RemoveToken(token))
        if isinstance(paid, Paid):
            ruling.do(Refund(design.caster, paid.receipt))
        elif stop.failure.reason == "refused" and stop.failure.detail:
            # dnd5e says in a sentence of its own what is lacking, such as a spell slot.
            raise Refused(line("refused.cannot-pay", why=stop.failure.detail)) from None
        raise
    return effect.id, paid.upcast if isinstance(paid, Paid) else 0


def roll_duration(ruling: Ruling, design: SummonDesign, active: ActiveSummon) -> None:
    ruling.stakes[ruling.next_key("duration")] = Duration(design.id, active.concentration)
    rolled = roll(ruling, "duration", RollDice("duration", design.caster, "1d8")).total
    if here := as_it_is_now(ruling.now, design.id, active.concentration):
        duration.set_time(ruling, design, here, max(1, rolled), "summon.lasts")
    else:
        ruling.card.say("refused.not-here", name=design.name)


def _make_room(ruling: Ruling, design: SummonDesign, new: str, drop: str | None, limit: int) -> None:
    """S3: casting it again replaces it. Past the limit, the player's pick ends, and then the oldest."""
    dispel(ruling, design.id, "recast")
    held = [each for each in concentrations(ruling.actor(design.caster)) if each != new]
    held.sort(key=lambda effect_id: effect_id != drop)
    too_many = len(held) + 1 - max(1, limit)
    end_concentration(ruling, design.caster, held[: max(too_many, int(drop in held))], "other-spell")
