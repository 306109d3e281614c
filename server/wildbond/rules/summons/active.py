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


def belongings(active: ActiveSummon, entries: Iterable[object]) -> set[str]:
    granted = (entry.id for entry in entries if isinstance(entry, Buff) and entry.summon == active.summon)
    return {active.token or active.concentration, active.concentration, *granted}
