"""Whom a rampage is at: the nearest creature, the die and the pick of W6, or the GM's word."""

from wildbond.board import Board, Route
from wildbond.rules.common.movement import mover_for
from wildbond.rules.common.sense_rulings import offer_to_overlook
from wildbond.rules.common.senses import ADJACENT, is_in_sight, senses
from wildbond.rules.common.whereabouts import creature_options, told_apart
from wildbond.rules.wild import unnoticed
from wildbond.rules.wild.pursuit import Quarry, choose_quarry, route_toward
from wildbond.rules.wild.temper import combat_of_pair
from wildbond.runtime.lines import Secret, Term, gm_line, line
from wildbond.runtime.questions import insist, options, roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import FRIENDLY, Figure, Situation, details, share_a_plane
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.facts import Actor, Attack
from wildbond_protocol.questions import Choose, Option, RollDice

MAX_EXPLAINED = 4
MAX_OPTIONS = 24


def signature_attack(now: Situation, design: WildDesign) -> Attack | None:
    """T8: in another form, it is that form's first melee attack."""
    actor = now.actors.get(design.companion)
    if actor is None:
        return None
    attacks = details(actor).attacks
    of_form = (attack for attack in attacks if actor.transformed and attack.melee)
    return next((attack for attack in attacks if attack.id == design.attack), next(of_form, None))


def reach(now: Situation, design: WildDesign) -> float:
    attack = signature_attack(now, design)
    return attack.reach if attack else ADJACENT


def _sensed(board: Board, now: Situation, me: Figure) -> list[Figure]:
    return [other for other in now.creatures_around(me) if senses(board, now, me, other)]


def quarry(board: Board, now: Situation, design: WildDesign, me: Figure) -> Quarry:
    """With the nearer creatures that it does not sense among those passed over."""
    return choose_quarry(
        board,
        mover_for(now, design, me),
        {other.token.uuid: other.place for other in now.creatures_around(me)},
        reach(now, design),
        now.rules.dash_at_nearest,
        lambda token: senses(board, now, me, now.figures[token]),
    )


def route_to(board: Board, now: Situation, design: WildDesign, me: Figure, target: Figure) -> Route:
    return route_toward(board, mover_for(now, design, me), target.place, reach(now, design))


def is_in_view(board: Board, now: Situation, design: WildDesign, other: Figure) -> bool:
    """Whether the players can know who that is, which they cannot of one only heard, or in the dark."""
    eyes = [eye for eye in (now.body(design), now.figure_of(design.caregiver)) if eye]
    is_ally = now.relations(design, [other])[other.token.uuid] == "ally"
    return is_ally or any(is_in_sight(board, now, eye, other) for eye in eyes)


def known_name(ruling: Ruling, design: WildDesign, other: Figure) -> str | Secret:
    now = ruling.now
    in_view = ruling.survey("in-view", other.token.scene, bool, lambda b: is_in_view(b, now, design, other))
    return other.name if in_view else Secret(other.token.name)


def _by_distance(board: Board, me: Figure, others: list[Figure]) -> list[str]:
    nearest_first = sorted(others, key=lambda other: board.distance(me.place, other.place))
    return [other.token.uuid for other in nearest_first[:MAX_OPTIONS]]


def settle(ruling: Ruling, design: WildDesign, found: Quarry) -> str | None:
    """W6: the one token that it goes for, or None if it senses nobody."""
    now, card = ruling.now, ruling.card
    for token, why in list(found.passed_over.items())[:MAX_EXPLAINED]:
        card.tell_gm("rampage.passed-over", name=now.figures[token].name, why=Term(f"stop-{why}"))
    me, tied = now.body(design), [now.figures[token] for token in found.tied]
    if me:
        unnoticed.as_prey(ruling, me, tied[0] if tied else None)
        if len(tied) == 1:
            offer_to_overlook(ruling, me, tied[0])
    if design.traits.picks_target and me:
        sensed = ruling.survey(
            "sensed", me.token.scene, list[str], lambda b: _by_distance(b, me, _sensed(b, now, me))
        )
        tied = [now.figures[token] for token in sensed or ()]
    else:
        relations = now.relations(design, tied)
        allies = [figure for figure in tied if relations[figure.token.uuid] == "ally"]
        if 0 < len(allies) < len(tied):
            die = roll(ruling, "tie", RollDice("tie", design.companion, "1d6")).total
            card.say("rampage.tie-ally" if die % 2 else "rampage.tie-enemy", die=die)
            tied = allies if die % 2 else [figure for figure in tied if figure not in allies]
    if len(tied) < 2 or me is None:
        return tied[0].token.uuid if tied else None
    labelled = [(it, line("option.creature", name=known_name(ruling, design, it))) for it in tied]
    choices = creature_options(ruling, me, labelled)
    prompt = line("rampage.ask-target", name=now.creature_name(design))
    picker = design.caregiver if design.caregiver in now.actors else None
    return insist(ruling, "target", Choose("target", prompt, choices, picker, choices[0].id))


def let_gm_pick(ruling: Ruling, design: WildDesign) -> str | None:
    """G3: any creature on the map, sensed or not."""
    now = ruling.now
    me = now.body(design)
    tokens = me and ruling.survey(
        "all", me.token.scene, list[str], lambda b: _by_distance(b, me, now.creatures_around(me))
    )
    if not me or not tokens:
        return None
    labelled = [(now.figures[it], gm_line("option.creature", name=now.figures[it].name)) for it in tokens]
    choices = creature_options(ruling, me, labelled)
    return insist(
        ruling,
        "gm-target",
        Choose("target", gm_line("rampage.ask-target", name=ruling.now.name(design.companion)), choices),
    )


def ask_off_the_map(ruling: Ruling, design: WildDesign) -> str | None:
    """The actor that the GM names, among those in the fight."""
    now = ruling.now

    def is_prey(other: Actor | None) -> bool:
        if other is None or other.thing or other.max_hp == 0 or now.is_dead(other):
            return False
        return share_a_plane(ruling.actor(design.companion), other)

    combat = combat_of_pair(now, design)
    fighters = [row.actor for row in combat.rows if not row.defeated] if combat else []
    labels = {
        actor: gm_line("option.creature", name=now.name(actor))
        for actor in [*fighters, design.caregiver]
        if actor and actor != design.companion and is_prey(now.actors.get(actor))
    }
    choices = tuple(map(Option, labels, labels.values(), told_apart(list(labels.values()))))
    question = Choose(
        "target",
        gm_line("rampage.ask-nearest", name=ruling.now.name(design.companion)),
        choices + options("nobody"),
    )
    answer = insist(ruling, "gm-target", question)
    return None if answer == "nobody" else answer


def is_ally_off_the_map(now: Situation, design: WildDesign, target: str) -> bool:
    """With no dispositions to go by, player characters are on the friendly side."""
    is_character = target in now.actors and now.actors[target].kind == "character"
    return target in now.party(design.caregiver) or (is_character and now.side(design) == FRIENDLY)
