"""Reads the documents into the facts of a message, and no more than the protocol promises."""

from typing import get_args

import msgspec

from wildbond.sim.headless import system
from wildbond.sim.headless.documents import SCORES, ActorDocument, CombatDocument, Documents, Item
from wildbond_protocol.designs import Design, WildDesign
from wildbond_protocol.facts import Actor, Attack, Bonus, Combat, Details, Facts, Row, Sheet, Token
from wildbond_protocol.ledger import Draft

_DESIGNS = (*get_args(Design), Draft)


def read_facts(documents: Documents, clock: float, message: object = None) -> Facts:
    """`message` is the part of the frame that may name actors and tokens: an event or a design."""
    entries = list(documents.ledger.entries.values())
    detailed = _detailed(documents, message)
    named = detailed | names_in(entries)
    scenes = _scenes_of(documents, detailed)
    wild = {entry.companion for entry in entries if isinstance(entry, WildDesign)}
    tokens = [
        token
        for token in documents.tokens.values()
        if token.actor in documents.actors
        and (token.scene in scenes or token.uuid in named or token.actor in wild)
    ]
    combat = documents.combat
    wanted = (
        named | {token.actor for token in tokens} | {row.actor for row in (combat.rows if combat else ())}
    )
    return Facts(
        ledger=documents.ledger,
        edition=documents.edition,
        time=documents.time,
        actors=tuple(
            _actor(actor, _details(documents, actor) if uuid in detailed else None)
            for uuid, actor in documents.actors.items()
            if uuid in wanted
        ),
        tokens=tuple(
            Token(t.uuid, t.scene, t.actor, t.name, t.place, t.disposition, t.hidden) for t in tokens
        ),
        combats=(_combat(documents, combat, clock),) if combat else (),
    )


def scenes_in_play(documents: Documents, message: object = None) -> set[str]:
    return _scenes_of(documents, _detailed(documents, message))


def _detailed(documents: Documents, message: object) -> set[str]:
    designs = [entry for entry in documents.ledger.entries.values() if isinstance(entry, _DESIGNS)]
    return names_in([designs, message])


def _scenes_of(documents: Documents, names: set[str]) -> set[str]:
    tokens = (documents.standing(actor) for actor in names & documents.actors.keys())
    return {token.scene for token in tokens if token}


def names_in(value: object) -> set[str]:
    """Every UUID in it, among other scraps of its JSON. This is many times faster than walking it."""
    return set(msgspec.json.encode(value).decode().split('"'))


def _actor(actor: ActorDocument, details: Details | None) -> Actor:
    return Actor(
        uuid=actor.uuid,
        name=actor.name,
        kind=actor.kind,
        vitals=actor.vitals,
        max_hp=actor.max_hp,
        ac=system.armor_class(actor),
        size=actor.size,
        saves_against_death=actor.kind == "character" or actor.saves_against_death,
        statuses=system.statuses(actor),
        reach=max((item.reach for item in _attacks(actor) if item.melee), default=5),
        speeds=system.live_speeds(actor),
        senses=actor.senses,
        ignores_difficult=actor.ignores_difficult,
        effects=tuple(actor.effects),
        details=details,
    )


def _attacks(actor: ActorDocument) -> list[Item]:
    return [item for item in actor.items.values() if item.kind == "attack"]


def _details(documents: Documents, actor: ActorDocument) -> Details:
    token = documents.standing(actor.uuid)
    return Details(
        token=token.uuid if token else None,
        owners=actor.owners,
        ferocity=actor.ferocity,
        level=actor.level,
        scores=actor.scores,
        spell_ability=actor.spell_ability,
        spell_dc=8 + system.spell_attack(actor),
        spell_attack=system.spell_attack(actor),
        concentration_limit=actor.concentration_limit,
        attacks=tuple(Attack(item.activity, item.name, item.melee, item.reach) for item in _attacks(actor)),
        skills=dict(actor.skills),
        checks={score: Bonus(flat=system.modifier(actor, score)) for score in SCORES},
        sheet=Sheet(actor.scores, actor.max_hp, actor.ac, actor.speeds) if actor.built else None,
        items=tuple(actor.items) if actor.built else None,
    )


def _combat(documents: Documents, combat: CombatDocument, clock: float) -> Combat:
    rows = []
    for row in combat.rows:
        token = documents.tokens.get(row.token or "")
        rows.append(
            Row(
                id=row.id,
                actor=row.actor if row.actor in documents.actors else None,
                token=token.uuid if token else None,
                defeated=documents.is_defeated(row),
                hidden=token is not None and token.hidden,
            )
        )
    age = clock - combat.moved_at
    return Combat(combat.id, combat.round, combat.row, tuple(rows), documents.skips_defeated, age)
