"""Plays a scenario through the real server, with a journal that is thrown away afterwards."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets import ConnectionClosed

from wildbond.net.server import running
from wildbond.sim.headless.link import LinkError, SocketLink
from wildbond.sim.scenario.reader import Scenario
from wildbond.sim.scenario.stage import Stage
from wildbond.sim.scenario.words import BadScenario


def run(scenario: Scenario, seed: int = 0, after_step: Callable[[Stage], None] | None = None) -> Stage:
    stage = Stage(scenario.setting, scenario.folder, seed)

    def play(link: SocketLink) -> None:
        try:
            stage.open(link)
            for step in scenario.steps:
                stage.play(step)
                if after_step:
                    after_step(stage)
        except (LinkError, ConnectionClosed, TimeoutError) as error:
            key = f"steps[{stage.played}]" if stage.played else ""
            raise BadScenario(key, f"the server could not play it: {error}") from None
        finally:
            link.close()

    async def serve(folder: Path) -> None:
        async with running(folder) as server:
            await asyncio.to_thread(play, SocketLink(server.url, server.code))

    with TemporaryDirectory(prefix="wildbond-") as folder:
        asyncio.run(serve(Path(folder)))
    return stage
