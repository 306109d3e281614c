"""One reading of the facts, with the words of the rules (T1 to T3, T6, T8) defined on it."""

from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar, cast

from wildbond.runtime.kind import KINDS, bearer_of, character_of, kind_of
from wildbond.runtime.lines import Secret
from wildbond_protocol.designs import Design, HouseRules
from wildbond_protocol.facts import Actor, Combat, Details, Facts, Token
from wildbond_protocol.ledger import (
    Entry,
    LastSeen,
    Paused,
    Sensing,
    Turn,
    TurnMark,
    entry_key,
    key_of,
    subject_in,
)
from wildbond_protocol.scene import Glow, Place

E = TypeVar("E", bound=Entry)
Relation = Literal["ally", "enemy", "neutral"]

INCAPACITATING = frozenset({"incapacitated", "unconscious", "sleeping", "stunned", "paralyzed", "petrified"})
UNSEEN = frozenset({"invisible", "hiding"})
DEATH_SAVES = 3
FRIENDLY: Literal[1] = 1
HOSTILE: Literal[-1] = -1
SECRET = -2


class Figure(NamedTuple):
    """A token with its actor."""

    token: Token
    actor: Actor

    @property
    def place(self) -> Place:
        return self.token.place

    @property
    def name(self) -> str | Secret:
        secret = self.token.hidden or self.token.disposition == SECRET
        unseen = self.token.disposition != FRIENDLY and not UNSEEN.isdisjoint(self.actor.statuses)
        return Secret(self.token.name) if secret or unseen else self.token.name


def details(actor: Actor) -> Details:
    return actor.details or Details()


def is_at_zero(actor: Actor) -> bool:
    """T8: a form that runs out of hit points of its own only has to be left."""
    return actor.vitals.hp <= 0 and actor.spare_hp <= 0


def own_max_hp(actor: Actor) -> int:
    return details(actor).own_max_hp or actor.max_hp


def share_a_plane(one: Actor, other: Actor) -> bool:
    """T2."""
    return ("ethereal" in one.statuses) == ("ethereal" in other.statuses)


def concentrations(actor: Actor) -> list[str]:
    """The ids of the actor's concentration effects, oldest first."""
    return [effect.id for effect in actor.effects if effect.kind == "concentration"]


def is_ahead(combat: Combat, turn: Turn, of: Turn) -> bool:
    """T6: whether the tracker gets from `of` to `turn` by going forward."""
    if turn.round != of.round:
        return turn.round > of.round
    order = [row.id for row in combat.rows]
    if turn.row == of.row or turn.row not in order:
        return False
    return of.row not in order or order.index(turn.row) > order.index(of.row)


def turn_of(combat: Combat) -> Turn:
    return Turn(combat.id, combat.round, combat.row)


