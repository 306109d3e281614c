"""A summon's row in the panel."""

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.summons import duration
from wildbond.runtime.lines import line
from wildbond.runtime.situation import Situation
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.ledger import ActiveSummon
from wildbond_protocol.views import CreatureView


def view(now: Situation, design: SummonDesign, board: Board | None, row: CreatureView) -> CreatureView:
    active = now.entry(ActiveSummon, design.id)
    if active is None or active.left is None:
        return replace(row, kind="summon", lines=(line("view.uncast"),))
    unit = duration.unit(design, active.left)
    return replace(
        row,
        kind="summon",
        present=True,
        secret=row.secret or not row.owners,
        mark=line("view.time-mark", count=active.left, unit=unit),
        badge=line("view.time-badge", name=design.name, count=active.left, unit=unit),
        lines=(
            line("view.time", count=active.left, unit=unit),
            line("view.concentrating", name=now.actors[design.caster].name),
        ),
        buttons=duration.time_buttons(design),
    )
