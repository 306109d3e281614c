"""Watches a table that plays on through faults, and names whatever happened more often than it could."""

from collections import Counter

from wildbond.sim.headless.rolls import Roll, purpose_of
from wildbond_protocol import events
from wildbond_protocol.commands import Consume, Damage, Heal
from wildbond_protocol.messages import Request

STANDING = ("open", "done", "failed")
ATTACK_RESULTS = ("hit", "miss", "critical", "ruled-hit", "ruled-miss")


class Onlooker:
    """It counts what reaches the documents and the dice, and never looks inside the server."""

    def __init__(self):
        self.requests = {}
        self.effects = Counter()

    def watch(self, table):
        receive = table.receive

        def watching(message):
            if not isinstance(message, Request):
                return receive(message)
            self.requests[message.id] = message.body
            before = self._marks(table, message.body)
            receive(message)
            self.effects[message.id] += self._marks(table, message.body) != before
            return None

        table.receive = watching

    def doubled(self, fight):
        for request_id, times in self.effects.items():
            if times > 1:
                yield f"{self.requests[request_id]} took effect {times} times"
        for what, times, most in self._counts(fight):
            if times > most:
                yield f"{times} {what}, where at most {most} were due"

    @staticmethod
    def _marks(table, body):
        if isinstance(body, Roll):
            return len(table.roller.asked)
        actor = table.documents.actors.get(body.actor) if isinstance(body, Damage | Heal | Consume) else None
        return actor and (actor.vitals, actor.slots)

    def _counts(self, fight):
        bodies = list(self.requests.values())
        happened = [report.event for report in fight.table.events]
        rolls = Counter((purpose_of(body), body.actor) for body in bodies if isinstance(body, Roll))
        kinds = Counter(type(thing) for thing in (*bodies, *happened))
        rounds = {(e.turn.combat, e.turn.round) for e in happened if isinstance(e, events.TurnChanged)}

        def rolled(purpose):
            return sum(times for (rolled_for, _), times in rolls.items() if rolled_for == purpose)

        for member in fight.stage.cast.members:
            tokens = sum(token.name == member.name for token in fight.documents.tokens.values())
            yield f"tokens of {member.name}", tokens, 1
        # Each press of these buttons may ask for a roll or a payment once more. No other act may.
        again = kinds[events.Revise] + kinds[events.Allow]
        standing = Counter(
            (line.key.removeprefix("Ruling.").removesuffix("-bonus"), card.actor)
            for card in fight.cards
            if card.state in STANDING
            for line in (card.title, *card.lines)
            if line.audience != "players"
        )
        for member in fight.stage.cast.members:
            if member.spec.wild:
                turns, forced = rolls["ferocity", member.actor], kinds[events.ForceRampage]
                yield f"gains of {member.name}", turns, len(rounds) + again
                yield f"death saves of {member.name}", rolls["death", member.actor], len(rounds) + again
                yield f"bites of {member.name}", rolls["attack", member.actor], turns + forced + again
                yield f"damage rolls of {member.name}", rolls["damage", member.actor], turns + forced + again
                # However often a turn is run again, one run of it stands.
                gains = standing["wild.gain", member.actor]
                bites = sum(standing[f"attack.{result}", member.actor] for result in ATTACK_RESULTS)
                yield f"standing gains of {member.name}", gains, len(rounds)
                due = gains + standing["title.forced-rampage", member.actor]
                yield f"standing bites of {member.name}", bites, due
        rook = fight.stage.cast.named("Rook").actor
        yield "pecks", rolls["attack", rook], kinds[events.Direct] + again
        yield "standing commands", standing["commanded.commands", rook], kinds[events.Direct]
        yield "durations", rolled("duration"), kinds[events.Cast] + again
        yield "payments", kinds[Consume], kinds[events.Cast] + kinds[events.Allow] + kinds[events.Undo]
        damage = kinds[events.Damaged] + kinds[Damage]
        yield "concentration saves", rolled("concentration"), damage + again + kinds[events.Undo]
