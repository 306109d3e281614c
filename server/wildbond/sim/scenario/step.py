"""What every step of a scenario is."""

from typing import TYPE_CHECKING

from wildbond_protocol.base import Tagged

if TYPE_CHECKING:
    from wildbond.sim.scenario.stage import Stage


class Step(Tagged, frozen=True, tag_field="do"):
    """Its class gives its `do`, as `BringIn` gives `bring-in`, and its fields are its other keys."""

    def play(self, stage: "Stage") -> None:
        raise NotImplementedError
