"""T5: the GM's word that a creature does or does not sense another, and the buttons that invite it."""

from collections.abc import Iterable

from wildbond.board import Board
from wildbond.rules.common.whereabouts import creature_options
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Cancelled, Refused, Ruling
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.cards import Button, Line
from wildbond_protocol.events import RuleOnSenses, SenseVerdict
from wildbond_protocol.ledger import Sensing
from wildbond_protocol.questions import Choose

MAX_NAMED = 4
MAX_OPTIONS = 24


def _button(me: Figure, other: Figure, verdict: SenseVerdict) -> Button:
    label = gm_line(f"senses.button-{verdict}", name=me.token.name, other=other.token.name)
    return Button(label, RuleOnSenses(me.token.uuid, other.token.uuid, verdict))


def offer_unnoticed(ruling: Ruling, me: Figure, tokens: Iterable[str]) -> None:
    """Name to the GM, once each, the hiding or hidden creatures that would have changed this ruling."""
    for token in list(tokens)[:MAX_NAMED]:
        other = ruling.now.figures[token]
        button = _button(me, other, "senses")
        if button not in ruling.card.buttons:
            key = "senses.hidden-near" if other.token.hidden else "senses.hiding-near"
            ruling.card.tell_gm(key, name=me.token.name, other=other.token.name)
            ruling.card.buttons.append(button)


def offer_to_overlook(ruling: Ruling, me: Figure, target: Figure) -> None:
    ruling.card.more.append(_button(me, target, "does-not-sense"))


def panel_parts(now: Situation, me: Figure | None) -> tuple[tuple[Line, ...], tuple[Button, ...]]:
    """For a creature's row in the panel: the rulings that stand, and the buttons that make and lift them."""
    if me is None:
        return (), ()
    ruled = [(now.figures[it.other], it) for it in now.sensings.values() if it.observer == me.token.uuid]
    lines = (_stated(me, other, it) for other, it in ruled)
    lift = (_button(me, other, "by-the-map") for other, _ in ruled)
    return tuple(lines), (Button(line("senses.button-rule"), RuleOnSenses(me.token.uuid)), *lift)


def _stated(me: Figure, other: Figure, entry: Sensing) -> Line:
    key = "senses.ruled-senses" if entry.senses else "senses.ruled-does-not"
    return gm_line(key, name=me.token.name, other=other.token.name)


def _ask(ruling: Ruling, key: str, question: Choose) -> str:
    answer = choose(ruling, question, key=key)
    if answer in (None, "skip"):
        raise Cancelled
    return answer


def _ask_whom(ruling: Ruling, me: Figure) -> str:
    now = ruling.now
    others = [*now.creatures_around(me), *now.lurkers_around(me)]

    def nearest(board: Board) -> list[str]:
        return [it.token.uuid for it in sorted(others, key=lambda it: board.distance(me.place, it.place))]

    tokens = ruling.survey("all", me.token.scene, list[str], nearest) or [it.token.uuid for it in others]
    if not tokens:
        raise Refused(line("senses.nobody-else"))
    figures = [now.figures[token] for token in list(dict.fromkeys(tokens))[:MAX_OPTIONS]]
    labelled = [(it, gm_line("option.creature", name=it.token.name)) for it in figures]
    choices = creature_options(ruling, me, labelled)
    prompt = gm_line("senses.ask-whom", name=me.token.name)
    return _ask(ruling, "whom", Choose("target", prompt, choices + options("skip")))


def _figure(ruling: Ruling, token: str) -> Figure:
    if token not in ruling.now.figures:
        raise Refused(line("senses.gone"))
    return ruling.now.figures[token]


def rule_on_senses(ruling: Ruling, event: RuleOnSenses) -> None:
    card = ruling.card
    card.private = True
    card.begin("senses")
    me = _figure(ruling, event.observer)
    other = _figure(ruling, event.other or _ask_whom(ruling, me))
    names = {"name": me.token.name, "other": other.token.name}
    verdict: str | None = event.verdict
    if verdict is None:
        choices = options("senses", "does-not-sense", "by-the-map", "skip")
        verdict = _ask(ruling, "verdict", Choose("confirm", gm_line("senses.ask", **names), choices))
    now = ruling.now
    combat = now.combat_of(me.actor.uuid) or now.combat_of(other.actor.uuid) or now.combat_on(me.token.scene)
    entry = Sensing(me.token.uuid, other.token.uuid, verdict == "senses", combat.id if combat else None)
    if lapsed := tuple(it for it in now.entries(Sensing) if (it.observer, it.other) not in now.sensings):
        ruling.record(drop=lapsed, not_undoable=True)
    if verdict == "by-the-map":
        ruling.record(drop=(entry,))
        card.tell_gm("senses.lifted", **names)
        return
    ruling.record(entry)
    card.lines.append(_stated(me, other, entry))
    card.tell_gm("senses.until-combat-ends" if combat else "senses.until-lifted")
