"""A wild companion's turn: the gain (W2), and what follows from it."""

from msgspec.structs import replace

from wildbond.rules.wild import dying, temper
from wildbond.rules.wild.calming import is_calmed, may_rampage
from wildbond.rules.wild.pace import WHAT_COMES_NEXT, Abandoned, Pace
from wildbond.rules.wild.rampage import rampage
from wildbond.runtime.events import FightOver, WildTurnStarted
from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.questions import choose, go_ahead, roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Reason
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import ForceRampage, OverrideFerocity
from wildbond_protocol.questions import Choose, Option, RollDice

MAX_ADJACENT = 8


def ferocity_buttons(design: WildDesign, value: int) -> tuple[Button, Button]:
    return (
        Button(line("button.set-ferocity"), OverrideFerocity(design.companion, value), "number", on_hud=True),
        Button(line("button.force-rampage"), ForceRampage(design.companion), on_hud=True),
    )


def _is_elsewhere(ruling: Ruling, design: WildDesign) -> bool:
    """T8: left on another scene, it takes no part, and the GM is told once."""
    away, noticed = ruling.now.is_away(design), ruling.now.noticed(design.companion)
    if away and not noticed.told_away:
        ruling.card.private = True
        ruling.card.tell_gm("wild.away", name=ruling.now.name(design.companion))
    if away != noticed.told_away:
        ruling.record(replace(noticed, told_away=away), lasting=True)
    return away


def turn_started(ruling: Ruling, event: WildTurnStarted) -> None:
    design = ruling.now.entry(WildDesign, event.companion)
    if design is None or design.companion not in ruling.now.actors:
        return
    _take_turn(ruling, design, event)
    if ruling.overriding and not temper.combat_of_pair(ruling.now, design):
        # W10 has been and gone. The override took it back, and it comes again for what is left.
        ruling.follow(FightOver(design.companion))


def _take_turn(ruling: Ruling, design: WildDesign, event: WildTurnStarted) -> None:
    report, actor = ruling.card, ruling.actor(design.companion)
    report.begin("wild-turn", ruling.now.name(actor.uuid), actor.uuid)
    if _is_elsewhere(ruling, design) or ruling.now.is_dead(actor):
        return
    pace = Pace(ruling, design, event.during)
    if dying.is_dying(ruling.now, actor):
        dying.save_against_death(ruling, design, pace)
        return
    if ruling.now.is_incapacitated(actor):
        report.say("wild.incapacitated", name=pace.name, ferocity=temper.ferocity(ruling.now, design))
        return
    try:
        _gain(ruling, design, pace, event.missed)
        report.buttons += ferocity_buttons(design, temper.ferocity(ruling.now, design))
        if may_rampage(ruling.now, design):
            if event.missed:
                report.tell_gm("wild.missed-rampage", name=pace.name)
            elif not is_calmed(ruling, design, pace):
                rampage(ruling, design, pace)
    except Abandoned:
        pass


def _gain(ruling: Ruling, design: WildDesign, pace: Pace, missed: bool) -> None:
    mode = ruling.now.rules.automation.ferocity
    if mode == "off":
        return

    def is_moot(now: Situation) -> Reason | None:
        actor = now.actors.get(design.companion)
        is_out = actor is None or now.is_incapacitated(actor) or now.is_paused(design)
        return pace.fight_ended(now) or ("moot" if is_out else None)

    # Missed turns come all at once, and each is still owed its answer.
    gives_way = () if missed else WHAT_COMES_NEXT
    if not go_ahead(ruling, mode, gm_line("wild.ask-gain", name=pace.name), is_moot, gives_way):
        raise Abandoned
    foes = _count_foes(ruling, design, pace)
    die = roll(ruling, "ferocity", RollDice("ferocity", design.companion, f"1d{temper.GAIN_DIE}")).total
    before = temper.ferocity(ruling.now, design)
    after = min(MAX_COUNT, before + temper.gain(design, die, foes))
    ruling.do(SetFerocity(design.companion, after))
    bonus = design.traits.gain_bonus
    key = "wild.gain-bonus" if bonus else "wild.gain"
    counted = Term("one-foe") if foes == 1 else Term("foes")
    ruling.card.say(key, before=before, after=after, die=die, foes=foes, counted=counted, bonus=f"{bonus:+}")


def _count_foes(ruling: Ruling, design: WildDesign, pace: Pace) -> int:
    now = ruling.now
    if me := now.body(design):
        foes = ruling.survey(
            "foes", me.token.scene, int, lambda board: temper.adjacent_foes(board, now, design, me)
        )
        if foes is not None:
            return foes
        ruling.card.tell_gm("wild.no-board")
    counts = tuple(Option(str(n), line("option.count", count=n)) for n in range(MAX_ADJACENT + 1))
    question = Choose("count", gm_line("wild.ask-count", name=pace.name), counts)
    answer = choose(ruling, question, unless=pace.fight_ended, gives_way=WHAT_COMES_NEXT)
    if answer is None and pace.fight_ended(ruling.now):
        pace.check()
    return int(answer or 0)
