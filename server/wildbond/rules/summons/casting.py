"""S1 to S3: casting a summon. Nothing is paid until its token stands."""

from wildbond.rules import economy
from wildbond.rules.asking import roll
from wildbond.rules.lines import Term, line
from wildbond.rules.placing import put_on_map
from wildbond.rules.ruling import Refused, Ruling, Stopped
from wildbond.rules.situation import details
from wildbond.rules.summons import duration
from wildbond.rules.summons.ending import dispel, end_concentration
from wildbond.rules.summons.triggers import fire
from wildbond_protocol.commands import AddEffect, Consume, RemoveToken
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.events import Cast
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import ActiveSummon
from wildbond_protocol.questions import RollDice
from wildbond_protocol.scene import Place


def price(design: SummonDesign) -> economy.Price:
    return "action" if design.tier == "strong" else "bonus"


def cast(ruling: Ruling, event: Cast) -> None:
    design, report = ruling.now.entry(SummonDesign, event.summon), ruling.report
    if design is None:
        raise Refused(line("refused.unbound"))
    report.begin("cast", design.name, design.caster)
    economy.require(ruling, design.caster, price(design))
    name = ruling.now.name(design.caster)
    limit = details(ruling.actor(design.caster)).concentration_limit
    ruling.require(limit > 0, line("refused.cannot-concentrate", name=name))
    token = put_on_map(ruling, design, event.place or Place(0, 0), wanted=event.place is not None)
    try:
        ruling.do(Consume(design.caster, design.spell, event.usage))
    except Stopped:
        if token:
            ruling.do(RemoveToken(token))
        raise
    report.say("summon.cast", caster=name, name=design.name, price=Term(price(design)))
    _make_room(ruling, design, event.drop, limit)
    now = ruling.now
    caster = now.figure_of(design.caster)
    active = ActiveSummon(
        design.id,
        design.caster,
        ruling.new_id("concentration"),
        token,
        anchor=caster.place if caster else None,
    )
    ruling.record(active := duration.started(now, active))
    ruling.do(
        AddEffect(
            design.caster, ActiveEffect(active.concentration, "concentration", design.name, design.spell)
        )
    )
    economy.spend(ruling, design.caster, price(design))
    roll_duration(ruling, design, active)
    fire(ruling, design, "arrives")


def roll_duration(ruling: Ruling, design: SummonDesign, active: ActiveSummon) -> None:
    rolled = roll(ruling, "duration", RollDice("duration", design.caster, "1d8")).total
    duration.set_time(ruling, design, active, max(1, rolled), "summon.lasts")


def _make_room(ruling: Ruling, design: SummonDesign, drop: str | None, limit: int) -> None:
    """S3: casting it again replaces it. Past the limit, the player's pick ends, and then the oldest."""
    dispel(ruling, design.id, "recast")
    held = [effect.id for effect in ruling.actor(design.caster).effects if effect.kind == "concentration"]
    held.sort(key=lambda effect_id: effect_id != drop)
    too_many = len(held) + 1 - max(1, limit)
    end_concentration(ruling, design.caster, held[: max(too_many, int(drop in held))], "other-spell")
