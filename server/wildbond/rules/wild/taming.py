"""Which actor and token become a wild companion, and what can keep it from its turn."""

from contextlib import suppress

from msgspec.structs import replace

from wildbond.rules.common.general import SPACES_BY_SIZE
from wildbond.rules.common.hindrances import bring_along_button
from wildbond.rules.common.identity import token_buttons
from wildbond.rules.common.placing import put_on_map
from wildbond.runtime.kind import Hindrance
from wildbond.runtime.lines import Secret, gm_line, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Figure, Situation, details
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import SetStatus, SetVitals, Tame
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Revive
from wildbond_protocol.facts import Vitals
from wildbond_protocol.scene import Place


def bind(ruling: Ruling, design: WildDesign) -> WildDesign:
    """Unlinked tokens inherit their actor's owners, wounds and conditions, and most of them are foes.

    So an actor that other beasts share stays theirs, and the companion is a copy of it.
    """
    now, card = ruling.now, ruling.card
    beast, model = now.actors.get(design.companion), None
    is_new, candidates = now.entry(WildDesign, design.companion) is None, now.candidates(design.companion)
    if beast and is_new:
        if design.from_token is None and len(candidates) == 1 and not candidates[0].token.hidden:
            design = replace(design, from_token=candidates[0].token.uuid)
        if details(beast).unlinked > bool(design.from_token):
            model, design = beast.uuid, _as_copy(design, f"Actor.{ruling.new_id('companion')}")
    ruling.do(Tame(design, now.side(design), model))
    if beast is None and design.origin:
        _lead_in(ruling, replace(design, origin=None))
    if beast and model:
        card.tell_gm("token.copied", name=beast.name)
    if (
        beast
        and is_new
        and design.from_token is None
        and now.body(replace(design, companion=beast.uuid)) is None
    ):
        if candidates:
            card.tell_gm("token.which-beast", name=beast.name)
            card.buttons += token_buttons(design.companion, candidates)
        elif now.figure_of(design.caregiver):
            card.tell_gm("token.missing", name=beast.name)
        if now.figure_of(design.caregiver):
            card.buttons.append(bring_along_button(design))
    return replace(design, origin=None)


def _lead_in(ruling: Ruling, design: WildDesign) -> None:
    """A new copy has no token. It gets one beside its caregiver, unless that would give them away (G5)."""
    # The facts hold a caregiver and their scene only once the ledger names them.
    ruling.record(design)
    caregiver = ruling.now.figure_of(design.caregiver)
    if caregiver is None:
        return
    spaces = SPACES_BY_SIZE[ruling.actor(design.companion).size]
    if not isinstance(caregiver.name, Secret):
        with suppress(Refused):
            put_on_map(ruling, design, Place(0, 0, spaces, spaces), wanted=False)
            return
    ruling.card.tell_gm("token.missing", name=ruling.now.creature_name(design))
    ruling.card.buttons.append(bring_along_button(design))


def _as_copy(design: WildDesign, uuid: str) -> WildDesign:
    old, new = f"{design.companion}.", f"{uuid}."
    costs = tuple(replace(cost, item=cost.item.replace(old, new, 1)) for cost in design.costs)
    return replace(design, companion=uuid, costs=costs)


def adopt(ruling: Ruling, design: WildDesign, figure: Figure) -> None:
    """The GM says that this unlinked token is the companion. Only unbinding gives it back."""
    ruling.card.final = True
    if ruling.now.figure_of(design.companion, figure.token.scene):
        # The card that asked keeps its buttons, and a second press would hand its players another beast.
        raise Refused(line("refused.already-here", name=ruling.now.creature_name(design)))
    if not figure.actor.uuid.startswith(figure.token.uuid):
        raise Refused(line("token.taken", name=figure.token.name))
    if figure.actor.transformed:
        raise Refused(line("token.transformed", name=figure.token.name))
    ruling.do(Tame(replace(design, from_token=figure.token.uuid), ruling.now.side(design)))


def hindrance(now: Situation, design: WildDesign) -> Hindrance | None:
    actor, candidates = now.actors[design.companion], now.candidates(design.companion)
    if now.is_dead(actor):
        revive = Button(line("button.revive"), Revive(design.companion))
        return Hindrance(gm_line("hindered.dead", name=actor.name), (revive,))
    if candidates:
        along = [bring_along_button(design)] if now.figure_of(design.caregiver) else []
        cures = (*token_buttons(design.companion, candidates), *along)
        return Hindrance(gm_line("token.which-beast", name=actor.name), cures, candidates[0].token.scene)
    return None


def revive(ruling: Ruling, event: Revive) -> None:
    actor, name = ruling.actor(event.companion), ruling.now.name(event.companion)
    ruling.card.begin("revived", name, actor.uuid)
    if not ruling.now.is_dead(actor):
        raise Refused(line("refused.not-dead", name=name))
    hp = max(1, actor.vitals.hp)
    ruling.do(SetVitals(actor.uuid, Vitals(hp, actor.vitals.temp)))
    for status in ("dead", "unconscious"):
        if status in actor.statuses:
            ruling.do(SetStatus(actor.uuid, status, False))
    ruling.card.say("dying.revived", name=name, hp=hp)
