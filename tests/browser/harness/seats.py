"""Browser profiles that tests take turns to use, since a warm tab loads far faster than a new one."""

VIEWPORT = {"width": 1280, "height": 800}
PRESET = "(given) => { for (const key in given) localStorage[key] ??= JSON.stringify(given[key]); }"
FORGET = """async () => {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
}"""


class Seat:
    """One person's browser. Its tabs share their client settings."""

    def __init__(self, context, site):
        self.context = context
        self._empty_page = f"{site.origin}/standin/empty.html"
        self._idle = None

    def tab(self, settings):
        page, self._idle = self._idle, None
        if page is None:
            page = self.context.new_page()
            page.goto(self._empty_page)
        page.evaluate(PRESET, settings)
        return page

    def vacate(self):
        """Leaves one empty tab, and nothing stored."""
        self._idle, *others = self.context.pages or [self.context.new_page()]
        for page in others:
            page.close()
        self._idle.goto(self._empty_page)
        self._idle.evaluate(FORGET)
        if self._idle.viewport_size != VIEWPORT:
            self._idle.set_viewport_size(VIEWPORT)


class Seats:
    def __init__(self, browser, site):
        self._browser, self.site = browser, site
        self._free = []

    def take(self):
        return self._free.pop() if self._free else Seat(self.new_context(), self.site)

    def new_context(self):
        return self._browser.new_context(viewport=VIEWPORT)

    def give_back(self, seat):
        seat.vacate()
        self._free.append(seat)
