"""How a summon ends.

Every end goes through `dispel`, so the token, the concentration, the buffs and the ledger's entry (from
which the standing orders are derived) go together and once.
"""

from collections.abc import Sequence

from wildbond.rules.common import buffs
from wildbond.rules.summons.active import buffs_on, summons_of, token_of
from wildbond.rules.summons.triggers import fire
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation, concentrations
from wildbond_protocol.commands import RemoveEffect, RemoveToken
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.events import EndSummon, Rested
from wildbond_protocol.ledger import ActiveSummon, Buff


def dispel(ruling: Ruling, summon: str, why: str) -> None:
    active, design = ruling.now.entry(ActiveSummon, summon), ruling.now.entry(SummonDesign, summon)
    if active is None or design is None:
        return
    ruling.card.begin("summon", design.name, active.caster)
    ruling.card.say("summon.ends", name=design.name, why=Term(f"end-{why}"))
    fire(ruling, design, "leaves")
    # These would go with the token, but then an undo could not bring them back.
    buffs.take_away(ruling, buffs_on(active, ruling.now.entries(Buff)))
    # A token whose actor was deleted is not in the facts, but is still on the map.
    if token := token_of(ruling.now, active):
        ruling.do(RemoveToken(token))
    caster = ruling.now.actors.get(active.caster)
    # T8: what is gone from a form may still be on the actor that it will revert to.
    if caster and (caster.transformed or active.concentration in concentrations(caster)):
        ruling.do(RemoveEffect(caster.uuid, active.concentration))
    buffs.take_away(ruling, [buff for buff in ruling.now.entries(Buff) if buff.summon == summon])
    ruling.record(drop=(active,))
    ruling.mark(why, active.concentration)


def end_concentration(ruling: Ruling, caster: str, effect_ids: Sequence[str], why: str) -> None:
    """End these of the caster's concentrations, on our summons or on any other spell."""
    for effect_id in effect_ids:
        held = [
            a for a in ruling.now.entries(ActiveSummon) if (a.caster, a.concentration) == (caster, effect_id)
        ]
        if held:
            dispel(ruling, held[0].summon, why)
        elif effect := next((e for e in ruling.actor(caster).effects if e.id == effect_id), None):
            ruling.do(RemoveEffect(caster, effect_id))
            # dnd5e names the effect "Concentrating: Bless".
            ruling.card.say("summon.other-ends", spell=effect.name.partition(": ")[2] or effect.name)


def here(ruling: Ruling, summon: str) -> tuple[SummonDesign, ActiveSummon]:
    """The summon that a button names, or a refusal."""
    design, active = ruling.now.entry(SummonDesign, summon), ruling.now.entry(ActiveSummon, summon)
    ruling.card.begin("summon", design.name if design else "", design.caster if design else None)
    if design is None or active is None:
        raise Refused(line("refused.not-here", name=design.name) if design else line("refused.unbound"))
    return design, active


def end_summon(ruling: Ruling, event: EndSummon) -> None:
    here(ruling, event.summon)
    dispel(ruling, event.summon, "dismissed")


def rested(ruling: Ruling, event: Rested) -> None:
    """S2: a rest outlasts any summon."""
    for design, _ in list(summons_of(ruling.now, event.actor)):
        dispel(ruling, design.id, "rest")


def subjects(now: Situation, event: AnyEvent) -> list[str]:
    design = now.entry(SummonDesign, getattr(event, "summon", ""))
    return [design.caster] if design else []
