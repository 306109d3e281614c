"""Which rule answers which event. An event that is not listed here goes to the kinds of creature."""

from collections.abc import Callable
from typing import Any

import wildbond.rules.kinds  # noqa: F401 - importing it registers the kinds
from wildbond.engine.overrides import corrections, undo
from wildbond.engine.subjects import may_ask
from wildbond.rules.common import (
    attacks,
    binding,
    buffs,
    drafts,
    effects,
    general,
    growth,
    hindrances,
    identity,
    outage,
    riders,
    sense_rulings,
    turns,
    wounds,
)
from wildbond.runtime import events as internal
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.steps import Restate
from wildbond_protocol import events

RULES: dict[type, Callable[[Ruling, Any], None]] = {
    events.TurnChanged: turns.turn_changed,
    events.CombatEnded: turns.combat_ended,
    internal.TurnEnded: turns.turn_ended,
    internal.Outage: outage.outage,
    events.Damaged: wounds.damaged,
    events.ConditionChanged: wounds.condition_changed,
    events.Rested: general.rested,
    events.Attacked: attacks.attacked,
    internal.Strike: attacks.land,
    internal.RiderApplied: riders.applied,
    internal.EffectLanded: effects.landed,
    internal.BuffsLapsed: buffs.lapsed,
    events.Propose: drafts.propose,
    events.Approve: drafts.approve,
    events.Reject: drafts.reject,
    events.DiscardDraft: drafts.discard,
    events.Unbind: binding.unbind,
    internal.Orphaned: binding.unbind,
    internal.Hindered: hindrances.hindered,
    internal.TokenInDoubt: hindrances.token_in_doubt,
    internal.Outgrown: growth.keep_up,
    events.Identify: identity.identify,
    events.Used: general.used,
    events.Attempted: general.attempted,
    events.BringAlong: general.bring_along,
    events.Pause: general.pause,
    events.SetHouseRules: general.set_house_rules,
    events.RuleOnSenses: sense_rulings.rule_on_senses,
    events.Undo: undo.undo,
    internal.Correction: corrections.correct,
    # `History.prepare` turns these two into another event, if the ruling that they name allows it.
    events.Revise: undo.no_longer_possible,
    events.Allow: undo.no_longer_possible,
}


def rule_on(ruling: Ruling, event: internal.AnyEvent) -> None:
    sender, cut = ruling.options.sender, ruling.options.cuts_short
    if not may_ask(sender, event, ruling.now):
        raise Refused(line("refused.not-yours", user=sender.name if sender else ""))
    if cut:
        ruling.restate(Restate(dict.fromkeys(cut, ("queued", "done"))))
    RULES.get(type(event), tell_kinds)(ruling, event)
