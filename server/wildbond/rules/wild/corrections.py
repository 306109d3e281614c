"""G3 for Ferocity, once play has moved on: it changes by the difference, and the GM is offered the rest."""

from collections.abc import Sequence

from wildbond.rules.common.wounds import follow_up, shift_vitals
from wildbond.rules.wild import aftermath, dying, temper
from wildbond.rules.wild.calming import may_rampage
from wildbond.rules.wild.turn import start_turn
from wildbond.runtime.events import (
    Correction,
    DeathSaveMissed,
    FightOver,
    Gain,
    HealingChanged,
    Verdict,
    WildTurnStarted,
)
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation, details
from wildbond.runtime.steps import Change, Plan
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import SetFerocity, SetVitals
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import ForceRampage, Revise
from wildbond_protocol.facts import Vitals


def _shift(ruling: Ruling, companion: str, by: int, combats: Sequence[str]) -> int:
    """Ferocity from one of these combats. If W10 has used it up, the healing is offered in its place.

    Returns how much of the difference did not fit.
    """
    now, name = ruling.now, ruling.now.name(companion)
    if by == 0 or now.entry(WildDesign, companion) is None or companion not in now.actors:
        return 0
    for combat in combats:
        ended = not now.combat(combat) and ruling.find("fight-over", companion, combat)
        if ended and (healing := ruling.plan(ended)):
            _offer_healing(ruling, companion, by, healing)
            return 0
    before = details(ruling.actor(companion)).ferocity
    after = min(max(0, before + by), MAX_COUNT)
    if after != before:
        ruling.do(SetFerocity(companion, after))
    key = "shift.ferocity" if after == before + by else "shift.ferocity-limited"
    ruling.card.say(key, name=name, before=before, after=after, by=f"{by:+}")
    return before + by - after


def _offer_healing(ruling: Ruling, companion: str, by: int, healing: Plan) -> None:
    spent = healed = 0
    for change in healing.changes:
        match change.before, change.after:
            case SetFerocity(actor, before), SetFerocity(_, 0) if actor == companion:
                spent = before
            case SetVitals(actor, was), SetVitals(_, became) if actor == companion:
                healed += became.hp - was.hp
    ruling.card.tell_gm("shift.healed", name=ruling.now.name(companion), healed=healed, by=f"{by:+}")
    # Healing that fell short of the Ferocity had reached the maximum, so more Ferocity would add nothing.
    more = (by if healed == spent else 0) if by > 0 else min(0, max(0, spent + by) - healed)
    if more:
        label = "button.heal-more" if more > 0 else "button.heal-less"
        ruling.offer(line(label, amount=abs(more)), HealingChanged(companion, more), adds_up=True)


def change_healing(ruling: Ruling, event: HealingChanged) -> None:
    ruling.card.begin("override", ruling.now.name(event.companion), event.companion)
    shift_vitals(ruling, event.companion, Vitals(event.by))
    follow_up(ruling, event.companion)


def take_back(ruling: Ruling, changes: Sequence[Change], plan: Plan) -> bool:
    pairs = [
        (c.before, c.after)
        for c in changes
        if isinstance(c.before, SetFerocity) and isinstance(c.after, SetFerocity)
    ]
    if pairs:
        _shift(
            ruling, pairs[0][0].actor, sum(was.value - became.value for was, became in pairs), plan.combats
        )
    return bool(pairs)


def correct_gain(ruling: Ruling, correction: Correction, gain: Gain, was: int, die: int, owed: int) -> int:
    now, name = ruling.now, ruling.now.name(gain.companion)
    design = now.entry(WildDesign, gain.companion)
    if design is None:
        raise Refused(line("refused.unbound"))
    bonus = design.traits.gain_bonus if gain.bonus is None else gain.bonus
    gained = temper.gain(die, gain.foes, bonus)
    owed = _shift(ruling, gain.companion, gained - temper.gain(was, gain.foes, bonus) + owed, [gain.combat])

    reached, rampage = gain.before + gained, correction.rolls.get("rampage")
    check = next((roll for key, roll in reversed(correction.rolls.items()) if key.startswith("calm")), None)
    holds = design.traits.always_calmed
    if check and isinstance(check.stake, Verdict):
        holds = check.stake.passed if check.total is None else check.total >= temper.calm_dc(now, reached)
    would_rampage = reached >= now.rules.threshold and now.rules.automation.rampage != "off" and not holds
    rampaged = rampage is not None and isinstance(rampage.stake, Verdict) and not rampage.stake.passed
    if rampaged and would_rampage:
        ruling.card.tell_gm("correction.rampage-stays")
    elif rampaged:
        ruling.card.tell_gm("correction.no-rampage", name=name, ferocity=reached)
        calm = Revise(correction.order.ruling, "rampage", "skip")
        ruling.card.buttons.append(Button(line("button.now-calm-passed"), calm))
    elif would_rampage and now.combat(gain.combat):
        ruling.card.tell_gm("correction.rampage", name=name, ferocity=reached)
        ruling.offer(line("button.now-calm-failed"), ForceRampage(gain.companion))
    return owed


def missed_end(ruling: Ruling, event: FightOver, then: Situation) -> None:
    ruling.card.tell_gm("missed.end", name=ruling.now.name(event.companion))
    # Another fight may have begun since, and what it has gained there stays.
    aftermath.fight_over(
        ruling,
        event,
        most=details(then.actors[event.companion]).ferocity if event.companion in then.actors else 0,
    )


def missed_turn(ruling: Ruling, event: WildTurnStarted, then: Situation) -> None:
    """A turn that is over gives its Ferocity. Nobody knows when it fell, so a death save is only offered."""
    now, name, turn = ruling.now, ruling.now.name(event.companion), event.during
    design, passed = now.entry(WildDesign, event.companion), now.turn_passed(turn)
    if passed is None:
        ruling.follow(event)
        return
    if design is None or event.companion not in now.actors:
        return
    ruling.card.tell_gm("missed.turn", name=name, round=turn.round)
    if passed == "combat-ended":
        ruling.card.tell_gm("wild.combat-ended", name=name)
    elif dying.is_dying(now, now.actors[event.companion]):
        ruling.card.tell_gm("missed.dying", name=name)
        label = line("button.death-save-now", name=name, round=turn.round)
        ruling.offer(label, DeathSaveMissed(event.companion, turn.round))
    elif start_turn(
        ruling, design, turn, "off" if now.rules.automation.ferocity == "off" else "auto"
    ) and may_rampage(ruling.now, design):
        ruling.card.tell_gm("wild.missed-rampage")
        ruling.offer(line("button.rampage-now", name=name), ForceRampage(design.companion))


def missed_death_save(ruling: Ruling, event: DeathSaveMissed) -> None:
    ruling.card.begin("dying", ruling.now.name(event.companion), event.companion)
    if design := ruling.now.entry(WildDesign, event.companion):
        dying.save_against_death(ruling, design, None)
