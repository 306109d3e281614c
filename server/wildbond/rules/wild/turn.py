"""A wild companion's turn, from the gain to the check (W2 to W4), and the end of the fight (W10)."""

from msgspec.structs import replace

from wildbond.rules import blows
from wildbond.rules.asking import Verdict, choose, d20_test, either, go_ahead, roll
from wildbond.rules.happenings import FightOver, WildTurnStarted
from wildbond.rules.lines import Term, gm_line, line
from wildbond.rules.ruling import Ruling
from wildbond.rules.situation import Situation
from wildbond.rules.steps import Interrupted, Reason
from wildbond.rules.wild import dying, temper
from wildbond.rules.wild.pace import WHAT_COMES_NEXT, Abandoned, Pace
from wildbond.rules.wild.rampage import rampage
from wildbond_protocol.answers import Declined
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Calm, ForceRampage, OverrideFerocity
from wildbond_protocol.questions import Choose, Option, RollCheck, RollDice

MAX_ADJACENT = 8


def ferocity_buttons(design: WildDesign, value: int) -> tuple[Button, Button]:
    return (
        Button(line("button.set-ferocity"), OverrideFerocity(design.companion, value), "number", on_hud=True),
        Button(line("button.force-rampage"), ForceRampage(design.companion), on_hud=True),
    )


def calm_button(design: WildDesign) -> Button:
    return Button(line("button.calm"), Calm(design.companion), on_hud=True)


def _is_elsewhere(ruling: Ruling, design: WildDesign) -> bool:
    """T8: left on another scene, it takes no part, and the GM is told once."""
    away, noticed = ruling.now.is_away(design), ruling.now.noticed(design.companion)
    if away and not noticed.told_away:
        ruling.report.private = True
        ruling.report.tell_gm("wild.away", name=ruling.now.name(design.companion))
    if away != noticed.told_away:
        ruling.record(replace(noticed, told_away=away), lasting=True)
    return away


def turn_started(ruling: Ruling, event: WildTurnStarted) -> None:
    design = ruling.now.entry(WildDesign, event.companion)
    if design is None or design.companion not in ruling.now.actors:
        return
    report, actor = ruling.report, ruling.actor(design.companion)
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
    for button in ferocity_buttons(design, temper.ferocity(ruling.now, design)):
        report.offer(button)
    try:
        _gain(ruling, design, pace)
        if _may_rampage(ruling.now, design):
            if event.missed:
                report.tell_gm("wild.missed-rampage", name=pace.name)
            elif not _calmed(ruling, design, pace):
                rampage(ruling, design, pace)
    except Abandoned:
        return


def _gain(ruling: Ruling, design: WildDesign, pace: Pace) -> None:
    now = ruling.now
    if not go_ahead(
        ruling, now.rules.automation.ferocity, gm_line("wild.ask-gain", name=pace.name), pace.fight_ended
    ):
        if now.rules.automation.ferocity == "off":
            return
        raise Abandoned
    foes = _count_foes(ruling, design, pace)
    die = roll(ruling, "ferocity", RollDice("ferocity", design.companion, f"1d{temper.GAIN_DIE}")).total
    before = temper.ferocity(ruling.now, design)
    after = min(MAX_COUNT, before + temper.gain(design, die, foes))
    ruling.do(SetFerocity(design.companion, after))
    bonus = design.traits.gain_bonus
    key = "wild.gain-bonus" if bonus else "wild.gain"
    counted = Term("one-foe") if foes == 1 else Term("foes")
    ruling.report.say(
        key, before=before, after=after, die=die, foes=foes, counted=counted, bonus=f"{bonus:+}"
    )
    set_ferocity = ferocity_buttons(design, after)[0]
    ruling.report.buttons = [
        set_ferocity if b.label == set_ferocity.label else b for b in ruling.report.buttons
    ]


def _count_foes(ruling: Ruling, design: WildDesign, pace: Pace) -> int:
    now = ruling.now
    if me := now.body(design):
        foes = ruling.survey(
            "foes", me.token.scene, int, lambda board: temper.adjacent_foes(board, now, design, me)
        )
        if foes is not None:
            return foes
        ruling.report.tell_gm("wild.no-board")
    counts = tuple(Option(str(n), line("option.count", count=n)) for n in range(MAX_ADJACENT + 1))
    question = Choose("count", gm_line("wild.ask-count", name=pace.name), counts)
    answer = choose(ruling, question, unless=pace.fight_ended, gives_way=WHAT_COMES_NEXT)
    if answer is None and pace.fight_ended(ruling.now):
        pace.check()
    return int(answer or 0)


