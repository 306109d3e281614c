"""Every kind of step, by who takes it."""

from functools import reduce
from operator import or_

from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.steps import creatures, fighting, forms, overrides, table

AnyStep = reduce(
    or_,
    [
        kind
        for module in (creatures, fighting, forms, overrides, table)
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Step) and kind is not Step and name[0] != "_"
    ],
)
