"""T7 and T9: attacks, as every kind of creature makes them."""

from typing import NamedTuple

from msgspec.structs import replace

from wildbond.rules.common import buffs, odds, riders
from wildbond.rules.common.harm import heal, is_bonded, wound
from wildbond.rules.common.reactions import let_react
from wildbond.runtime import kept_dice
from wildbond.runtime.events import EffectLanded, Strike, Verdict
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import Secret, Term, line
from wildbond.runtime.questions import choose, offer_other_dice, options, roll
from wildbond.runtime.ruling import Ruling, Stopped
from wildbond.runtime.situation import details
from wildbond.runtime.steps import Outcome, Ruled
from wildbond_protocol.answers import Failed, Rolled
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.events import Attacked, Revise
from wildbond_protocol.questions import Choose, OwnAttack, RollAttack, RollDamage, RollDice

__all__ = ["heal", "is_bonded", "wound"]


class Swing(NamedTuple):
    hit: bool
    critical: bool = False
    step: str = ""


class AttackRolled(NamedTuple):
    """Told to the kinds. `hit` is None with no target recorded. It has `landed` once damage is applied."""

    attacker: str
    target: str | None
    hit: bool | None
    landed: bool


def is_hit(total: int, ac: int | None, critical: bool, fumble: bool) -> bool:
    """As dnd5e judges it. No AC is total cover."""
    return critical or (not fumble and ac is not None and total >= ac)


def _is_critical(rolled: Rolled) -> bool:
    return rolled.critical or rolled.face == 20


def hits(rolled: Rolled, ac: int | None) -> bool:
    return is_hit(rolled.total, ac, _is_critical(rolled), rolled.fumble or rolled.face == 1)


def roll_attack(
    ruling: Ruling,
    question: RollAttack | RollDice,
    attacker: odds.Attacker,
    target: str,
    on_hit: Strike | EffectLanded,
) -> Swing:
    """`on_hit` is what a correction raises, should the GM count a miss as a hit late."""
    step, card, weighed = ruling.next_key("attack"), ruling.card, odds.weigh(ruling, attacker, target)
    outcome = _roll_with(ruling, question, weighed) if weighed else ruling.ask("attack", question)
    ac, name = ruling.actor(target).ac, ruling.now.name(target)
    helpless = weighed.critical if weighed else None
    if isinstance(outcome, Ruled):
        hit, critical = outcome.passed, False
        card.say("attack.ruled-hit" if hit else "attack.ruled-miss", target=name)
    elif isinstance(outcome, Rolled):
        hit, critical = hits(outcome, ac), _is_critical(outcome)
        card.say(
            "attack.critical" if critical else "attack.hit" if hit else "attack.miss",
            total=outcome.total,
            target=name,
        )
        if ac is not None:
            card.tell_gm("attack.ac", ac=ac)
    else:
        raise Stopped(Failed("gone"))
    offer_other_dice(ruling, step, "attack")
    card.offer_revision("miss" if hit else "hit", step, "fail" if hit else "pass")
    if hit and isinstance(outcome, Rolled):
        hit, ac = _after_reactions(ruling, step, outcome, target), ruling.actor(target).ac
    if hit and helpless and not critical:
        card.say("attack.helpless", target=name, condition=Term(helpless))
    what = on_hit.what if isinstance(on_hit, Strike) else "attack"
    ruling.stakes[step] = Verdict(what, ac, hit, on_pass=replace(on_hit, critical=bool(helpless)))
    return Swing(hit, critical or bool(hit and helpless), step)


def _roll_with(ruling: Ruling, question: RollAttack | RollDice, weighed: odds.Odds) -> Outcome | None:
    """T9: the roll in its mode, with the reasons, and the GM's buttons for the other two."""
    step, card, revision = ruling.next_key("attack"), ruling.card, ruling.options.revision
    if isinstance(question, RollDice):
        question = kept_dice.with_die(question, weighed.mode)
    else:
        advantage, disadvantage = weighed.gives("advantage"), weighed.gives("disadvantage")
        question = replace(question, advantage=advantage, disadvantage=disadvantage)
    if wanted := kept_dice.mode_for(revision.order if revision else None, ruling.options.dice, step):
        question = kept_dice.in_mode(question, wanted)
    outcome, asked = ruling.ask("attack", question), ruling.as_asked(step)
    ruled = asked.mode if isinstance(asked, RollAttack | RollDice) else None
    mode = ruled or (outcome.mode if isinstance(outcome, Rolled) else None) or weighed.mode
    if ruled:
        card.say("attack.mode-ruled", mode=Term(f"mode-{mode}"))
    else:
        odds.tell(ruling, weighed)
        if mode != weighed.mode:
            card.say("attack.mode-joined", mode=Term(f"mode-{mode}"))
    for other in kept_dice.D20S:
        if other != mode:
            button = Button(line(f"button.mode-{other}"), Revise(ruling.id, step, other))
            (card.buttons if step == "attack" else card.more).append(button)
    return outcome


