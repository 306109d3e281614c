"""G3's properties, over generated fights in which overrides come late, twice and out of order."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from tests.faults import fights
from tests.faults.accounts import Accounts
from tests.faults.doubles import Onlooker
from tests.faults.state import differences, rules_state
from tests.headless.fight import Fight
from wildbond_protocol.answers import Rolled
from wildbond_protocol.commands import Record
from wildbond_protocol.events import Pause, Revise, Undo
from wildbond_protocol.ledger import ActiveSummon, Buff, Fielded, Paused, Rampaging, Spent, TurnMark

STEPS = 25


def _buttons(fight, wanted):
    return [b.intent for card in fight.cards for b in (*card.buttons, *card.more) if wanted(b.intent)]


def _number_shown(fight, press):
    """What the die showed, or what the latest standing correction made of it."""
    for card in reversed(fight.cards):
        order = getattr(fight.link.store.load(card.id).event, "order", None)
        if order and (order.ruling, order.step) == (press.ruling, press.step) and card.state == "done":
            for line in card.lines:
                if line.key.endswith("correction.number"):
                    return line.args["after"]
    steps = fight.link.store.load(press.ruling).steps
    return next(
        (s.outcome.total for s in steps if s.key == press.step and isinstance(s.outcome, Rolled)), None
    )


def same_number(random, fight):
    typed = _buttons(fight, lambda intent: getattr(intent, "action", None) == "type")
    for press in random.sample(typed, min(2, len(typed))):
        if (shown := _number_shown(fight, press)) is not None:
            before = rules_state(fight.documents), list(fight.asked), fight.open
            fight.submit(replace(press, value=shown))
            if before != (rules_state(fight.documents), fight.asked, fight.open):
                yield f"typing the same number changed the table: {press}"


def _between(random, fight):
    """Does something that an undo must keep. Returns what puts that back, for the comparison."""
    actor = fight.documents.actors.get(fight.stage.cast.named(random.choice(("Goblin", "Ash", "Fang"))).actor)
    what = random.choice(("nothing", "restart", "reload", "wound", "ferocity", "another"))

    def edit(by):
        if what == "wound":
            actor.vitals = replace(actor.vitals, hp=actor.vitals.hp - by)
        else:
            actor.ferocity += by
        fight.settle()

    if what in ("restart", "reload"):
        fight.restart_server() if what == "restart" else fight.reload()
    elif what == "another" and actor and fight.stage.cast.named("Fang").actor == actor.uuid:
        card = fight.do("set-ferocity", who="Fang", value=actor.ferocity + 3).cards[-1]
        return lambda: fight.submit(Undo(card.id))
    elif actor and (what == "ferocity" or (what == "wound" and actor.vitals.hp > 25)):
        edit(1)
        return lambda: edit(-1)
    return lambda: None


def _is_about_a_pause(fight, ruling):
    event = fight.link.store.load(ruling).event
    return _is_about_a_pause(fight, event.ruling) if isinstance(event, Undo) else isinstance(event, Pause)


def _anchors(fight):
    return {entry.token: entry.anchor for entry in fight.ledger.values() if isinstance(entry, ActiveSummon)}


def change_and_undo(random, fight, accounts):
    presses = _buttons(fight, lambda intent: isinstance(intent, Revise | Undo))
    # Lifting a pause lets the rules answer all that it held back, which is no part of the press.
    presses = [p for p in presses if not _is_about_a_pause(fight, p.ruling)]
    if fight.open or not presses:
        return
    press, before, earlier = random.choice(presses), rules_state(fight.documents), len(fight.cards)
    anchors = _anchors(fight)
    card = fight.submit(
        replace(press, value=random.choice((1, 4, 20))) if isinstance(press, Revise) else press
    )
    has_followed = any(anchors.get(token, place) != place for token, place in _anchors(fight).items())
    yield from accounts.discrepancies()
    if (
        card is None
        or Undo(card.id) not in [button.intent for button in card.buttons]
        or "conflict" in fight.open
    ):
        return
    put_back = _between(random, fight)
    yield from accounts.discrepancies()
    fight.submit(Undo(card.id))
    if "conflict" in fight.open:
        fight.answer("conflict", "undo-all")
    put_back()
    # Where a number met its floor or its maximum, the card says how much of the difference was lost.
    limited = any(line.key.endswith("-limited") for each in fight.cards[earlier + 1 :] for line in each.lines)
    found = differences(before, rules_state(fight.documents))
    # S7: a summon that followed its caster there and back is beside them, but maybe on another side.
    found = [line for line in found if not (has_followed and line[2:].startswith("token") and "Wisp" in line)]
    if found and not limited:
        yield "\n    ".join([f"undoing {press} left the table changed:", *found])


def orphans(fight, onlooker):
    documents, entries = fight.documents, list(fight.ledger.values())
    if any(isinstance(entry, Paused) for entry in entries) or fight.open or not fight.table.connection:
        return
    summons = [entry for entry in entries if isinstance(entry, ActiveSummon)]
    placed = {entry.token for entry in entries if isinstance(entry, ActiveSummon | Fielded)} - {None}
    ours = {token.uuid for token in documents.tokens.values() if token.name in ("Wisp", "Rook")}
    if placed != ours:
        yield f"the ledger names the tokens {placed}, and the map has {ours}"
    effects = [effect for actor in documents.actors.values() for effect in actor.effects]
    # While a summon is paused, its spell is an ordinary one, and that concentration is not ours.
    written = (
        e for body in onlooker.requests.values() if isinstance(body, Record) for e in body.entries.values()
    )
    cast = {entry.concentration for entry in written if isinstance(entry, ActiveSummon)}
    held = {effect.id for effect in effects if effect.kind == "armor" or effect.id in cast}
    buffs = [entry for entry in entries if isinstance(entry, Buff)]
    owed = {
        *(summon.concentration for summon in summons),
        *(buff.id for buff in buffs if buff.kind == "armor"),
    }
    if held != owed:
        yield f"the ledger names the effects {owed}, and the actors have {held}"
    combat = documents.combat.id if documents.combat else None
    for entry in entries:
        if (
            isinstance(entry, Rampaging)
            or (isinstance(entry, Spent | TurnMark) and entry.turn.combat != combat)
            or (
                isinstance(entry, Buff)
                and (entry.actor not in documents.actors or (entry.summon and not summons))
            )
        ):
            yield f"left without its owner: {entry}"


def _outage(random, fight):
    fight.do("disconnect")
    for _ in range(random.randint(1, 6)):
        hurt = {"do": "damage", "to": random.choice((*fights.PEOPLE, "Fang")), "amount": 5}
        rest = {"do": "rest", "by": random.choice(("Mira", "Ash")), "kind": "short", "regained": 4}
        fights.attempt(fight, random.choices(({"do": "next"}, hurt, rest, {"do": "end"}), (12, 4, 1, 1))[0])
    fight.do("wait", seconds=random.choice((5, 300))).do("reconnect", reload=random.random() < 0.5)


def play(seed):
    """The fight, and what went wrong in it."""
    random, onlooker = Random(seed), Onlooker()
    fight = Fight(fights.setting(random), seed, problems_allowed=True)
    accounts, findings = Accounts(fight), []
    onlooker.watch(fight.table)
    for step in fights.steps(random, fight, STEPS, overrides=2):
        fights.attempt(fight, step)
        findings += accounts.discrepancies()
        match random.randrange(12):
            case 0:
                _outage(random, fight)
            case 1 | 2:
                findings += same_number(random, fight)
            case 3 | 4:
                findings += change_and_undo(random, fight, accounts)
        findings += [
            *accounts.discrepancies(),
            *orphans(fight, onlooker),
            *(p.detail for p in fight.table.problems),
        ]
        if findings:
            return fight, [f"after step {fight.stage.played}, {step}:", *findings]
    fight.hold()
    while fight.open:
        fight.answer(fight.open[0])
    findings += [f"left unfinished: {record.event}" for record in fight.link.store.unfinished()]
    findings += [f"left open: {card.title}" for card in fight.cards if card.state == "open"]
    return fight, [*findings, *orphans(fight, onlooker), *onlooker.doubled(fight)]


def tally(seed):
    """How many cards of each title and state the fight had, and what went wrong in it."""
    fight, findings = play(seed)
    return Counter(
        word for card in fight.cards for word in (card.title.key.rpartition(".")[2], card.state)
    ), findings
