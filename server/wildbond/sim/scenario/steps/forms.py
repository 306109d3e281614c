"""Steps in which a creature changes its form."""

from wildbond.sim.headless import forms
from wildbond.sim.headless.documents import Item
from wildbond.sim.scenario.format import Weapon
from wildbond.sim.scenario.stage import Stage
from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.words import Amount, BadScenario, Distance, Who

FORM_WEAPON = "formWeapon000000"


class Transform(Step, frozen=True):
    """Take a form with hit points of its own, whose only item is its `weapon`."""

    who: Who
    hp: Amount
    speed: Distance | None = None
    weapon: Weapon = Weapon()

    def play(self, stage: Stage) -> None:
        weapon = self.weapon
        attack = Item(
            FORM_WEAPON, "Attack", "attack", "special", weapon.damage, weapon.damage_type, weapon.bonus
        )
        forms.transform(
            stage.table, stage.documents.actor(stage.token(self.who).actor), self.hp, attack, self.speed
        )


class Revert(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        actor = stage.actor(self.who)
        if stage.documents.own_form(actor) is actor:
            raise BadScenario("who", f"{actor.name} has its own form at this point")
        forms.revert(stage.table, actor)
