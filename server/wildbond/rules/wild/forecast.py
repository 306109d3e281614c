"""The chance of a rampage on the next turn, and whom it would be at, by the rules that would run."""

from fractions import Fraction

from wildbond.board import Board
from wildbond.rules.wild import prey, temper
from wildbond.runtime.lines import Secret, line
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.facts import Bonus
from wildbond_protocol.questions import Sketch
from wildbond_protocol.views import Forecast, Prey


def _chance_to_fail(bonus: Bonus, dc: int) -> Fraction:
    once = Fraction(min(20, max(0, dc - bonus.flat - 1)), 20)
    return {1: once**2, 0: once, -1: 1 - (1 - once) ** 2}[bonus.edge]


def forecast(board: Board | None, now: Situation, design: WildDesign) -> Forecast:
    automation = now.rules.automation
    idle = now.is_paused(design) or now.is_away(design) or automation.rampage == "off"
    if idle or now.is_incapacitated(now.actors[design.companion]):
        return Forecast(0)
    me = now.body(design)
    foes = temper.adjacent_foes(board, now, design, me) if board and me else 0
    dice = range(1, temper.GAIN_DIE + 1)
    extra = temper.gain_bonus(now, design)
    gains = [0] if automation.ferocity == "off" else [temper.gain(die, foes, extra) for die in dice]
    totals = [temper.ferocity(now, design) + gain for gain in gains]
    risky = [total for total in totals if total >= now.rules.threshold]
    caregiver = temper.able_caregiver(now, design)
    approximate = board is None or me is None
    if caregiver is None or not temper.notices_caregiver(board, now, design):
        failures = Fraction(len(risky))
    elif design.traits.always_calmed:
        failures = Fraction(0)
    else:
        bonus = next(iter(temper.calm_bonuses(now, design, caregiver).values()))
        failures = sum((_chance_to_fail(bonus, temper.calm_dc(now, total)) for total in risky), Fraction(0))
        approximate = approximate or (bonus.approximate and bool(risky))
    return Forecast(
        float(failures / len(totals)), approximate, _prey(board, now, design, me) if board and me else None
    )


def _prey(board: Board, now: Situation, design: WildDesign, me: Figure) -> Prey:
    found = prey.quarry(board, now, design, me)
    tied = [now.figures[token] for token in found.tied]
    if not tied:
        return Prey(line("forecast.nobody"))
    if design.traits.picks_target:
        return Prey(line("forecast.picked"))
    route = prey.route_to(board, now, design, me, tied[0])
    secret = any(
        isinstance(other.name, Secret) or not prey.is_in_view(board, now, design, other) for other in tied
    )
    key = "forecast.dash" if not found.reachable else "forecast.target" if len(tied) == 1 else "forecast.tie"
    text = line(key, names=", ".join(other.token.name for other in tied))
    return Prey(text, Sketch(me.token.scene, route.places, tied[0].token.uuid), secret)
