"""The saves that our creatures call for, and the conditions that follow them."""

from wildbond.rules.common import odds
from wildbond.rules.common.harm import is_bonded
from wildbond.runtime.events import AnyEvent, Verdict
from wildbond.runtime.lines import Term
from wildbond.runtime.questions import D20Result, d20_test
from wildbond.runtime.ruling import Ruling
from wildbond_protocol.commands import SetStatus
from wildbond_protocol.events import ConditionChanged
from wildbond_protocol.questions import RollSave


def make_save(
    ruling: Ruling, question: RollSave, on_fail: AnyEvent, on_pass: AnyEvent | None = None
) -> D20Result:
    """T9: a helpless creature fails a Strength or Dexterity save with no roll."""
    card, name, ability = ruling.card, ruling.now.name(question.actor), Term(question.ability)
    held = odds.conditions(ruling.actor(question.actor))
    helpless = next((each for each in odds.HELPLESS if each in held), None)
    if not (helpless and question.ability in ("str", "dex") and odds.applies(ruling.now)):
        save = d20_test(ruling, "save", question, on_fail=on_fail, on_pass=on_pass)
        if save.roll:
            card.say("effect.save", name=name, ability=ability, total=save.roll.total, dc=question.dc)
        return save
    step = ruling.next_key("helpless")
    passed = ruling.is_overruled("helpless")
    if passed:
        card.say("test.ruled-pass", what=Term("roll-save"), dc=question.dc)
    else:
        card.say("attack.save-fails", name=name, ability=ability, condition=Term(helpless))
        card.offer_revision("pass", step, "pass", "save")
    ruling.stakes[step] = Verdict("save", question.dc, passed, on_pass, on_fail)
    return D20Result(passed, step)


def impose(ruling: Ruling, target: str, condition: str, source: str, *, by_summon: bool = False) -> None:
    name = ruling.now.name(target)
    if condition in ruling.actor(target).immunities:
        ruling.card.say("attack.immune", name=name, condition=Term(condition))
        return
    ruling.do(SetStatus(target, condition, True))
    ruling.card.say("effect.condition", name=name, source=source, condition=Term(condition))
    if is_bonded(ruling.now, target):
        ruling.follow(ConditionChanged(target), by_summon=by_summon)
