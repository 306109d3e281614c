"""Who is who: the twin of the module's `dnd5e/identity.mjs`, at a table where all view the active scene."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from wildbond.sim.headless.documents import (
    ActorDocument,
    CombatDocument,
    Documents,
    Gone,
    TokenDocument,
    character_of,
    scene_of,
)
from wildbond_protocol.designs import Design, SummonDesign
from wildbond_protocol.ledger import ActiveSummon, ChosenToken, key_of

_NOBODY = ""


class Whereabouts(NamedTuple):
    """With no `token`, the `candidates` are unlinked tokens that may be it."""

    token: TokenDocument | None = None
    candidates: tuple[TokenDocument, ...] = ()

    @property
    def scene(self) -> str | None:
        token = self.token or next(iter(self.candidates), None)
        return token.scene if token else None


def was_left_running(documents: Documents, combat: CombatDocument) -> bool:
    scenes = {scene_of(row.token) for row in combat.rows if row.token in documents.tokens}
    return bool(scenes) and documents.active_scene not in (*scenes, combat.moved_during)


def world_actor(uuid: str) -> str:
    """The world actor that an unlinked token's comes from. Any other's is itself."""
    return uuid[uuid.rfind("Actor.") :]


def _holder(uuid: str) -> str:
    return uuid.partition(".Actor.")[0] if ".Actor." in uuid else ""


def _is_or_replaces(token: TokenDocument, uuid: str | None) -> bool:
    return uuid == token.uuid or uuid in token.formerly


class WhoIsWho:
    """It holds until a token or a bond changes. `proposed` designs take no token's name yet."""

    def __init__(self, documents: Documents, proposed: Iterable[Design] = ()) -> None:
        self._documents = documents
        bonds = [entry for entry in documents.ledger.entries.values() if isinstance(entry, Design)]
        designs = [*bonds, *proposed]
        self._bonded = list(dict.fromkeys(map(character_of, bonds)))
        self._characters = set(map(character_of, designs))
        self._character_of = {
            d.companion: character_of(d) for d in designs if not isinstance(d, SummonDesign)
        }
        self._linked: dict[str, list[TokenDocument]] = defaultdict(list)
        self._unlinked: dict[str, list[TokenDocument]] = defaultdict(list)
        for token in documents.tokens.values():
            if token.is_linked:
                self._linked[self._world_uuid(token.actor)].append(token)
            else:
                self._unlinked[world_actor(token.actor)].append(token)

    def uuid_of(self, actor: str) -> str:
        """The UUID by which the rules know the actor with this one."""
        if not (holder := _holder(actor)):
            return self._world_uuid(actor)
        for character in self._sharing(actor):
            token = self._on(character, scene_of(holder)).token
            if token and token.uuid == holder:
                return character
        return actor

    def actor_for(self, uuid: str) -> ActorDocument | None:
        """The actor that plays somebody now."""
        actors, token = self._documents.actors, self.find(uuid).token
        if token:
            return actors.get(token.actor)
        return actors.get(uuid) or (actors.get(world_actor(uuid)) if uuid in self._characters else None)

    def need(self, uuid: str) -> ActorDocument:
        if actor := self.actor_for(uuid):
            return actor
        raise Gone(uuid)

    def forms_for(self, uuid: str) -> list[ActorDocument]:
        """The actor that it will revert to, if it has another form, and the one that plays it."""
        actor = self.actor_for(uuid)
        original = self._documents.actors.get(actor.original or "") if actor else None
        return [form for form in (original, actor and actor.before_form, actor) if form]

    def replacement_of(self, uuid: str) -> TokenDocument | None:
        """The token that took the place of one that has gone. A copy that was made of its form did not."""
        documents = self._documents
        if uuid in documents.tokens:
            return None
        for token in documents.tokens.values():
            if uuid in token.formerly and token.scene == scene_of(uuid):
                actor = documents.actors.get(token.actor)
                if actor and (actor.before_form is None or token.uuid in token.formerly):
                    return token
        return None

    def replaced_by(self, token: TokenDocument) -> tuple[str, ...]:
        return tuple(uuid for uuid in dict.fromkeys(token.formerly) if self.replacement_of(uuid) is token)

    def find(self, uuid: str) -> Whereabouts:
        if _holder(uuid) and uuid not in self._characters:
            token = self._documents.tokens.get(_holder(uuid))
            return Whereabouts(token if token and token.actor == uuid else self.replacement_of(_holder(uuid)))
        row = self._row_of(uuid)
        for scene in (self._beside_character(uuid), row and row.scene, *self._scenes_for(uuid)):
            if scene and (found := self._on(uuid, scene, row)).scene:
                return found
        return Whereabouts()

    def linked_tokens(self, uuid: str) -> list[TokenDocument]:
        return self._linked[uuid]

    def unlinked_tokens(self, uuid: str) -> list[TokenDocument]:
        return self._unlinked[world_actor(uuid)]

    def _world_uuid(self, uuid: str) -> str:
        actors = self._documents.actors
        original = actors[uuid].original if uuid in actors else None
        bound = uuid in self._characters or uuid in self._character_of
        return original if original and original in actors and not bound else uuid

    def _sharing(self, uuid: str) -> list[str]:
        return [character for character in self._bonded if world_actor(character) == world_actor(uuid)]

    def _named_on(self, uuid: str, scene: str) -> str | None:
        choice = self._documents.ledger.entries.get(key_of(ChosenToken, f"{uuid}:{scene}"))
        if isinstance(choice, ChosenToken):
            return choice.token or _NOBODY
        return _holder(uuid) if uuid.startswith(f"Scene.{scene}.") else None

    def _on(self, uuid: str, scene: str, fighting: TokenDocument | None = None) -> Whereabouts:
        if linked := [token for token in self._linked[uuid] if token.scene == scene]:
            return Whereabouts(fighting if fighting in linked else linked[0])
        is_character, named = uuid in self._characters, self._named_on(uuid, scene)
        if named == _NOBODY or not (is_character or uuid in self._character_of):
            return Whereabouts()
        here = {token.uuid: token for token in self.unlinked_tokens(uuid) if token.scene == scene}
        tokens = [token for token in here.values() if not here.keys() & set(token.formerly) - {token.uuid}]
        if is_character and (token := next((it for it in tokens if _is_or_replaces(it, named)), None)):
            return Whereabouts(token)
        others = [self._named_on(other, scene) for other in self._sharing(uuid) if other != uuid]
        free = tuple(token for token in tokens if not any(_is_or_replaces(token, it) for it in others))
        beyond_doubt = is_character and len(free) == 1 and not named and None not in others
        return Whereabouts(free[0]) if beyond_doubt else Whereabouts(candidates=free)

    def _row_of(self, uuid: str) -> TokenDocument | None:
        documents = self._documents
        its = {token.uuid: token for token in (*self._linked[uuid], *self.unlinked_tokens(uuid))}
        for combat in documents.combats:
            for token in (its[row.token] for row in combat.rows if row.token in its):
                here = self._on(uuid, token.scene, token)
                if (token is here.token or token in here.candidates) and not was_left_running(
                    documents, combat
                ):
                    return token
        return None

    def _beside_character(self, uuid: str) -> str | None:
        character = self._character_of.get(uuid)
        return self.find(character).scene if character and character not in self._character_of else None

    def _scenes_for(self, uuid: str) -> Iterable[str | None]:
        documents = self._documents
        yield documents.active_scene
        linked_on = {token.scene for token in self._linked[uuid]}
        for active in documents.entries(ActiveSummon):
            if active.caster == uuid and (token := documents.tokens.get(active.token or "")):
                yield None if token.scene in linked_on else token.scene
        yield scene_of(uuid) if _holder(uuid) else None
