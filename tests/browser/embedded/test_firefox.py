"""One fight in Firefox, which Playwright can drive only in a build of its own."""

import os
import shutil
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.embedded.hosting import PATIENCE_MS
from tests.browser.harness.hub import Hub


@pytest.fixture
def firefox(monkeypatch):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs Firefox and geckodriver")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as opened:
        opened.set_window_size(1280, 900)
        yield opened


@pytest.fixture
def hub(world):
    running = Hub(world)
    yield running
    running.close()


def test_a_new_gm_binds_a_wolf_sees_it_rampage_reloads_and_undoes_it(
    firefox, seats, hub, world, camp, request
):
    patient = WebDriverWait(firefox, PATIENCE_MS / 1000, 0.1, [StaleElementReferenceException])

    def find(path):
        def shown(_):
            return [
                it for it in firefox.find_elements(By.XPATH, path) if it.is_displayed() and it.is_enabled()
            ]

        return patient.until(shown, f"Nothing shows at {path}")[-1]

    def press(label, within=""):
        patient.until(lambda _: find(f"{within}//button[normalize-space() = '{label}']").click() or True)

    def card(words):
        path = f"//*[contains(@class, 'wildbond-card')][contains(., '{words}')]"
        patient.until(lambda _: firefox.find_elements(By.XPATH, path), f"No card says {words}")
        return path

    def wait_for_hp(value):
        read = f"return fromUuidSync('{camp.mira.uuid}').system.attributes.hp.value"
        patient.until(lambda _: firefox.execute_script(read) == value)

    query = {"target": world.target, "hub": hub.port, "user": world.gm.id, "theme": "dark"}
    firefox.get(f"{seats.site.url}/game?{urlencode(query)}")
    find("//*[@id = 'wildbond-setup']//*[normalize-space() = 'Wildbond is running']")
    Select(find("//select[@name = 'beast']")).select_by_visible_text("Fang")
    press("Bind it to a caregiver…")
    Select(find("//select[@name = 'caregiver']")).select_by_visible_text("Mira")
    press("Save")
    find("//p[contains(., 'Bound: Fang.')]")
    find("//*[@id = 'wildbond-setup']//*[@data-action = 'close']").click()

    world.dice(d4=[4, 4, 4], d20=[2, 15], d6=1)
    press("Begin Combat")
    for gain in ("0 → 4", "4 → 8"):
        card(f"Ferocity {gain}")
        find("//button[@data-action = 'nextRound']").click()
    rampage = card("The rampage is over")
    wait_for_hp(44 - (1 + 3) - 12 // 2)
    if folder := request.config.getoption("--screenshots"):
        firefox.save_screenshot(folder / "browser-firefox.png")

    firefox.refresh()
    find("//button[normalize-space() = 'Wildbond is running']")
    press("Undo", rampage)
    wait_for_hp(44)
    assert firefox.execute_script("return ui.notifications.history.length") == 0
