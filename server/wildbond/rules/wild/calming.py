"""W3 and W4: whether a companion may rampage, and the caregiver's check."""

from wildbond.rules.wild import temper
from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import D20Result, d20_test
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond.runtime.steps import Reason
from wildbond_protocol.answers import Declined
from wildbond_protocol.cards import Button
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Calm, ForceRampage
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


def _can_be_calmed(ruling: Ruling, design: WildDesign) -> bool:
    now, card = ruling.now, ruling.card
    if temper.able_caregiver(now, design) is None:
        card.say("calm.caregiver-down", caregiver=now.name(design.caregiver))
        return False
    me = now.body(design)
    notices = me and ruling.survey(
        "notices", me.token.scene, bool, lambda b: temper.notices_caregiver(b, now, design)
    )
    if notices is None:
        notices = temper.notices_caregiver(None, now, design)
    if not notices:
        card.say(
            "calm.unnoticed", name=ruling.now.name(design.companion), caregiver=now.name(design.caregiver)
        )
    return bool(notices)


def try_to_calm(ruling: Ruling, design: WildDesign) -> D20Result:
    """W4. If its Ferocity is edited while the player decides, the check is asked afresh or not at all."""
    card, name, check = ruling.card, ruling.now.name(design.companion), D20Result(None)
    card.buttons.append(calm_button(design))
    while check.passed is None:
        if not may_rampage(ruling.now, design):
            card.say("calm.no-need", name=name)
            check = D20Result(True)
        elif not _can_be_calmed(ruling, design):
            check = D20Result(False)
        elif design.traits.always_calmed:
            card.say("calm.always", name=name, caregiver=ruling.now.name(design.caregiver))
            check = D20Result(True)
        else:
            check = _check(ruling, design)
    card.withdraw(Calm(design.companion))
    return check


def _check(ruling: Ruling, design: WildDesign) -> D20Result:
    now, card = ruling.now, ruling.card
    value, skill = temper.ferocity(now, design), temper.calm_skill(now, design)
    dc, caregiver = temper.calm_dc(now, value), now.name(design.caregiver)

    def is_moot(later: Situation) -> Reason | None:
        stands = temper.ferocity(later, design) == value and may_rampage(later, design)
        return None if stands and temper.able_caregiver(later, design) else "moot"

    abilities = tuple(temper.calm_bonuses(now, design, ruling.actor(design.caregiver)))
    prompt = line("calm.ask", name=now.creature_name(design), ferocity=value, skill=Term(skill), dc=dc)
    has_no_player = not details(ruling.actor(design.caregiver)).owners
    question = RollCheck(
        design.caregiver, prompt, skill, abilities, dc, has_no_player and now.facts.protocol > 1
    )
    check = d20_test(ruling, "calm", question, on_fail=ForceRampage(design.companion), unless=is_moot)
    if check.roll:
        ability = Term(check.roll.ability or abilities[0])
        card.say("calm.rolled", skill=Term(skill), ability=ability, total=check.roll.total, dc=dc)
    elif isinstance(check.outcome, Declined):
        card.say("calm.declined", caregiver=caregiver)
    if check.passed:
        card.say("calm.calmed", name=ruling.now.name(design.companion), ferocity=value)
    return check
