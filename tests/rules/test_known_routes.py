"""The forecast searches again only after a change that can bear on a route."""

from tests.rules.cast import foe, view, wall, wolf
from wildbond.board import Board

FAR_DOOR = {"from": [38, 30], "to": [38, 31], "door": "closed", "name": "far"}


def test_w5_hit_points_a_far_token_and_a_far_door_cost_no_search(monkeypatch):
    searches, approach = [], Board.approach
    monkeypatch.setattr(Board, "approach", lambda *given: searches.append(given) or approach(*given))
    fight = wolf(Orc=foe(35, 35), walls=[FAR_DOOR])
    assert searches
    searches.clear()
    fight.do("damage", to="Goblin", amount=3).do("move", who="Orc", to=[36, 30])
    fight.do("door", name="far", state="open")
    assert searches == []


def test_w5_a_near_door_changes_the_forecast():
    fight = wolf(walls=[wall(10, blocks=["move"], door="open", name="gate")])
    assert view(fight, "Fang").forecast.prey.text.args == {"names": "Goblin"}
    fight.do("door", name="gate", state="closed")
    assert view(fight, "Fang").forecast.prey.text.args == {"names": "Mira"}
