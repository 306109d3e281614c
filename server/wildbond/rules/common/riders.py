"""W5: what an attack's item does on a hit, beyond its damage."""

from msgspec.structs import replace

from wildbond.rules.common import marks, rider_text
from wildbond.rules.common.harm import wound
from wildbond.rules.common.saves import impose, make_save
from wildbond.runtime.events import Consequence, Halved, RiderApplied, Strike, Verdict
from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import details
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.questions import RollDamage, RollSave


def follow_hit(ruling: Ruling, attack: Strike) -> None:
    if attack.source and attack.deed:
        marks.leave(ruling, attack.source, attack.deed, attack.target)
    now, card = ruling.now, ruling.card
    attacker, target = now.actors.get(attack.actor), now.actors.get(attack.target)
    rider = details(attacker).riders.get(attack.activity) if attacker else None
    if rider is None or target is None or now.is_dead(target):
        return
    reading = rider_text.read(rider)
    fits = target.size <= reading.largest
    if not fits:
        card.say("rider.too-large", name=now.name(target.uuid), item=rider.name)
    if not reading.whole:
        card.tell_gm("rider.says", item=rider.name, text=rider.text)
    timed = attack.deed.timed if attack.deed else ()
    event = RiderApplied(attack.actor, attack.target, rider.name, Consequence(), attack.source, timed)
    for consequence in reading.sure if fits else ():
        _apply(ruling, replace(event, consequence=consequence))
    imposed = {condition for each in reading.sure for condition in each.conditions} - {
        "prone",
        *target.statuses,
        *(condition for mark in timed for condition in mark.conditions),
    }
    if (hit := ruling.now.actors.get(target.uuid)) and imposed.intersection(hit.statuses):
        card.tell_gm("rider.lasts")
    for consequence in reading.offered[: marks.MAX_OFFERS] if fits else ():
        ruling.offer(_label(consequence), replace(event, consequence=consequence))


def applied(ruling: Ruling, event: RiderApplied) -> None:
    ruling.card.begin("attack", ruling.now.name(event.actor), event.actor)
    _apply(ruling, event)


def _label(consequence: Consequence) -> Line:
    if consequence.save:
        return line("button.rider-save", ability=Term(consequence.save), dc=consequence.dc)
    if consequence.conditions:
        return line("button.rider-condition", condition=Term(consequence.conditions[0]))
    return line("button.rider-damage")


def _apply(ruling: Ruling, event: RiderApplied) -> None:
    consequence, name = event.consequence, ruling.now.name(event.target)
    if consequence.save is None:
        _inflict(ruling, event)
        return
    failed = replace(event, consequence=replace(consequence, save=None))
    lesser = Consequence(damage=consequence.damage, halved=consequence.on_save == "half")
    saved = replace(event, consequence=lesser) if lesser.damage and consequence.on_save != "none" else None
    prompt = line(
        "rider.ask-save", name=name, item=event.item, ability=Term(consequence.save), dc=consequence.dc
    )
    with ruling.unguarded():
        save = make_save(
            ruling, RollSave(event.target, prompt, consequence.save, consequence.dc), failed, saved
        )
    if save.passed is None:
        return
    ruling.stakes[save.step] = Verdict("rider", consequence.dc, save.passed, saved, failed)
    if outcome := saved if save.passed else failed:
        with ruling.fed_by(save.step):
            _inflict(ruling, outcome)
    else:
        ruling.card.say("effect.resists", name=name, source=event.item)


def _inflict(ruling: Ruling, event: RiderApplied) -> None:
    """Its damage is a source of its own, and no critical hit doubles it."""
    consequence, damaged = event.consequence, None
    by_summon = event.source is not None and event.source.by_summon
    if not (consequence.damage or consequence.conditions):
        ruling.card.say("rider.by-hand", name=ruling.now.name(event.target), item=event.item)
    if consequence.damage:
        step = ruling.next_key("effect")
        with ruling.fed_by(step):
            rolled = roll(ruling, "effect", RollDamage("effect", event.actor, consequence.damage))
            parts = rolled.parts or (DamagePart(max(0, rolled.total)),)
            ruling.card.say(
                "rider.half" if consequence.halved else "rider.damage", item=event.item, rolled=rolled.total
            )
            if consequence.halved:
                ruling.stakes[step] = Halved()
                parts = tuple(replace(part, amount=part.amount // 2) for part in parts)
            damaged = wound(ruling, event.target, parts)
    for condition in consequence.conditions:
        timed = [mark for mark in event.timed if mark.conditions == (condition,)]
        if event.source and timed:
            marks.put(ruling, event.source, timed, event.target)
        else:
            impose(ruling, event.target, condition, event.item, by_summon=by_summon)
    if damaged:
        ruling.follow(damaged, by_summon=by_summon)
