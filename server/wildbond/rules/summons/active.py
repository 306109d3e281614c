"""The summons that are here."""

from collections.abc import Iterable, Iterator

from wildbond.runtime.situation import Situation
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.ledger import ActiveSummon, Buff


def summons_of(now: Situation, caster: str | None = None) -> Iterator[tuple[SummonDesign, ActiveSummon]]:
    """Those that are not paused."""
    for active in now.entries(ActiveSummon):
        design = now.entry(SummonDesign, active.summon)
        if design and caster in (None, active.caster) and not now.is_paused(design):
            yield design, active


def as_it_is_now(now: Situation, summon: str, concentration: str) -> ActiveSummon | None:
    """None if that casting has ended, even if the summon has been cast again."""
    active = now.entry(ActiveSummon, summon)
    return active if active and active.concentration == concentration else None


def token_of(now: Situation, active: ActiveSummon) -> str | None:
    """T8: the ledger's token, or the one that replaced it as it left another form."""
    return next((token.uuid for token in now.facts.tokens if active.token in token.replaces), active.token)


def buffs_on(active: ActiveSummon, entries: Iterable[object]) -> list[Buff]:
    """Those on the summon itself, whose actor is part of its token."""
    return [it for it in entries if isinstance(it, Buff) and it.actor.startswith(f"{active.token}.")]


def belongings(active: ActiveSummon, entries: Iterable[object]) -> set[str]:
    buffs = [entry for entry in entries if isinstance(entry, Buff)]
    own = [*(buff for buff in buffs if buff.summon == active.summon), *buffs_on(active, buffs)]
    return {active.token or active.concentration, active.concentration, *(buff.id for buff in own)}
