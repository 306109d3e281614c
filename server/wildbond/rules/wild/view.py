"""A wild companion's row in the panel."""

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.common.hindrances import bring_along_button, hindrance
from wildbond.rules.common.sense_rulings import panel_parts
from wildbond.rules.wild import dying, spending, temper
from wildbond.rules.wild.calming import calm_button
from wildbond.rules.wild.forecast import forecast
from wildbond.rules.wild.turn import ferocity_buttons
from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.situation import Situation
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.ledger import Rampaging
from wildbond_protocol.views import CreatureView


def view(now: Situation, design: WildDesign, board: Board | None, row: CreatureView) -> CreatureView:
    actor, value = now.actors[design.companion], temper.ferocity(now, design)
    dc = temper.calm_dc(now, max(value, now.rules.threshold))
    lines = [
        line("view.dc", skill=Term(temper.calm_skill(now, design)), dc=dc, threshold=now.rules.threshold)
    ]
    if now.entry(Rampaging, design.companion):
        lines.append(line("view.rampaging"))
    troubles = []
    if dying.is_dying(now, actor):
        saves = actor.vitals
        troubles.append(line("dying.count", successes=saves.successes, failures=saves.failures))
    if now.is_dead(actor):
        troubles.append(replace(line("view.dead"), audience="players"))
    off_the_map = now.figure_of(design.caregiver) and not now.body(design) and not hindrance(now, design)
    if off_the_map:
        troubles.append(gm_line("token.missing", name=row.name))
    set_ferocity, force = ferocity_buttons(design, value)
    calm = (calm_button(design),) if value >= now.rules.threshold else ()
    ruled, rule = panel_parts(now, now.body(design))
    is_out = now.is_incapacitated(actor)
    return replace(
        row,
        present=not now.is_away(design),
        ferocity=value,
        rampaging=now.entry(Rampaging, design.companion) is not None,
        actions=() if now.is_paused(design) else tuple(spending.actions(now, design)),
        hit_points=(actor.vitals.hp, actor.max_hp),
        badge=line("view.ferocity", name=row.name, ferocity=value),
        lines=(*lines, *ruled),
        forecast=forecast(board, now, design),
        buttons=(set_ferocity,) if is_out else (set_ferocity, force, *calm, *rule),
        troubles=tuple(troubles),
        cures=(bring_along_button(design),) if off_the_map and not is_out else (),
    )
