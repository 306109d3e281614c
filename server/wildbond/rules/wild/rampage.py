"""A rampage, from its start to its end (W5 to W9).

While it lasts, the ledger holds `Rampaging`. However it ends, that goes, and Ferocity is reset, except that
a companion which the GM calms keeps its Ferocity, and the end of the combat leaves it for W10.
"""

from collections.abc import Callable

from wildbond.board import Board, Route
from wildbond.rules.common import attacks
from wildbond.rules.common.movement import Journey, journey, mover_for, travel
from wildbond.rules.wild import prey, temper
from wildbond.rules.wild.heading import heading
from wildbond.rules.wild.pace import Abandoned, Pace
from wildbond.rules.wild.pursuit import Quarry
from wildbond.runtime.lines import gm_line
from wildbond.runtime.questions import options
from wildbond.runtime.ruling import Ruling, Stopped
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import ForceRampage
from wildbond_protocol.ledger import Rampaging
from wildbond_protocol.questions import Choose, Sketch


def rampage(ruling: Ruling, design: WildDesign, pace: Pace) -> None:
    report = ruling.card
    pace.check()
    if ruling.is_overruled("rampage"):
        report.say("calm.by-gm", name=pace.name, ferocity=temper.ferocity(ruling.now, design))
        return
    report.offer_revision("calm", "rampage", "skip", common=True)
    report.withdraw(ForceRampage(design.companion))
    ruling.record(Rampaging(design.companion))
    try:
        _Rampage(ruling, design, pace).run()
    except Abandoned as abandoned:
        end_rampage(ruling, design, reset=not abandoned.fight_ended)
    except _Spared:
        end_rampage(ruling, design, reset=False)
    except Stopped:
        end_rampage(ruling, design)
        raise
    else:
        end_rampage(ruling, design)


def end_rampage(ruling: Ruling, design: WildDesign, reset: bool = True) -> None:
    """W9, and W14's Ferocity that is left."""
    before = temper.ferocity(ruling.now, design)
    after = min(before, design.traits.left_after_rampage)
    if reset and after != before:
        ruling.do(SetFerocity(design.companion, after))
        ruling.card.say("rampage.over", before=before, after=after)
    ruling.record(drop=(Rampaging(design.companion),))


class _Spared(Exception):
    """Asked first, the GM skipped the rampage."""


