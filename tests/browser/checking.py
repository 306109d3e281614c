"""What the tests of "Check my setup" share."""

import copy
import json

from tests.browser.playing import wait_for_rulings
from tests.browser.screens import CLIENT, begin_combat, bind_fang

CHECKS = "/modules/wildbond/scripts/selftest"
RUN = f"(await import('{CHECKS}/run.mjs')).runChecks(() => {{}})"
LEDGER = "wildbond.ledger"


def run_checks(gm):
    """Each section's results, by its id."""
    return {section["id"]: section["results"] for section in gm.eval(RUN)["sections"]}


def ended(sections, outcome, but="overheard"):
    """The detail of each check that ended so, by its name."""
    results = [result for name, section in sections.items() if name != but for result in section]
    return {result["name"]: result["detail"] for result in results if result["outcome"] == outcome}


def outcomes(section):
    return [result["outcome"] for result in section]


def snapshot(world):
    """Every document. Of the ledger, only its entries count: it also notes which write was the last."""
    with world.lock:
        documents = copy.deepcopy(world.documents)
    ledgers = [json.loads(json.loads(it["value"])) for it in documents["Setting"] if it["key"] == LEDGER]
    documents["Setting"] = [setting for setting in documents["Setting"] if setting["key"] != LEDGER]
    return documents | {"entries": ledgers[0]["entries"] if ledgers else {}}


def start_own_fight(gm, camp):
    """The table's own combat is running, and Fang has had its turn."""
    bind_fang(gm, camp)
    begin_combat(gm, camp)
    gm.wait(f"{CLIENT}.ferocityOf(fang)", fang=camp.fang)
    wait_for_rulings(gm)
