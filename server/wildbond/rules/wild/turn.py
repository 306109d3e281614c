"""A wild companion's turn: the gain (W2), and what follows from it."""

from collections.abc import Iterator

from wildbond.rules.common.guard import combat_ended, while_it_can_act
from wildbond.rules.common.hindrances import hindrance
from wildbond.rules.wild import dying, temper, unnoticed
from wildbond.rules.wild.calming import may_rampage, try_to_calm
from wildbond.rules.wild.rampage import rampage
from wildbond.runtime.events import Gain, WildTurnStarted
from wildbond.runtime.kind import TurnEdge
from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.questions import choose, go_ahead, roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Reason
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import Mode, WildDesign
from wildbond_protocol.events import ForceRampage, OverrideFerocity
from wildbond_protocol.ledger import Turn
from wildbond_protocol.questions import Choose, Option, RollDice

MAX_ADJACENT = 8


def ferocity_buttons(design: WildDesign, value: int) -> tuple[Button, Button]:
    return (
        Button(line("button.set-ferocity"), OverrideFerocity(design.companion, value), "number", on_hud=True),
        Button(line("button.force-rampage"), ForceRampage(design.companion), on_hud=True),
    )


def turn_events(now: Situation, edge: TurnEdge) -> Iterator[WildTurnStarted]:
    """W2: once a round, on the caregiver's row, or on its own if the caregiver is in no combat."""
    for design in now.entries(WildDesign) if edge.starts else ():
        fights = design.caregiver in edge.fighters or now.combat_of(design.caregiver)
        leader = design.caregiver if fights else design.companion
        if leader == edge.actor and design.companion not in edge.done and not now.is_paused(design):
            edge.done.append(design.companion)
            yield WildTurnStarted(design.companion, edge.during)


def take_turn(ruling: Ruling, event: WildTurnStarted) -> None:
    design, turn = ruling.now.entry(WildDesign, event.companion), event.during
    if design is None or not start_turn(ruling, design, turn, ruling.now.rules.automation.ferocity):
        return
    ruling.card.buttons += ferocity_buttons(design, temper.ferocity(ruling.now, design))
    if may_rampage(ruling.now, design):
        with while_it_can_act(ruling, design, turn):
            check = try_to_calm(ruling, design)
            if not check.passed:
                unnoticed.as_caregiver(ruling, design)
                with ruling.fed_by(check.step):
                    rampage(ruling, design)


def start_turn(ruling: Ruling, design: WildDesign, turn: Turn, mode: Mode) -> bool:
    """W11's death save, or W2's gain. False if its turn ends there."""
    now, name = ruling.now, ruling.now.name(design.companion)
    actor = now.actors.get(design.companion)
    ruling.card.begin("wild-turn", name, design.companion)
    if actor is None or hindrance(now, design):
        return False
    if dying.is_dying(now, actor):
        dying.save_against_death(ruling, design, turn)
        return False
    if now.is_incapacitated(actor):
        ruling.card.say("wild.incapacitated", name=name, ferocity=temper.ferocity(now, design))
        return False
    return mode == "off" or _gain(ruling, design, turn, mode)


def _gain(ruling: Ruling, design: WildDesign, turn: Turn, mode: Mode) -> bool:
    """W2. False if the GM skipped it, or the combat ended while they were being asked."""
    name = ruling.now.name(design.companion)

    def is_moot(now: Situation) -> Reason | None:
        actor = now.actors.get(design.companion)
        is_out = actor is None or now.is_incapacitated(actor) or now.is_paused(design)
        return combat_ended(now, turn) or ("moot" if is_out else None)

    if not go_ahead(ruling, mode, gm_line("wild.ask-gain", name=name), is_moot):
        return False
    foes = _count_foes(ruling, design, turn)
    if foes is None:
        ruling.card.say("wild.combat-ended", name=name)
        return False
    step = ruling.next_key("ferocity")
    die = roll(ruling, "ferocity", RollDice("ferocity", design.companion, f"1d{temper.GAIN_DIE}")).total
    before, bonus = temper.ferocity(ruling.now, design), temper.gain_bonus(ruling.now, design)
    after = min(MAX_COUNT, before + temper.gain(die, foes, bonus))
    ruling.do(SetFerocity(design.companion, after))
    ruling.stakes[step] = Gain(design.companion, before, foes, turn.combat, bonus)
    key, counted = "wild.gain-bonus" if bonus else "wild.gain", Term("one-foe" if foes == 1 else "foes")
    ruling.card.say(key, before=before, after=after, die=die, foes=foes, counted=counted, bonus=f"{bonus:+}")
    return True


def _count_foes(ruling: Ruling, design: WildDesign, turn: Turn) -> int | None:
    """By the map, or with none, by the GM's word."""
    now = ruling.now
    if me := now.body(design):
        foes = ruling.survey("foes", me.token.scene, int, lambda b: temper.adjacent_foes(b, now, design, me))
        if foes is not None:
            unnoticed.as_foes(ruling, design, me)
            return foes
        ruling.card.tell_gm("wild.no-board")
    counts = tuple(Option(str(n), line("option.count", count=n)) for n in range(MAX_ADJACENT + 1))
    question = Choose("count", gm_line("wild.ask-count", name=now.name(design.companion)), counts)
    answer = choose(ruling, question, unless=lambda later: combat_ended(later, turn))
    return None if answer is None and combat_ended(ruling.now, turn) else int(answer or 0)