class Situation:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    @cached_property
    def actors(self) -> dict[str, Actor]:
        return {actor.uuid: actor for actor in self.facts.actors}

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """By token."""
        actors = self.actors
        return {t.uuid: Figure(t, actors[t.actor]) for t in self.facts.tokens if t.actor in actors}

    @cached_property
    def rules(self) -> HouseRules:
        return self.entry(HouseRules) or HouseRules()

    def entry(self, kind: type[E], subject: str = "") -> E | None:
        entry = self.facts.ledger.entries.get(key_of(kind, subject))
        return entry if isinstance(entry, kind) else None

    def entries(self, kind: type[E]) -> list[E]:
        return [entry for entry in self.facts.ledger.entries.values() if isinstance(entry, kind)]

    def designs(self) -> list[Design]:
        return [cast(Design, entry) for entry in self.facts.ledger.entries.values() if type(entry) in KINDS]

    def design(self, key: str) -> Design | None:
        entry = self.facts.ledger.entries.get(key)
        return cast(Design, entry) if type(entry) in KINDS else None

    def last_seen(self, actor: str) -> LastSeen:
        return self.entry(LastSeen, actor) or LastSeen(actor)

    def is_paused(self, design: Design | None = None) -> bool:
        return bool(self.entry(Paused) or (design and self.entry(Paused, entry_key(design))))

    def presence(self, design: Design) -> Any:
        """The entry of a creature that comes and goes, while it is here."""
        presence = kind_of(design).presence
        return presence and self.entry(presence.entry, subject_in(entry_key(design)))

    def actor_of(self, design: Design) -> str | None:
        """Its own world actor, or else its token's."""
        own = kind_of(design).actor(design)
        return own or ((body := self.body(design)) and body.actor.uuid) or None

    @cached_property
    def bound(self) -> dict[str, Design]:
        """The designs, by their creature's actor."""
        return {actor: design for design in self.designs() if (actor := self.actor_of(design))}

    def bearer(self, actor: str) -> str:
        """Who has this actor's hit points: itself, or as in S6, its character."""
        return bearer_of(self.bound[actor]) if actor in self.bound else actor

    def is_dead(self, actor: Actor) -> bool:
        if "dead" in actor.statuses or actor.vitals.failures >= DEATH_SAVES:
            return True
        if not is_at_zero(actor) or actor.kind != "npc" or actor.saves_against_death:
            return False
        return not (actor.uuid in self.bound and kind_of(self.bound[actor.uuid]).lives_at_zero)

    def is_incapacitated(self, actor: Actor) -> bool:
        """T1."""
        return is_at_zero(actor) or self.is_dead(actor) or not INCAPACITATING.isdisjoint(actor.statuses)

    @cached_property
    def _defeated(self) -> set[str | None]:
        combats = (combat for combat in self.facts.combats if not combat.left_running)
        return {row.token for combat in combats for row in combat.rows if row.defeated}

    def _is_in_play(self, figure: Figure) -> bool:
        token, actor = figure
        if token.creature is False or token.uuid in self._defeated:
            return False
        if actor.max_hp == 0:
            return bool(token.creature) and "dead" not in actor.statuses
        is_object = actor.kind == "other" or (actor.thing is not None and actor.uuid not in self.bound)
        return (token.creature or not is_object) and not self.is_dead(actor)

    def is_creature(self, figure: Figure) -> bool:
        """T2. A hidden token is one only once the GM has ruled that it is sensed."""
        found = (it.senses and it.other == figure.token.uuid for it in self.sensings.values())
        return self._is_in_play(figure) and (not figure.token.hidden or any(found))

    @cached_property
    def _in_play(self) -> list[Figure]:
        return list(filter(self._is_in_play, self.figures.values()))

    def creatures_around(self, me: Figure) -> list[Figure]:
        return [
            other
            for other in self._in_play
            if other.token.scene == me.token.scene
            and other.actor.uuid != me.actor.uuid
            and share_a_plane(me.actor, other.actor)
            and (not other.token.hidden or self.ruled_sensing(me, other))
        ]

    def lurkers_around(self, me: Figure) -> list[Figure]:
        """T5: those that are hiding, or that would be creatures if their tokens were not hidden."""
        return [
            other
            for other in self.figures.values()
            if (other.token.hidden or "hiding" in other.actor.statuses)
            and other.token.scene == me.token.scene
            and other.actor.uuid != me.actor.uuid
            and share_a_plane(me.actor, other.actor)
            and self._is_in_play(other)
        ]

    @cached_property
    def sensings(self) -> dict[tuple[str, str], Sensing]:
        """T5: the GM's rulings that still hold, by the observer's token and the other's."""
        return {
            (it.observer, it.other): it
            for it in self.entries(Sensing)
            if it.observer in self.figures
            and it.other in self.figures
            and (it.combat is None or self.combat(it.combat))
        }

    def ruled_sensing(self, me: Figure, other: Figure) -> bool | None:
        ruled = self.sensings.get((me.token.uuid, other.token.uuid))
        return ruled.senses if ruled else None

    @cached_property
    def carried_lights(self) -> dict[str, tuple[tuple[Place, Glow], ...]]:
        """By scene. A hidden token gives none."""
        found: dict[str, list[tuple[Place, Glow]]] = {}
        for token in self.facts.tokens:
            if token.light and not token.hidden:
                found.setdefault(token.scene, []).append((token.place, token.light))
        return {scene: tuple(lights) for scene, lights in found.items()}

    def side(self, design: Design) -> Literal[1, -1]:
        """T3: the disposition of the design's character, or the side that the GM named.

        With no token, it is the one that a token of the character would have.
        """
        uuid = character_of(design)
        character = self.figure_of(uuid) or next(iter(self.candidates(uuid)), None)
        if character and character.token.disposition in (FRIENDLY, HOSTILE):
            return FRIENDLY if character.token.disposition == FRIENDLY else HOSTILE
        is_foe = uuid in self.actors and details(self.actors[uuid]).disposition == HOSTILE
        return HOSTILE if design.side == "hostile" or (design.side is None and is_foe) else FRIENDLY

    def party(self, character: str) -> set[str]:
        """The actors of a character and their own creatures."""
        return {character, *(actor for actor, d in self.bound.items() if character_of(d) == character)}

    def relations(self, design: Design, others: list[Figure]) -> dict[str, Relation]:
        """T3, by token."""
        party, side = self.party(character_of(design)), self.side(design)
        by_disposition: dict[int, Relation] = {side: "ally", -side: "enemy"}
        return {
            token.uuid: "ally" if token.actor in party else by_disposition.get(token.disposition, "neutral")
            for token, _ in others
        }

    def tokens_of(self, actor: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.actor.uuid == actor]

    def figure_of(self, actor: str, scene: str | None = None) -> Figure | None:
        """Where an actor stands, or its token on the given scene."""
        if actor not in self.actors:
            return None
        standing = self.figures.get(details(self.actors[actor]).token or "")
        if scene is None or (standing and standing.token.scene == scene):
            return standing
        return next((figure for figure in self.tokens_of(actor) if figure.token.scene == scene), None)

    def candidates(self, actor: str) -> list[Figure]:
        """T8: the unlinked tokens that may be an actor which has no token on the scene in play."""
        tokens = details(self.actors[actor]).candidates if actor in self.actors else ()
        return [self.figures[token] for token in tokens if token in self.figures]

    def body(self, design: Design) -> Figure | None:
        """T8: the token that Wildbond placed for a creature, or else its own on its character's scene."""
        kind = kind_of(design)
        if kind.presence:
            here = self.presence(design)
            return self.figures.get(here.token) if here else None
        character = self.figure_of(character_of(design))
        return self.figure_of(kind.actor(design) or "", character.token.scene if character else None)

    def is_away(self, design: Design) -> bool:
        """T8: it has a token, and only on another scene than its character's."""
        kind, character, body = kind_of(design), self.figure_of(character_of(design)), self.body(design)
        if character is None:
            return False
        if body is None:
            return kind.presence is None and bool(self.tokens_of(kind.actor(design) or ""))
        return body.token.scene != character.token.scene

    def name(self, actor: str) -> str | Secret:
        figure = self.figure_of(actor) or next(iter(self.tokens_of(actor)), None)
        if figure:
            return figure.name
        if actor not in self.actors:
            return ""
        hidden = any(row.hidden and row.actor == actor for c in self.facts.combats for row in c.rows)
        return Secret(self.actors[actor].name) if hidden else self.actors[actor].name

    def creature_name(self, design: Design) -> str:
        return kind_of(design).name(self, design)

    def combat(self, combat_id: str) -> Combat | None:
        return next((combat for combat in self.facts.combats if combat.id == combat_id), None)

    def combat_of(self, actor: str) -> Combat | None:
        """T8: of the combats that have a say over it, the one whose tracker moved last."""

        def has_say(combat: Combat) -> bool:
            mark = self.entry(TurnMark, combat.id)
            return not combat.left_running and not (mark and actor in mark.moved_on)

        its = (combat for combat in self.facts.combats if any(row.actor == actor for row in combat.rows))
        return min(filter(has_say, its), key=lambda combat: combat.age, default=None)

    def combat_on(self, scene: str) -> Combat | None:
        here = {token.uuid for token in self.facts.tokens if token.scene == scene}
        return next((c for c in self.facts.combats if any(row.token in here for row in c.rows)), None)

    def latest_turn(self, actor: str) -> Turn | None:
        """T6: the turn that is on in the actor's combat, even if the tracker was stepped back from it."""
        combat = self.combat_of(actor)
        if combat is None:
            return None
        mark = self.entry(TurnMark, combat.id)
        return mark.turn if mark and is_ahead(combat, mark.turn, of=turn_of(combat)) else turn_of(combat)

    def turn_passed(self, turn: Turn) -> Literal["turn-over", "combat-ended"] | None:
        combat = self.combat(turn.combat)
        if combat is None:
            return "combat-ended"
        mark = self.entry(TurnMark, combat.id)
        reached = [turn_of(combat), *([mark.turn] if mark else [])]
        return "turn-over" if any(is_ahead(combat, later, of=turn) for later in reached) else None
