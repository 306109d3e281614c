"""S8 and C7: an invented effect, which is a target and an outcome. This finds whom, and `deeds` does it."""

from wildbond.board import Board
from wildbond.rules.common import deeds
from wildbond.runtime.deeds import Amount, Deed, Mark
from wildbond.runtime.events import EffectLanded, Source
from wildbond.runtime.lines import Term
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure, Situation, details
from wildbond_protocol.designs import Effect


def in_range(board: Board, now: Situation, origin: Figure, within: float | None) -> list[Figure]:
    around = now.creatures_around(origin)
    return [other for other in around if within is None or board.within(origin.place, other.place, within)]


def targets_of(ruling: Ruling, source: Source, effect: Effect, other: str | None) -> list[str] | None:
    """The actors that it affects, or None where only the GM can tell."""
    now = ruling.now
    design = now.design(source.design)
    origin = now.body(design) if design else None
    single = {"character": source.character, "other": other}.get(effect.target)
    if effect.target == "other" and other is None:
        return None
    if single and (effect.within is None or origin is None):
        return [single]
    if design is None or origin is None:
        return None

    def look(board: Board) -> list[str]:
        near = in_range(board, now, origin, effect.within)
        if single:
            return [single] if single in (origin.actor.uuid, *(figure.actor.uuid for figure in near)) else []
        near = [figure for figure in near if not board.is_walled_off(origin.place, figure.place)]
        wanted = "ally" if effect.target == "allies" else "enemy"
        relations = now.relations(design, near)
        actors = [figure.actor.uuid for figure in near if relations[figure.token.uuid] == wanted]
        # S6: a summon caught with its caster counts once.
        return list(dict.fromkeys(map(now.bearer, actors)))

    found = ruling.survey("targets", origin.token.scene, list[str], look)
    if not single and effect.within is not None:
        _tell_of_hidden(ruling, origin, effect.within)
    return [single] if found is None and single else found


def _tell_of_hidden(ruling: Ruling, origin: Figure, within: float) -> None:
    now = ruling.now
    hidden = [it for it in now.lurkers_around(origin) if it not in now.creatures_around(origin)]

    def look(board: Board) -> list[str]:
        near = (it for it in hidden if board.within(origin.place, it.place, within))
        return [it.token.name for it in near if not board.is_walled_off(origin.place, it.place)]

    names = ruling.survey("hidden", origin.token.scene, list[str], look) if hidden else None
    for name in names or ():
        ruling.card.tell_gm("area.hidden", name=name)


def formula_of(effect: Effect, upcast: int | None) -> str:
    more = [effect.upcast] * (upcast or 0) if effect.upcast.strip() else []
    return " + ".join((effect.formula, *more))


def deed_of(
    now: Situation, character: str, effect: Effect, lasts_with: str | None = None, upcast: int | None = None
) -> Deed:
    """An AC bonus lasts as long as the summon `lasts_with`, if given."""
    match effect.outcome:
        case "damage" | "healing" | "temp-hp" as kind:
            formula = formula_of(effect, upcast)
            amount = Amount(kind, character, formula=formula, damage_type=effect.damage_type)
            return Deed("spell" if kind == "damage" and effect.attack_roll else None, amount=amount)
        case "condition":
            mark = Mark("imposed", (effect.condition,), rounds=effect.rounds)
            return Deed(save=effect.save, dc=dc_of(now, character, effect.dc), marks=(mark,))
        case "armor":
            return Deed(marks=(Mark("armor", amount=effect.amount, summon=lasts_with),))
        case "advantage" | "disadvantage" as edge:
            return Deed(marks=(Mark(edge),))
    return Deed()


def dc_of(now: Situation, character: str, stated: int | None) -> int:
    if stated is None and character in now.actors:
        return details(now.actors[character]).spell_dc
    return stated or 0


def apply_effect(
    ruling: Ruling,
    source: Source,
    effect: Effect,
    other: str | None = None,
    *,
    lasts_with: str | None = None,
    upcast: int | None = None,
) -> None:
    """`other` is the attacker or the target."""
    if effect.outcome == "reminder":
        ruling.card.say("effect.reminder", source=source.name, text=effect.text)
    elif (targets := targets_of(ruling, source, effect, other)) is None:
        ruling.card.say("effect.by-hand", source=source.name, outcome=Term(f"outcome-{effect.outcome}"))
    else:
        deed = deed_of(ruling.now, source.character, effect, lasts_with, upcast)
        deeds.resolve(ruling, source, deed, targets)


def landed(ruling: Ruling, event: EffectLanded) -> None:
    character = event.source.character
    ruling.card.begin("effect", event.source.name, character)
    deed = deed_of(ruling.now, character, event.effect) if event.effect else event.deed
    deeds.land(ruling, event, deed or Deed())
