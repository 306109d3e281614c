"""A scenario in play: its table, its link to the server, and its creatures by name."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from wildbond.sim.headless.acts import player_of
from wildbond.sim.headless.dice import BadFormula, Dice, Throw
from wildbond.sim.headless.documents import GM, ActorDocument, Documents, Gone, TokenDocument
from wildbond.sim.headless.identity import WhoIsWho
from wildbond.sim.headless.link import Link
from wildbond.sim.headless.rolls import Roller
from wildbond.sim.headless.table import Table
from wildbond.sim.scenario import format
from wildbond.sim.scenario.cast import Cast, Member
from wildbond.sim.scenario.features import Features
from wildbond.sim.scenario.players import Players
from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.terrain import Terrain
from wildbond.sim.scenario.words import BadScenario, Spot
from wildbond.wording import say
from wildbond_protocol import events
from wildbond_protocol.cards import Card
from wildbond_protocol.messages import Sender
from wildbond_protocol.scene import Place


class Stage:
    """`card_steps` gives the step in which each card appeared: 0 for those of the preparation."""

    def __init__(self, setting: format.Setting, folder: Path, seed: int = 0) -> None:
        self.setting = setting
        self.terrain = Terrain(setting, folder)
        self._features = Features(setting.features)
        self.cast = Cast(setting.creatures, self._features)
        self.players = Players(setting, self._creature_ids)
        self.dice = Dice(seed, _script(setting.rolls))
        self.table = Table(self._world(), Roller(self.dice), self.players.respond)
        self.played = 0
        self.refused: list[int] = []
        self.card_steps: dict[str, int] = {}

    @property
    def documents(self) -> Documents:
        return self.table.documents

    def open(self, link: Link) -> None:
        """Connect, and save the house rules and the designs as the forms would."""
        self.link = link
        link.connect(self.table)
        if self.setting.rules:
            self._prepare("rules", events.SetHouseRules(self.setting.rules), GM)
        for member in self.cast.members:
            if member.design:
                author = self.player(member) if member.spec.draft else GM
                self._prepare(f"creatures.{member.name}", events.Propose(member.design), author)
        self.settle()

    def play(self, step: Step) -> None:
        self.played = self.dice.moment = self.played + 1
        earlier = len(self.table.events)
        try:
            step.play(self)
            self.settle()
        except BadFormula as error:
            raise BadScenario(f"steps[{self.played}]", str(error)) from None
        except Gone as gone:
            raise BadScenario(f"steps[{self.played}]", f"{gone} is not there at this point") from None
        except BadScenario as error:
            raise (
                error if error.key.startswith("choices.") else error.within(f"steps[{self.played}]")
            ) from None
        if any(self._refusal(pending.id) for pending in self.table.events[earlier:]):
            self.refused.append(self.played)

    def settle(self) -> None:
        self.link.settle(self.table)
        for card_id in self.documents.cards:
            self.card_steps.setdefault(card_id, self.played)

    def submit(self, event: events.Event, user: Sender = GM) -> str:
        event_id = self.table.report(event, user)
        self.settle()
        return event_id

    def cards(self, step: int | None = None) -> list[Card]:
        """The chat log since the first step, or the cards that appeared in one step."""
        wanted = range(1, self.played + 1) if step is None else (step,)
        return [card for card in self.documents.cards.values() if self.card_steps.get(card.id) in wanted]

    def find_token(self, member: Member) -> TokenDocument | None:
        tokens = self.documents.tokens
        if member.spec.summon:
            unlinked = (token for token in tokens.values() if token.actor.startswith(token.uuid))
            return next((token for token in unlinked if token.name == member.name), None)
        if member.spec.commanded or (member.spec.wild and member.token not in tokens):
            return next(iter(WhoIsWho(self.documents).linked_tokens(member.actor)), None)
        return tokens.get(member.token or "")

    def find_actor(self, member: Member) -> ActorDocument | None:
        token = self.find_token(member)
        return self.documents.actors.get(token.actor if token else member.actor)

    def token(self, name: str, key: str = "who") -> TokenDocument:
        member = self.cast.named(name, key)
        if token := self.find_token(member):
            return token
        raise BadScenario(key, f"{member.name} has no token at this point")

    def actor(self, name: str, key: str = "who") -> ActorDocument:
        member = self.cast.named(name, key)
        if actor := self.find_actor(member):
            return actor
        raise BadScenario(key, f"{member.name} is not there at this point")

    def uuid(self, name: str, key: str = "who") -> str:
        """The one by which the rules know its actor, in any form."""
        return WhoIsWho(self.documents).uuid_of(self.actor(name, key).uuid)

    def player(self, member: Member) -> Sender:
        actor = self.documents.actors.get((member.character or member).actor)
        return player_of(actor) if actor else GM

    def arrival(self, member: Member, spot: Spot | None = None) -> Place | None:
        """Where its token is to appear. With no elevation of its own, it is at its character's."""
        spot = spot or member.spec.at
        if spot is None or not (self.setting.tokens and member.spec.token):
            return None
        elevation = member.spec.elevation
        if member.starts_off_the_map and member.character and (beside := self.find_token(member.character)):
            elevation = elevation or beside.place.elevation
        return self.terrain.place(spot, member.spaces, elevation)

    def _world(self) -> Documents:
        setting, scene = self.setting, self.terrain.scene
        documents = Documents(setting.edition, setting.skip_defeated, items=self._features.items)
        documents.active_scene, documents.scenes[scene.id] = scene.id, scene
        for member in self.cast.members:
            spec, key = member.spec, f"creatures.{member.name}.at"
            on_the_map = setting.tokens and spec.token
            if on_the_map and spec.at is None and not member.starts_off_the_map:
                raise BadScenario(key, "this key is needed")
            place = self.terrain.place(spec.at, member.spaces, spec.elevation, key) if spec.at else None
            if not member.starts_off_the_map:
                self.cast.enter(documents, member, place if on_the_map else None)
            if spec.light and member.starts_off_the_map:
                raise BadScenario(
                    f"creatures.{member.name}.light", "only one that starts on the map has this"
                )
            if spec.light and member.token:
                documents.tokens[member.token].light = self.terrain.glow(spec.light)
        return documents

    def _prepare(self, key: str, event: events.Event, user: Sender) -> None:
        if card := self._refusal(self.submit(event, user)):
            raise BadScenario(key, " ".join(map(say, card.lines)))

    def _refusal(self, event_id: str) -> Card | None:
        card = self.documents.cards.get(event_id)
        return card if card and card.state == "refused" else None

    def _creature_ids(self) -> dict[str, set[str]]:
        tokens = ((member, self.find_token(member)) for member in self.cast.members)
        return {member.name: {member.actor, token.uuid if token else ""} for member, token in tokens}


def _script(rolls: format.Rolls) -> dict[str, Iterable[Throw]]:
    return {
        purpose: [Throw(roll) if isinstance(roll, int) else Throw(roll.total, roll.face) for roll in given]
        for purpose, given in msgspec.structs.asdict(rolls).items()
    }
