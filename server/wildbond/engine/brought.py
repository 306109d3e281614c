"""The actors and tokens that came with a proposal.

The ledger does not name them yet, so the facts of other messages may leave them out. A proposal that has to
queue would then be judged as if its character did not exist.
"""

from msgspec import structs

from wildbond_protocol.base import MAX_TOKENS
from wildbond_protocol.events import Propose
from wildbond_protocol.facts import Facts


def named_by(proposal: Propose, facts: Facts) -> Facts:
    names = {value for value in structs.astuple(proposal.design) if isinstance(value, str)}
    tokens = tuple(token for token in facts.tokens if token.uuid in names or token.actor in names)
    names |= {token.actor for token in tokens}
    return Facts(actors=tuple(actor for actor in facts.actors if actor.uuid in names), tokens=tokens)


def added_to(facts: Facts, brought: Facts | None) -> Facts:
    """Only what the facts lack. They stay within the limits, as the journal must read them back."""
    if brought is None:
        return facts
    actors = {actor.uuid: actor for actor in facts.actors}
    for actor in brought.actors:
        today = actors.get(actor.uuid, actor)
        actors[actor.uuid] = structs.replace(today, details=today.details or actor.details)
    tokens = {token.uuid: token for token in facts.tokens}
    tokens |= {token.uuid: token for token in brought.tokens if token.uuid not in tokens}
    return structs.replace(
        facts, actors=(*actors.values(),)[: 2 * MAX_TOKENS], tokens=(*tokens.values(),)[:MAX_TOKENS]
    )
