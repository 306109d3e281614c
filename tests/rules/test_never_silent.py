"""G4 as a property, over seeded worlds that are as messy as real ones."""

import random
from collections import Counter

from tests.rules.cast import CLAW, companion_of, fight_of, foe, friend, short, summon_of, view, wolf_of
from tests.rules.messy import activate, begin, cave, drop, settle
from wildbond.sim.headless import forms, tracker
from wildbond.sim.headless.documents import Item
from wildbond_protocol import events
from wildbond_protocol.ledger import ActiveSummon, ChosenToken, Fielded, Spent

WORLDS, STEPS = 12, 45
OWN = {"Mira": ("Fang", "Owl", "Golem"), "Vex": ("Worg",)}
TOKENS = ("Mira", "Vex", "Vex", "Fang", "Worg", "Goblin")


class Campaign:
    """`met` counts what the checks have seen, so that a run which checked nothing fails."""

    def __init__(self, seed, met):
        self.random, self.met = random.Random(seed), met
        creatures = {
            "Mira": friend(2, 2, hp=900, slots=50),
            "Fang": wolf_of("Mira", 8, 2) | {"hp": 900},
            "Owl": summon_of("Mira"),
            "Golem": companion_of("Mira", CLAW),
            "Vex": {"token": False, "side": "hostile", "kind": "npc", "hp": 900},
            "Worg": wolf_of("Vex", 14, 6) | {"hp": 900},
            "Goblin": foe(12, 2, hp=900),
        }
        self.fight = fight_of(creatures, {"duration": [8] * 50}, rules={"threshold": 500})
        self.documents = self.fight.documents
        self.scenes = (self.documents.active_scene, cave(self.fight))
        self.had_turn, self.last_notice = set(), {}
        drop(self.fight, "Vex", 16, linked=self.random.random() < 0.25)
        self.fight.do("summon", who="Owl").do("bring-in", who="Golem")
        self.new_combat()

    def step(self):
        acts = [self.next_turn] * 9 + [self.place_token, self.spend, self.cure] * 2
        acts += [self.change_form, self.hide, self.delete, self.new_combat, self.sort, self.go_elsewhere]
        self.fight.stage.played += 1
        self.random.choice([*acts, self.change_form, self.pause_or_kill])()
        settle(self.fight)
        while self.fight.questions:
            self.fight.table.answer(next(iter(self.fight.questions)), "roll")
            settle(self.fight)
        self.note_turn()

    def any_token(self):
        return self.random.choice([token for token in self.documents.tokens.values() if token.name != "Owl"])

    def place_token(self):
        name = self.random.choice(TOKENS)
        linked = self.random.random() < (0.8 if name in ("Mira", "Fang", "Worg") else 0.1)
        scene = self.random.choice([self.documents.active_scene, *self.scenes])
        drop(
            self.fight,
            name,
            self.random.randrange(30),
            self.random.randrange(8, 30),
            scene=scene,
            linked=linked,
        )

    def change_form(self):
        actor = self.documents.actor(self.any_token().actor)
        if self.documents.own_form(actor) is actor:
            forms.transform(self.fight.table, actor, 40, Item("claws", "Claws", "attack", formula="1d4"))
        else:
            forms.revert(self.fight.table, actor)

    def hide(self):
        token = self.any_token()
        token.hidden = not token.hidden

    def delete(self):
        if len(self.documents.tokens) > 4:
            self.documents.delete_token(self.any_token().uuid)

    def pause_or_kill(self):
        name = self.random.choice(("Fang", "Worg", "Golem"))
        if name == "Golem" or self.random.random() < 0.5:
            self.fight.do("pause", who=name)
        elif "dead" not in (conditions := self.fight.actor(name).conditions):
            conditions.append("dead")

    def go_elsewhere(self):
        scene = next(scene for scene in self.scenes if scene != self.documents.active_scene)
        drop(self.fight, "Mira", 3, scene=scene, linked=True)
        drop(self.fight, "Vex", 9, scene=scene)
        drop(self.fight, "Fang", 5, scene=scene, linked=self.random.random() < 0.5)
        activate(self.fight, scene)
        self.new_combat()

    def new_combat(self):
        """Tokens of one name are grouped, as dnd5e groups their initiative."""
        tokens = [
            token for token in self.documents.tokens.values() if token.scene == self.documents.active_scene
        ]
        order = self.random.sample(
            sorted({token.name for token in tokens}), len({token.name for token in tokens})
        )
        if tokens:
            self.turning(
                lambda: begin(self.fight, *sorted(tokens, key=lambda token: order.index(token.name)))
            )

    def sort(self):
        if (combat := self.documents.combat) and combat.rows:
            current = combat.rows[combat.turn]
            self.random.shuffle(combat.rows)
            combat.turn = combat.rows.index(current)

    def next_turn(self):
        combats = [combat for combat in self.documents.combats if combat.rows]
        if combats:
            combat = combats[0] if self.random.random() < 0.9 else self.random.choice(combats)
            self.turning(lambda: tracker.next_turn(self.fight.table, combat))

    def turning(self, move):
        settle(self.fight)
        known = set(self.documents.cards)
        move()
        settle(self.fight)
        new, combat = [card for card in self.fight.cards if card.id not in known], self.documents.combat
        token = self.documents.tokens[combat.rows[combat.turn].token]
        turn = (combat.id, combat.round, token.name)
        if token.name in OWN and turn not in self.had_turn and self.may_be_the_character(token):
            for name in OWN[token.name]:
                self.check(name, token, new)
        self.note_turn()

    def note_turn(self):
        """A character has one turn in a round, however many rows it has. A deletion can pass a turn on."""
        for combat in (combat for combat in self.documents.combats if combat.rows):
            token = self.documents.tokens[combat.rows[combat.turn].token]
            self.had_turn.add((combat.id, combat.round, token.name))

    def may_be_the_character(self, token):
        """Any token of its name, unless a linked one stands there or the GM has said otherwise."""
        here = [
            it for it in self.documents.tokens.values() if (it.name, it.scene) == (token.name, token.scene)
        ]
        if token.is_linked or any(it.is_linked for it in here):
            return token.is_linked
        actor = self.fight.stage.cast.named(token.name).actor
        for choice in self.documents.entries(ChosenToken):
            if (choice.actor, choice.scene) == (actor, token.scene):
                chosen = [it for it in here if choice.token in (it.uuid, *it.formerly)]
                return choice.token is not None and chosen in ([], [token])
        return True

    def check(self, name, character, new):
        row, actor = view(self.fight, name), self.fight.stage.cast.named(name).actor
        reasons = [line for line in row.lines if short(line).startswith(("hindered.", "token.which"))]
        if not reasons:
            self.last_notice.pop(name, None)
            if row.kind == "wild":
                gains = [
                    card for card in new if card.actor == actor and short(card.title) == "title.wild-turn"
                ]
                assert len(gains) == 1, f"{name} had {len(gains)} rulings and no notice"
                self.met["ruling"] += 1
            if row.token:
                assert self.documents.tokens[row.token].scene == character.scene, (
                    f"{name} is on another scene"
                )
            return
        (reason,) = reasons
        notices = [card for card in self.fight.cards if reason in card.lines]
        assert notices, f"{name}: only the panel says {reason}"
        assert notices[-1].private and notices[-1].buttons and row.buttons
        assert not any(card.actor == actor and short(card.title) == "title.wild-turn" for card in new)
        if notices[-1] in new:
            assert set(map(repr, notices[-1].buttons)) <= set(map(repr, row.buttons))
            assert self.last_notice.get(name) != (reason, character.scene), f"{name}: told twice"
        self.last_notice[name] = (reason, character.scene)
        self.met[short(reason)] += 1

    def cure(self):
        """The first button of a hindered creature's row removes that hindrance."""
        name = self.random.choice(("Fang", "Worg", "Owl", "Golem"))
        row = view(self.fight, name)
        reasons = [line for line in row.lines if short(line).startswith(("hindered.", "token.which"))]
        if reasons:
            card = self.fight.submit(row.buttons[0].intent)
            assert card.state == "refused" or reasons[0] not in view(self.fight, name).lines
            self.met["cured"] += card.state == "done"
            self.last_notice.clear()

    def spend(self):
        summon, golem = self.fight.design("Owl").id, self.fight.design("Golem").companion
        goblins = [token.actor for token in self.documents.tokens.values() if token.name == "Goblin"]
        command = events.Direct(golem, ability="Claw", target=self.random.choice(goblins or [golem]))
        intent = self.random.choice([events.Cast(summon), events.BringIn(golem), command])
        before, rolls = self.purse(), len(self.fight.asked)
        card = self.fight.submit(intent)
        happened = {
            events.Cast: self.documents.entries(ActiveSummon),
            events.BringIn: self.documents.entries(Fielded),
            events.Direct: len(self.fight.asked) > rolls,
        }[type(intent)]
        assert (card.state == "done" and happened) or self.purse() == before, self.fight.said[-5:]
        self.met[f"spend-{card.state}"] += 1

    def purse(self):
        return [
            actor.slots for actor in self.documents.actors.values() if actor.slots
        ], self.documents.entries(Spent)


def test_g4_at_its_characters_turn_every_creature_has_a_ruling_or_a_notice_with_its_cure():
    met = Counter()
    for seed in range(WORLDS):
        campaign = Campaign(seed, met)
        for number in range(STEPS):
            try:
                campaign.step()
            except Exception as error:
                error.add_note(f"seed {seed}, step {number}: " + "\n".join(campaign.fight.said[-12:]))
                raise
    hindrances = ("hindered.away", "hindered.dead", "hindered.paused", "token.which", "token.which-beast")
    assert all(met[each] for each in ("ruling", "cured", "spend-done", "spend-refused", *hindrances)), met
