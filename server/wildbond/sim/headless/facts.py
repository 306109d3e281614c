"""Reads the documents into the facts of a message, and no more than the protocol promises."""

import re

import msgspec

from wildbond.sim.headless import system
from wildbond.sim.headless.documents import SCORES, ActorDocument, CombatDocument, Documents, Item
from wildbond.sim.headless.identity import Whereabouts, WhoIsWho, was_left_running
from wildbond_protocol.base import PROTOCOL_VERSION
from wildbond_protocol.designs import Design, WildDesign
from wildbond_protocol.events import Propose
from wildbond_protocol.facts import (
    MAX_REACTIONS,
    Actor,
    Attack,
    Bonus,
    Combat,
    Details,
    Facts,
    Row,
    Sheet,
    Token,
)
from wildbond_protocol.ledger import Draft

_ACTOR_UUID = re.compile(r"(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+")


def read_facts(documents: Documents, clock: float, message: object = None) -> Facts:
    """`message` is the part of the frame that may name actors and tokens: an event or a design."""
    who, detailed = _detailed(documents, message)
    named = names_in([list(documents.ledger.entries.values()), message])
    scenes = {where.scene for where in detailed.values()}
    wild = {token.uuid for it in documents.entries(WildDesign) for token in who.linked_tokens(it.companion)}
    tokens = tuple(
        Token(
            t.uuid,
            t.scene,
            who.uuid_of(t.actor),
            t.name,
            t.place,
            t.disposition,
            t.hidden,
            t.creature,
            t.light,
            replaces=who.replaced_by(t),
        )
        for t in documents.tokens.values()
        if t.actor in documents.actors
        and (t.scene in scenes or t.uuid in wild or not named.isdisjoint((t.uuid, *who.replaced_by(t))))
    )
    combats = tuple(_combat(documents, who, combat, clock) for combat in documents.combats)
    wanted = named | {token.actor for token in tokens} | {row.actor for it in combats for row in it.rows}
    actors = []
    # A bond to a token's actor outlasts that token.
    for uuid in (*documents.actors, *sorted(detailed.keys() - documents.actors.keys())):
        if uuid in wanted and (actor := who.actor_for(uuid)):
            details = _details(documents, who, uuid, actor, detailed[uuid]) if uuid in detailed else None
            actors.append(_actor(uuid, actor, documents.own_form(actor), details))
    return Facts(
        documents.ledger,
        documents.edition,
        documents.time,
        tuple(actors),
        tokens,
        combats,
        protocol=PROTOCOL_VERSION,
    )


def scenes_in_play(documents: Documents, message: object = None) -> set[str]:
    _, detailed = _detailed(documents, message)
    return {scene for where in detailed.values() if (scene := where.scene)}


def _detailed(documents: Documents, message: object) -> tuple[WhoIsWho, dict[str, Whereabouts]]:
    """Where each actor stands that a design or the message names."""
    entries = documents.ledger.entries.values()
    parts = [*entries, *(message if isinstance(message, list) else [message])]
    unwrapped = (part.design if isinstance(part, Draft | Propose) else part for part in parts)
    designs = [design for design in unwrapped if isinstance(design, Design)]
    who = WhoIsWho(documents, designs)
    return who, {name: who.find(name) for name in names_in([designs, message]) if _ACTOR_UUID.fullmatch(name)}


def names_in(value: object) -> set[str]:
    """Every UUID in it, among other scraps of its JSON. This is many times faster than walking it."""
    return set(msgspec.json.encode(value).decode().split('"'))


def _actor(uuid: str, actor: ActorDocument, own: ActorDocument, details: Details | None) -> Actor:
    return Actor(
        uuid=uuid,
        name=actor.name,
        kind=actor.kind,
        vitals=actor.vitals,
        max_hp=actor.max_hp,
        ac=system.armor_class(actor),
        size=actor.size,
        saves_against_death=actor.kind == "character" or own.saves_against_death,
        statuses=system.statuses(actor),
        reach=max((item.reach for item in _attacks(actor) if item.melee), default=5),
        speeds=system.live_speeds(actor),
        senses=actor.senses,
        ignores_difficult=actor.ignores_difficult,
        effects=tuple(actor.effects),
        reactions=_reactions(actor),
        immunities=actor.immunities,
        imposed_by=dict(actor.imposed_by),
        details=details,
        transformed=own is not actor,
        spare_hp=0 if own is actor else own.vitals.hp,
        thing=actor.thing,
    )


def _reactions(actor: ActorDocument) -> tuple[str, ...]:
    names = [item.name for item in actor.items.values() if item.activation == "reaction"]
    return tuple(names[:MAX_REACTIONS]) if actor.owners else ()


def _attacks(actor: ActorDocument) -> list[Item]:
    return [item for item in actor.items.values() if item.kind == "attack"]


def _details(
    documents: Documents, who: WhoIsWho, uuid: str, actor: ActorDocument, where: Whereabouts
) -> Details:
    own = documents.own_form(actor)
    return Details(
        token=where.token.uuid if where.token else None,
        candidates=tuple(token.uuid for token in where.candidates),
        unlinked=len(who.unlinked_tokens(uuid)),
        disposition=own.disposition,
        owners=actor.owners,
        ferocity=own.ferocity,
        level=own.level,
        proficiency=system.proficiency(own),
        grown=actor.grown,
        scores=own.scores,
        own_max_hp=None if own is actor else own.max_hp,
        spell_ability=own.spell_ability,
        spell_dc=8 + system.spell_attack(own),
        spell_attack=system.spell_attack(own),
        concentration_limit=actor.concentration_limit,
        attacks=tuple(Attack(item.activity, item.name, item.melee, item.reach) for item in _attacks(actor)),
        riders={item.activity: item.rider for item in _attacks(actor) if item.rider},
        skills=dict(actor.skills),
        checks={score: Bonus(flat=system.modifier(actor, score)) for score in SCORES},
        sheet=Sheet(own.scores, own.max_hp, own.ac, own.speeds) if own.built else None,
        items=tuple(actor.items) if actor.built else None,
        written=tuple(item.written for item in actor.items.values() if item.written),
    )


def _combat(documents: Documents, who: WhoIsWho, combat: CombatDocument, clock: float) -> Combat:
    rows = []
    for row in combat.rows:
        token = documents.tokens.get(row.token or "")
        rows.append(
            Row(
                id=row.id,
                actor=who.uuid_of(row.actor) if row.actor in documents.actors else None,
                token=token.uuid if token else None,
                defeated=documents.is_defeated(row),
                hidden=token is not None and token.hidden,
            )
        )
    age, left_running = clock - combat.moved_at, was_left_running(documents, combat)
    return Combat(
        combat.id, combat.round, combat.row, tuple(rows), documents.skips_defeated, age, left_running
    )
