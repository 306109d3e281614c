"""W3 and W4: whether a companion may rampage, and the caregiver's check."""

from wildbond.rules.wild import temper
from wildbond.rules.wild.pace import Pace
from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import Verdict, d20_test, either
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Interrupted, Reason
from wildbond_protocol.answers import Declined
from wildbond_protocol.cards import Button
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Calm
from wildbond_protocol.questions import RollCheck


def calm_button(design: WildDesign) -> Button:
    return Button(line("button.calm"), Calm(design.companion), on_hud=True)


def may_rampage(now: Situation, design: WildDesign) -> bool:
    """W3."""
    actor = now.actors.get(design.companion)
    return (
        actor is not None
        and now.rules.automation.rampage != "off"
        and temper.ferocity(now, design) >= now.rules.threshold
        and not now.is_incapacitated(actor)
    )


def _can_be_calmed(ruling: Ruling, design: WildDesign, pace: Pace) -> bool:
    now, report = ruling.now, ruling.card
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


def is_calmed(ruling: Ruling, design: WildDesign, pace: Pace) -> bool:
    """W4. If its Ferocity is edited while the player decides, the check is asked afresh or not at all."""
    report = ruling.card
    report.buttons.append(calm_button(design))
    while True:
        pace.check()
        if not may_rampage(ruling.now, design):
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
    now, report = ruling.now, ruling.card
    value, skill = temper.ferocity(now, design), temper.calm_skill(now, design)
    dc, caregiver = temper.calm_dc(now, value), now.name(design.caregiver)

    def is_moot(later: Situation) -> Reason | None:
        stands = temper.ferocity(later, design) == value and may_rampage(later, design)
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