def _after_reactions(ruling: Ruling, step: str, rolled: Rolled, target: str) -> bool:
    """T9: whether it is still a hit, against the AC as it stands."""
    card, before = ruling.card, ruling.actor(target).ac
    let_react(ruling, target, rolled.total)
    ac, name = ruling.actor(target).ac, ruling.now.name(target)
    hit = hits(rolled, ac)
    if ac != before:
        card.say("react.still-hits" if hit else "react.now-misses", name=name)
        if ac is not None:
            card.tell_gm("attack.ac", ac=ac)
    if not hit:
        card.withdraw(Revise(ruling.id, step, "fail"))
        card.offer_revision("hit", step, "pass")
    return hit


def is_left_to_its_player(ruling: Ruling, attack: Strike, token: str | None) -> bool:
    """Whether a user has made the attack from the sheet, at a table that plays so.

    Never at a target that the players cannot see, which targeting it would give away.
    """
    now, name, target = ruling.now, ruling.now.name(attack.actor), ruling.now.name(attack.target)
    if not now.rules.players_attack or now.facts.protocol < odds.FIRST_PROTOCOL or isinstance(target, Secret):
        return False
    known = details(ruling.actor(attack.actor)).attacks
    item = next((each.name for each in known if each.id == attack.activity), "")
    prompt = line("attack.ask-own", name=name, target=target, item=item, extra=attack.extra)
    own = OwnAttack(attack.activity, token, attack.extra)
    question = Choose("own-attack", prompt, options("roll-for-me", "attacked"), attack.actor, attack=own)
    made = choose(ruling, question, unless=lambda later: None if attack.target in later.actors else "moot")
    if made == "attacked":
        ruling.card.say("attack.own", name=name, item=item, extra=attack.extra)
    return made == "attacked"


def strike(ruling: Ruling, attack: Strike) -> None:
    """An attack through dnd5e's activity."""
    known = details(ruling.actor(attack.actor)).attacks
    melee = next((each.melee for each in known if each.id.startswith(attack.activity)), True)
    attacker = odds.Attacker(ruling.now.bound.get(attack.actor), melee)
    question = RollAttack(attack.actor, attack.activity, attack.target)
    swing = roll_attack(ruling, question, attacker, attack.target, on_hit=attack)
    if swing.hit:
        with ruling.fed_by(swing.step):
            land(ruling, replace(attack, critical=swing.critical))
    else:
        tell_kinds(ruling, AttackRolled(attack.actor, attack.target, hit=False, landed=True))
    buffs.use_up(ruling, attack.actor, attack.target)


def land(ruling: Ruling, attack: Strike) -> None:
    """A hit's damage, and what follows from it. Its `extra` has the attack's type, and is never doubled."""
    ruling.card.begin("attack", ruling.now.name(attack.actor), attack.actor)
    with ruling.fed_by(ruling.next_key("damage")):
        rolled = roll(ruling, "damage", RollDamage("damage", attack.actor, attack.activity, attack.critical))
        first, *rest = rolled.parts or (DamagePart(max(0, rolled.total)),)
        if attack.extra:
            ruling.card.say("attack.extra", rolled=rolled.total, extra=attack.extra)
        parts = replace(first, amount=first.amount + attack.extra), *rest
        damaged = wound(ruling, attack.target, parts, attack.critical)
    tell_kinds(ruling, AttackRolled(attack.actor, attack.target, hit=True, landed=True))
    if damaged:
        ruling.follow(damaged)
    riders.follow_hit(ruling, attack)


def attacked(ruling: Ruling, event: Attacked) -> None:
    hit = is_hit(event.total, event.ac, event.critical, event.fumble) if event.target else None
    tell_kinds(ruling, AttackRolled(event.attacker, event.target, hit, landed=False))
    buffs.use_up(ruling, event.attacker, event.target)