class _Rampage:
    def __init__(self, ruling: Ruling, design: WildDesign, pace: Pace) -> None:
        self.ruling = ruling
        self.card = ruling.card
        self.design = design
        self.pace = pace
        self.asks_first = ruling.now.rules.automation.rampage == "ask"

    def run(self) -> None:
        gm_picks = self.ruling.is_overruled("quarry")
        self.card.offer_revision("retarget", "quarry", "retarget", common=True)
        self.ruling.await_stillness()
        now, design = self.ruling.now, self.design
        me = now.body(design)
        quarry = me and self.ruling.survey(
            "quarry", me.token.scene, Quarry, lambda b: prey.quarry(b, now, design, me)
        )
        if me is None or quarry is None:
            self._off_the_map()
            return
        target = (
            prey.let_gm_pick(self.ruling, design, self.pace)
            if gm_picks
            else prey.settle(self.ruling, design, quarry, self.pace)
        )
        if target is None:
            self._bolt()
        else:
            self._run_down(target)

    def _me(self) -> Figure:
        """The companion as it stands now, if it may still act."""
        self.ruling.await_stillness()
        self.pace.check()
        # The GM may have been asked.
        self.ruling.await_stillness()
        me = self.ruling.now.body(self.design)
        if me is None or self.ruling.now.is_incapacitated(me.actor):
            self.card.say("rampage.cut-short", name=self.pace.name)
            raise Abandoned
        return me

    def _figure(self, token: str) -> Figure:
        target = self.ruling.now.figures.get(token)
        if target is None or not self.ruling.now.is_creature(target):
            self.card.say("rampage.target-gone", name=self.pace.name)
            raise Abandoned
        return target

    def _plan(self, me: Figure, find: Callable[[Board, Situation, Figure], Route]) -> Journey:
        now = self.ruling.now
        way = self.ruling.survey(
            "route", me.token.scene, Journey, lambda b: journey(b, now, self.design, me, find(b, now, me))
        )
        if way is None:
            raise Abandoned
        return way

    def _confirmed(self, me: Figure, way: Journey, target: Figure | None) -> bool:
        """Asking first. False where the GM wants another target."""
        prompt = (
            gm_line("rampage.ask", name=me.name, target=target.name)
            if target
            else gm_line("rampage.ask-bolt", name=me.name)
        )
        sketch = Sketch(me.token.scene, way.route.places, target.token.uuid if target else None)
        question = Choose("confirm", prompt, options("go", "retarget", "skip"), sketch=sketch)
        answer = self.pace.choose("confirm", question)
        if answer == "skip":
            self.card.say("rampage.skipped", ferocity=temper.ferocity(self.ruling.now, self.design))
            raise _Spared
        return answer == "go"

    def _run_down(self, token: str) -> None:
        def find(board: Board, now: Situation, me: Figure) -> Route:
            return prey.route_to(board, now, self.design, me, now.figures[token])

        me, target = self._me(), self._figure(token)
        way = self._plan(me, find)
        if self.asks_first:
            if not self._confirmed(me, way, target):
                self._retarget()
                return
            # The map may have changed while the GM looked at the route.
            me, target = self._me(), self._figure(token)
            way = self._plan(me, find)
        dashes = way.route.stopped is not None or not self._within_one_move(me, target)
        name = prey.known_name(self.ruling, self.design, target) if dashes else target.name
        key = "rampage.at" if not dashes else "rampage.dashes" if way.route.waypoints else "rampage.stuck"
        self.card.say(key, name=me.name, target=name)
        moved = self._move(me, way)
        if not dashes or not moved:
            self._bite(token, where_it_stands=not moved)

    def _within_one_move(self, me: Figure, target: Figure) -> bool:
        now, design = self.ruling.now, self.design
        reach = prey.reach(now, design)

        def look(board: Board) -> bool:
            return board.approach(mover_for(now, design, me), target.place, reach).stopped is None

        return bool(self.ruling.survey("one-move", me.token.scene, bool, look))

    def _retarget(self) -> None:
        if token := prey.let_gm_pick(self.ruling, self.design, self.pace):
            self._run_down(token)
        else:
            self._bolt()

    def _move(self, me: Figure, way: Journey) -> bool:
        """False if the GM skipped it."""
        step = self.ruling.next_key("move")
        if self.ruling.is_overruled("move"):
            self.card.say("rampage.move-skipped")
            return False
        if way.route.waypoints:
            self.card.offer_revision("skip-move", step, "skip")
        if reason := travel(self.ruling, me, way, unless=self.pace.watch):
            self.pace.abandon(reason)
        return True

    def _bite(self, token: str, where_it_stands: bool) -> None:
        """The position is read again: Foundry may have stopped the token short, or the target moved."""
        me, target = self._me(), self._figure(token)
        reach = prey.reach(self.ruling.now, self.design)
        in_reach = self.ruling.survey(
            "reach", me.token.scene, bool, lambda b: b.can_touch(me.place, target.place, reach)
        )
        if in_reach:
            ally = self.ruling.now.relations(self.design, [target])[token] == "ally"
            self._attack(target.actor.uuid, ally)
        else:
            key = "rampage.out-of-reach" if where_it_stands else "rampage.stopped-short"
            self.card.say(key, name=me.name, target=prey.known_name(self.ruling, self.design, target))

    def _attack(self, target: str, ally: bool) -> None:
        now, traits = self.ruling.now, self.design.traits
        attack = prey.signature_attack(now, self.design)
        if attack is None:
            self.card.say("wild.no-attack", name=self.pace.name)
            return
        extra = temper.ferocity(now, self.design) * (traits.ally_share if ally else traits.enemy_share) // 100
        attacks.strike(self.ruling, self.design.companion, attack.id, target, extra)

    def _bolt(self) -> None:
        """W8."""
        self.card.say("rampage.senseless", name=self.pace.name)
        direction, word = heading(self.ruling, self.design, self._me(), self.pace)

        def find(board: Board, now: Situation, me: Figure) -> Route:
            return board.flee(mover_for(now, self.design, me), direction)

        me = self._me()
        if self.asks_first and not self._confirmed(me, self._plan(me, find), None):
            self._retarget()
            return
        me = self._me()
        self.card.say("rampage.bolts", name=me.name, direction=word)
        self._move(me, self._plan(me, find))

    def _off_the_map(self) -> None:
        """Theatre of the mind: the GM names the target."""
        target = prey.ask_off_the_map(self.ruling, self.design, self.pace)
        if target is None:
            self.card.say("rampage.nobody", name=self.pace.name)
            return
        self.card.say("rampage.at", name=self.pace.name, target=self.ruling.now.name(target))
        self._attack(target, prey.is_ally_off_the_map(self.ruling.now, self.design, target))
