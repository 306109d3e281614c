"""W10: Ferocity turns into hit points when the combat ends."""

from collections.abc import Iterator

from wildbond.rules.common import attacks
from wildbond.rules.wild import dying, temper
from wildbond.runtime.events import FightOver
from wildbond.runtime.lines import gm_line
from wildbond.runtime.questions import go_ahead
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import WildDesign


def combat_events(now: Situation, combat: str, fighters: set[str]) -> Iterator[FightOver]:
    for design in now.entries(WildDesign):
        if fighters & {design.companion, design.caregiver} and not now.is_paused(design):
            yield FightOver(design.companion, combat)


def fight_over(ruling: Ruling, event: FightOver, most: int = MAX_COUNT) -> None:
    design = ruling.now.entry(WildDesign, event.companion)
    if design is None or ruling.now.is_away(design):
        return
    value, name = min(most, temper.ferocity(ruling.now, design)), ruling.now.name(design.companion)
    if value == 0:
        ruling.mark("fight-over", design.companion, event.combat)
        return
    ruling.card.begin("fight-over", name, design.companion)
    mode = ruling.now.rules.automation.combat_end
    if not go_ahead(ruling, mode, gm_line("wild.ask-fight-over", name=name)):
        return
    actor, before = ruling.actor(design.companion), temper.ferocity(ruling.now, design)
    value = min(most, before)
    ruling.mark("fight-over", design.companion, event.combat)
    ruling.do(SetFerocity(actor.uuid, before - value))
    ruling.card.say("wild.ferocity", before=before, after=before - value)
    if dying.is_dying(ruling.now, actor):
        ruling.card.say("wild.too-hurt", name=name)
    elif not ruling.now.is_dead(actor) and actor.vitals.hp < actor.max_hp:
        attacks.heal(ruling, actor.uuid, value)