def _may_rampage(now: Situation, design: WildDesign) -> bool:
    """W3."""
    actor = now.actors.get(design.companion)
    return (
        actor is not None
        and now.rules.automation.rampage != "off"
        and temper.ferocity(now, design) >= now.rules.threshold
        and not now.is_incapacitated(actor)
    )


def _can_be_calmed(ruling: Ruling, design: WildDesign, pace: Pace) -> bool:
    now, report = ruling.now, ruling.report
    if temper.able_caregiver(now, design) is None:
        report.say("calm.caregiver-down", caregiver=now.name(design.caregiver))
        return False
    me = now.body(design)
    notices = me and ruling.survey(
        "notices", me.token.scene, bool, lambda b: temper.notices_caregiver(b, now, design)
    )
    if notices is None:
        notices = temper.notices_caregiver(None, now, design)
    if not notices:
        report.say("calm.unnoticed", name=pace.name, caregiver=now.name(design.caregiver))
    return bool(notices)


def _calmed(ruling: Ruling, design: WildDesign, pace: Pace) -> bool:
    """W4. If its Ferocity is edited while the player decides, the check is asked afresh or not at all."""
    report = ruling.report
    report.offer(calm_button(design))
    while True:
        pace.check()
        if not _may_rampage(ruling.now, design):
            report.say("calm.no-need", name=pace.name)
            calmed = True
        elif not _can_be_calmed(ruling, design, pace):
            calmed = False
        elif design.traits.always_calmed:
            report.say("calm.always", name=pace.name, caregiver=ruling.now.name(design.caregiver))
            calmed = True
        else:
            verdict = _check(ruling, design, pace)
            if isinstance(verdict.outcome, Interrupted):
                continue
            calmed = bool(verdict.passed)
        report.withdraw(Calm(design.companion))
        return calmed


def _check(ruling: Ruling, design: WildDesign, pace: Pace) -> Verdict:
    now, report = ruling.now, ruling.report
    value, skill = temper.ferocity(now, design), temper.calm_skill(now, design)
    dc, caregiver = temper.calm_dc(now, value), now.name(design.caregiver)

    def is_moot(later: Situation) -> Reason | None:
        stands = temper.ferocity(later, design) == value and _may_rampage(later, design)
        return None if stands and temper.able_caregiver(later, design) else "moot"

    abilities = tuple(temper.calm_bonuses(now, design, ruling.actor(design.caregiver)))
    prompt = line("calm.ask", name=now.creature_name(design), ferocity=value, skill=Term(skill), dc=dc)
    verdict = d20_test(
        ruling, "calm", RollCheck(design.caregiver, prompt, skill, abilities, dc), either(pace.watch, is_moot)
    )
    if verdict.roll:
        ability = Term(verdict.roll.ability or abilities[0])
        report.say("calm.rolled", skill=Term(skill), ability=ability, total=verdict.roll.total, dc=dc)
    elif isinstance(verdict.outcome, Declined):
        report.say("calm.declined", caregiver=caregiver)
    if verdict.passed:
        report.say("calm.calmed", name=pace.name, ferocity=value)
    return verdict


def fight_over(ruling: Ruling, event: FightOver) -> None:
    design = ruling.now.entry(WildDesign, event.companion)
    if design is None or ruling.now.is_away(design):
        return
    value, name = temper.ferocity(ruling.now, design), ruling.now.name(design.companion)
    if value == 0:
        return
    ruling.report.begin("fight-over", name, design.companion)
    if not go_ahead(
        ruling, ruling.now.rules.automation.combat_end, gm_line("wild.ask-fight-over", name=name)
    ):
        return
    actor, value = ruling.actor(design.companion), temper.ferocity(ruling.now, design)
    ruling.do(SetFerocity(actor.uuid, 0))
    ruling.report.say("wild.ferocity", before=value, after=0)
    if dying.is_dying(ruling.now, actor):
        ruling.report.say("wild.too-hurt", name=name)
    elif not ruling.now.is_dead(actor) and actor.vitals.hp < actor.max_hp:
        blows.heal(ruling, actor.uuid, value)
