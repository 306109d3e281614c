"""The people at the table: each client is a browser tab on the stand-in."""

import json
import re
from urllib.parse import urlencode

from tests.browser.harness.hub import Hub

PATIENCE_MS = 20_000
#: A browser logs each failed attempt to reach a stopped server, and no script can prevent that.
ALWAYS_EXPECTED = r"^WebSocket connection to .* failed"
POLL = """
    const deadline = performance.now() + {patience};
    for (;;) {{
      const value = await ({code});
      if (value) return value;
      if (performance.now() > deadline) throw new Error("Still false: " + {quoted});
      await new Promise((resolve) => setTimeout(resolve, 15));
    }}
"""


class Client:
    def __init__(self, table, page, user):
        self._table, self.page, self.user = table, page, user
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", self._on_error)
        page.on("console", self._on_console)

    def detach(self):
        """Stops listening, once what the page has already logged has been heard."""
        if not self.page.is_closed():
            self.page.evaluate("0")
        self.page.remove_listener("pageerror", self._on_error)
        self.page.remove_listener("console", self._on_console)

    def _on_error(self, error):
        self._table.report(self.user, error.stack or error.message)

    def _on_console(self, message):
        if message.type == "error":
            self._table.report(self.user, f"{message.text} ({message.location['url']})")

    def _started(self):
        self.page.evaluate("standin.started")
        return self

    def run(self, body, **names):
        """Runs statements, once every earlier write has arrived, and gives what they `return`, as JSON.

        Each keyword is a variable there. Things built by the world arrive as live documents.
        """
        arguments = {
            name: {"uuid": value.uuid} if hasattr(value, "uuid") else {"value": value}
            for name, value in names.items()
        }
        script = f"""async (given) => {{
            await standin.caughtUp();
            const values = Object.values(given).map((it) => (it.uuid ? fromUuidSync(it.uuid) : it.value));
            const result = await (async ({", ".join(names)}) => {{ {body}\n }})(...values);
            return JSON.stringify(result) ?? "null";
        }}"""
        return json.loads(self.page.evaluate(script, arguments))

    def eval(self, expression, **names):
        return self.run(f"return ({expression});", **names)

    def wait(self, expression, **names):
        """Waits until the expression is truthy, and gives its value."""
        return self.run(
            POLL.format(patience=PATIENCE_MS, code=expression, quoted=json.dumps(expression)), **names
        )

    def reload(self):
        self.page.reload()
        return self._started()

    def close(self):
        self.page.close()

    def notifications(self):
        return self.eval("ui.notifications.history.map(({ message }) => message)")

    def _on_screen(self, x, y):
        point = self.eval("canvas.clientCoordinatesFromCanvas({ x, y })", x=x, y=y)
        return point["x"], point["y"]

    def _space_on_screen(self, column, row):
        rect = self.eval("canvas.dimensions")
        return self._on_screen(
            rect["sceneX"] + (column + 0.5) * rect["size"], rect["sceneY"] + (row + 0.5) * rect["size"]
        )

    def _token_on_screen(self, token):
        """The middle of its top-left space, once it stands still."""
        self.run("await token.object.movementAnimationPromise;", token=token)
        inset = "Math.min(token.width, 1) * canvas.grid.size / 2"
        return self._on_screen(*self.eval(f"[token.x + {inset}, token.y + {inset}]", token=token))

    def click_space(self, column, row, button="left"):
        self.page.mouse.click(*self._space_on_screen(column, row), button=button)

    def place(self, column, row):
        """Waits until a token is being placed, and clicks there."""
        self.page.wait_for_selector("#board.placing")
        self.click_space(column, row)

    def hover(self, token):
        self.page.mouse.move(*self._token_on_screen(token))

    def drag(self, token, column, row):
        self.hover(token)
        self.page.mouse.down()
        self.page.mouse.move(*self._space_on_screen(column, row))
        self.page.mouse.up()

    def open_hud(self, token):
        self.page.mouse.click(*self._token_on_screen(token), button="right")
        return self.page.locator("#token-hud")

    def open_sheet(self, document):
        """Of an actor, a token's actor, a scene or a region."""
        sheet = "(it.documentName === 'Token' ? it.actor : it).sheet"
        sheet_id = self.eval(f"(await {sheet}.render({{ force: true }})).id", it=document)
        return self.page.locator(f"[id='{sheet_id}']")

    def target(self, *tokens):
        self.eval("canvas.tokens.setTargets(ids)", ids=[token.id for token in tokens])

    def set_theme(self, theme):
        self.run(
            "for (const t of ['light', 'dark']) document.body.classList.toggle(`theme-${t}`, t === theme);",
            theme=theme,
        )

    def screenshot(self, name):
        """Saves NAME.png when pytest was given `--screenshots=DIR`."""
        if self._table.screenshots:
            self.page.screenshot(path=self._table.screenshots / f"{name}.png")


class Table:
    def __init__(self, seats, world, screenshots):
        self._seats, self.world, self.screenshots = seats, world, screenshots
        self._hub = Hub(world)
        self._taken = {}
        self.clients = []
        self._expected = [ALWAYS_EXPECTED]
        self._errors = []

    def join(self, user=None, *, server=None, settings=None, module=True, without=(), theme="dark"):
        """Opens a tab, as the GM unless `user` is given. Two tabs of one user share their client settings."""
        user = user or self.world.gm
        if user.id not in self._taken:
            self._taken[user.id] = self._seats.take()
        pairing = {"wildbond.address": server.address, "wildbond.code": server.code} if server else {}
        page = self._taken[user.id].tab(pairing | (settings or {}))
        query = {
            "target": self.world.target,
            "hub": self._hub.port,
            "user": user.id,
            "theme": theme,
            "without": without,
        }
        client = Client(self, page, user)
        self.clients.append(client)
        page.goto(f"{self._seats.site.url}/game?{urlencode(query, doseq=True)}{'' if module else '&bare'}")
        return client._started()

    def expect_error(self, pattern):
        """Lets errors that match this regular expression pass."""
        self._expected.append(pattern)

    def report(self, user, text):
        self._errors.append((user["name"], text))

    @property
    def errors(self):
        unexpected = (
            e for e in self._errors if not any(re.search(pattern, e[1]) for pattern in self._expected)
        )
        return [f"{name}: {text}" for name, text in unexpected]

    def close(self):
        """Gives the errors that came before the pages began to close."""
        for client in self.clients:
            client.detach()
        for seat in self._taken.values():
            self._seats.give_back(seat)
        self._hub.close()
        return self.errors
