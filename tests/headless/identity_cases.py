"""T8: worlds in which the module and the headless table must agree on who is who.

Every world has the scenes Here, which is active, and Away. Vex is the caregiver of Worg, whose tokens are
linked. A token is written "name scene actor", with "linked" after it if it is.
"""

from dataclasses import dataclass, field


@dataclass
class Case:
    name: str
    tokens: list[str]
    #: Where Vex stands, by the token's name. A token that replaces another goes by that one's name.
    stands: str | None
    candidates: list[str] = field(default_factory=list)
    #: The token whose own actor the bond names, if not Vex's world actor.
    bound_to: str | None = None
    #: The token of a second caregiver.
    rival: str | None = None
    #: The GM's choice for the scene Here: a token's name, or "nobody".
    chosen: str | None = None
    #: The tokens in each started combat. Nobody has touched their trackers since the world was opened.
    combats: list[list[str]] = field(default_factory=list)
    #: Each is a verb and a token: transform, revert, delete, or advance (its combat).
    then: list[str] = field(default_factory=list)
    transformed: bool = False
    left_running: int = 0
    worg: str | None = None


ONE, TWO = ["a Here Vex"], ["a Here Vex", "b Here Vex"]
BOTH_SCENES = ["a Here Vex linked", "far Away Vex linked"]

CASES = [
    Case("a linked token", ["a Here Vex linked"], "a"),
    Case("no token on a scene in play", ["far Away Vex"], None),
    Case("the only unlinked token", ONE, "a"),
    Case("a linked token before unlinked ones", [*TWO, "c Here Vex linked"], "c"),
    Case("several unlinked tokens", TWO, None, ["a", "b"]),
    Case("the one that the GM chose", TWO, "b", chosen="b"),
    Case("none of them, as the GM said", ONE, None, chosen="nobody"),
    Case("not the comrade of a deleted one", TWO, None, ["a"], chosen="b", then=["delete b"]),
    Case("the token in the bond", TWO, "b", bound_to="b"),
    Case("a fresh token on another scene", [*ONE, "far Away Vex"], "a", bound_to="far"),
    Case("and when the first is gone", [*ONE, "far Away Vex"], "a", bound_to="far", then=["delete far"]),
    Case("waiting for the next token", ONE, None, bound_to="a", then=["delete a"]),
    Case("the token in the bond, for want of another", ["far Away Vex"], "far", bound_to="far"),
    Case("not another caregiver's token", TWO, "a", rival="b"),
    Case("one token for two caregivers", [*ONE, "far Away Vex"], None, ["a"], rival="far"),
    Case("a linked form", ["a Here Vex linked"], "a", then=["transform a"], transformed=True),
    Case("a form of a form", ["a Here Vex linked"], "a", then=["transform a"] * 2, transformed=True),
    Case("back from a linked form", ["a Here Vex linked"], "a", then=["transform a", "revert a"]),
    Case("an unlinked form", ONE, "a", then=["transform a"], transformed=True),
    Case("back as a new token, twice", TWO, "b", bound_to="b", then=["transform b", "revert b"] * 2),
    Case("the chosen one, back as a new token", TWO, "b", chosen="b", then=["transform b", "revert b"]),
    Case("a combat left running", BOTH_SCENES, "a", combats=[["far"]], left_running=1),
    Case("a combat under way elsewhere", BOTH_SCENES, "far", combats=[["far"]], then=["advance far"]),
    Case("the combat that moved last", BOTH_SCENES, "far", combats=[["a"], ["far"]], then=["advance far"]),
    Case("its token in the tracker", ["a Here Vex linked", "b Here Vex linked"], "b", combats=[["b"]]),
    Case(
        "the companion on its caregiver's scene",
        [*BOTH_SCENES, "w Here Worg linked", "wfar Away Worg linked"],
        "far",
        combats=[["far"]],
        then=["advance far"],
        worg="wfar",
    ),
    Case("an unlinked token is not the companion", [*ONE, "w Here Worg"], "a"),
]


def id_for(name):
    return name.ljust(16, "0")


def token_uuid(case, name):
    scene = next(token.split()[1] for token in case.tokens if token.split()[0] == name)
    return f"Scene.{id_for(scene)}.Token.{id_for(name)}"


def caregiver(case, token):
    vex = f"Actor.{id_for('Vex')}"
    return f"{token_uuid(case, token)}.{vex}" if token else vex


def entries(case):
    """The ledger's."""
    vex = caregiver(case, case.bound_to)
    bonds = {"Worg": vex} | ({"Cur": caregiver(case, case.rival)} if case.rival else {})
    found = {}
    for beast, character in bonds.items():
        uuid = f"Actor.{id_for(beast)}"
        found[f"wild-design:{uuid}"] = {"type": "wild-design", "companion": uuid, "caregiver": character}
    if case.chosen:
        token = None if case.chosen == "nobody" else token_uuid(case, case.chosen)
        choice = {"type": "chosen-token", "actor": vex, "scene": id_for("Here"), "token": token}
        found[f"chosen-token:{vex}:{id_for('Here')}"] = choice
    return found


def check(case, facts):
    """`facts` are plain data."""
    vex = caregiver(case, case.bound_to)
    actors = {actor["uuid"]: actor for actor in facts["actors"]}
    names = {token["uuid"]: token["name"].split()[0] for token in facts["tokens"]}
    details = actors[vex]["details"]
    assert names.get(details["token"]) == case.stands
    assert [names[uuid] for uuid in details["candidates"]] == case.candidates
    assert actors[vex]["transformed"] == case.transformed
    assert names.get(actors[f"Actor.{id_for('Worg')}"]["details"]["token"]) == case.worg
    assert sum(combat["left_running"] for combat in facts["combats"]) == case.left_running

    played_by = {token["uuid"]: token["actor"] for token in facts["tokens"]}
    assert played_by.get(details["token"], vex) == vex
    assert vex not in [played_by[uuid] for uuid in details["candidates"]]
    rows = [row for combat in facts["combats"] for row in combat["rows"] if row["token"] in played_by]
    assert all(row["actor"] == played_by[row["token"]] for row in rows)
