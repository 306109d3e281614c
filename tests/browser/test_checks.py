"""The list of checks, run against the stand-in."""

import re
from pathlib import Path

import pytest

from tests.browser.checking import CHECKS, RUN, ended, outcomes, run_checks, snapshot, start_own_fight
from tests.browser.harness.permissions import GAMEMASTER
from tests.browser.playing import wait_for_rulings
from tests.browser.screens import set_house_rules, sit_down_alone, submit
from tests.browser.scripted import CLIENT, every_target
from wildbond_protocol.designs import Automation

SCRIPTS = Path(__file__).parents[2] / "foundry-module" / "scripts"
WHOLE_FIGHT = ["passed"] * 7
SILENCE = """
    for (const method of ["call", "callAll"]) {
      const fire = Hooks[method];
      Hooks[method] = (name, ...args) => name === hook || fire(name, ...args);
    }
"""
DROP_SPELL_DC = """
    const prepare = Actor.prototype.prepareData;
    Actor.prototype.prepareData = function () {
      prepare.call(this);
      this.system.attributes.spell.dc = undefined;
    };
"""
NOTE_WHAT_SHOWS = """
    globalThis.shown = [];
    const isNews = (node) => node.matches?.(".chat-message, .application, .notification");
    new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]).filter(isNews);
      shown.push(...added.filter((node) => node.checkVisibility()).map((node) => node.textContent));
    }).observe(document.body, { childList: true, subtree: true });
"""
STALL_THE_RAMPAGE = """
    const move = TokenDocument.prototype.move;
    TokenDocument.prototype.move = function (...args) {
      globalThis.stuck = Boolean(this.actor.flags.wildbond?.ferocity);
      return stuck ? new Promise(() => {}) : move.apply(this, args);
    };
"""
OWN_VIEW = "[canvas.scene.id, game.combat.id, [...game.user.targets].map(({ id }) => id)]"


@every_target
def test_every_check_passes_in_mid_fight_and_leaves_the_table_as_it_was(table, world, camp, server):
    gm, ana = sit_down_alone(table, server), table.join(camp.ana)
    start_own_fight(gm, camp)
    gm.target(camp.mira_token)
    ana.run(NOTE_WHAT_SHOWS)
    before, view = snapshot(world), gm.eval(OWN_VIEW)

    sections = run_checks(gm)

    assert [ended(sections, outcome) for outcome in ("failed", "warning", "skipped")] == [{}, {}, {}]
    assert outcomes(sections["fight"]) == WHOLE_FIGHT
    assert "failed" not in outcomes(sections["overheard"])
    assert snapshot(world) == before
    assert gm.eval(OWN_VIEW) == view
    assert gm.notifications() == []
    assert ana.eval("shown") == []


def test_the_list_names_every_hook_that_the_module_subscribes_to(table, camp):
    gm = table.join()
    gm.wait(f"{CLIENT}.status().cause")  # The leader's code has loaded.
    listed = f"(await import('{CHECKS}/list.mjs')).checkList().flatMap(({{ checks }}) => checks)"
    named = set(gm.eval(f"{listed}.map(({{ name }}) => name)"))
    # The page knows the names that are put together in loops, and the source those that are held briefly.
    source = "\n".join(path.read_text("utf-8") for path in SCRIPTS.rglob("*.mjs"))
    written = set(re.findall(r"""Hooks\.(?:on|once)\(\s*["']([^"']+)""", source))
    subscribed = written | set(gm.eval("Object.keys(Hooks.events)"))
    assert {"deleteRegionBehavior", "dnd5e.activityConsumption"} <= subscribed
    assert subscribed - named == set()


@every_target
def test_a_method_a_data_path_and_a_hook_that_are_taken_away_are_each_named(table, world, camp, server):
    gm = sit_down_alone(table, server)
    gm.run("standin.takeAway('TokenDocument.prototype.stopMovement');")
    gm.run(DROP_SPELL_DC)
    gm.run(SILENCE, hook="dnd5e.rollHitDie")
    assert ended(run_checks(gm), "failed") == {
        "Token#stopMovement": "It is missing.",
        "Actor#system.attributes.spell.dc": "It is missing.",
        "dnd5e.rollHitDie": "This hook did not fire.",
    }


def test_a_hook_that_has_lost_an_argument_or_cannot_cancel_is_named(table, camp):
    gm = table.join()
    gm.run("""
        const call = Hooks.call;
        Hooks.call = (name, ...args) => {
          if (name === "dnd5e.preApplyDamage") args[1] = String(args[1]);
          return call(name, ...args) || name === "preUpdateItem";
        };
    """)
    failed = ended(run_checks(gm), "failed")
    assert failed["dnd5e.preApplyDamage"] == "This hook fired, but these were not as expected: amount."
    assert failed["preUpdateItem"] == "Not as expected: return false."


def test_a_fight_that_breaks_in_the_middle_says_where_and_is_still_removed(table, world, camp, server):
    gm = sit_down_alone(table, server)
    gm.run("standin.takeAway('Actor.prototype.applyDamage');")
    table.expect_error("applyDamage is not a function")
    world.dice(d20=[10] * 30)
    before = snapshot(world)
    sections = run_checks(gm)
    assert outcomes(sections["fight"]) == ["passed"] * 2 + ["failed"] + ["skipped"] * 4
    assert "applyDamage" in sections["fight"][2]["detail"]
    assert "Actor#applyDamage" in ended(sections, "failed")
    assert snapshot(world) == before


def test_without_a_server_the_link_fails_with_its_cure_and_the_fight_is_skipped(table, world, server):
    server.stop()
    gm = table.join(server=server)
    before = snapshot(world)
    sections = run_checks(gm)
    (cure,) = ended(sections, "failed").values()
    assert 'Start it with "wildbond serve"' in cure
    assert outcomes(sections["fight"]) == ["skipped"] * 7
    # This world has no scene, and Foundry would activate the first that is made.
    assert gm.eval("canvas.scene") is None
    assert snapshot(world) == before


def test_a_paused_wildbond_stays_paused_and_the_fight_is_skipped(table, world, camp, server):
    gm = sit_down_alone(table, server)
    submit(gm, {"type": "pause", "paused": True})
    gm.wait(f"{CLIENT}.panelView().paused && game.messages.size")
    before = snapshot(world)
    sections = run_checks(gm)
    assert outcomes(sections["fight"]) == ["skipped"] * 7
    assert sections["fight"][0]["detail"].startswith("Wildbond is paused.")
    assert snapshot(world) == before


def every_ruling(mode):
    return {"automation": dict.fromkeys(Automation.__struct_fields__, mode)}


@pytest.mark.parametrize(
    ("face", "rules", "expected"),
    [
        (1, {"threshold": 0, "hearing": 0, "dash_at_nearest": True, "summons_unharmed": True}, WHOLE_FIGHT),
        (20, {"threshold": 1, **every_ruling("ask")}, WHOLE_FIGHT),
        (10, every_ruling("off"), ["passed", "skipped", *["passed"] * 4, "skipped"]),
    ],
)
def test_the_fight_works_whatever_the_dice_and_house_rules(table, world, camp, server, face, rules, expected):
    world.setting("core.gridDiagonals", 6)
    world.setting("dnd5e.rulesVersion", "legacy")
    world.paused = True
    gm = sit_down_alone(table, server)
    set_house_rules(gm, **rules)
    gm.wait("game.messages.size")
    wait_for_rulings(gm)
    world.dice(d20=[face] * 30)
    before = snapshot(world)
    sections = run_checks(gm)
    assert ended(sections, "failed") == {}
    assert outcomes(sections["fight"]) == expected
    assert snapshot(world) == before


def test_a_gm_whose_tab_does_not_lead_can_run_it(table, world, camp, server):
    second = world.user("Co-GM", role=GAMEMASTER)
    sit_down_alone(table, server)
    gm = table.join(second, server=server)
    gm.wait(f"{CLIENT}.status().live")
    before = snapshot(world)
    sections = run_checks(gm)
    assert ended(sections, "failed") == {}
    assert outcomes(sections["fight"]) == WHOLE_FIGHT
    assert snapshot(world) == before


@pytest.mark.parametrize("server_is_back", [True, False])
def test_what_an_interrupted_run_left_goes_by_itself(table, world, camp, server, server_is_back):
    gm = sit_down_alone(table, server)
    before = snapshot(world)
    gm.run(f"{STALL_THE_RAMPAGE} void {RUN};")
    gm.wait("globalThis.stuck")
    assert snapshot(world)["entries"]
    if not server_is_back:
        server.stop()
        gm.close()
        gm = table.join(server=server)
    else:
        gm.reload()
    gm.wait("ui.notifications.history.some(({ message }) => message.includes('an interrupted check'))")
    assert snapshot(world) == before


def test_a_second_tab_leaves_a_running_check_alone_and_the_next_run_removes_it(table, world, camp, server):
    gm = sit_down_alone(table, server)
    before = snapshot(world)
    gm.run(f"await (await import('{CHECKS}/scratch.mjs')).buildStage();")
    staged = snapshot(world)
    second = table.join(server=server)
    second.run(f"await (await import('{CHECKS}/clean-up.mjs')).cleanUpInterrupted();")
    assert snapshot(world) == staged
    assert outcomes(run_checks(gm)["leftovers"]) == ["passed"]
    assert snapshot(world) == before


@every_target
def test_pointing_is_tried(table, camp):
    gm = table.join()
    gm.run("canvas.tokens.follow = () => { throw new Error('No preview'); };")
    assert "No preview" in ended(run_checks(gm), "failed")["Pointing at a place on the map"]


def test_a_check_that_another_gm_is_running_is_left_alone(table, world, camp):
    second = world.user("Co-GM", role=GAMEMASTER)
    gm, other = table.join(), table.join(second)
    other.run(f"await (await import('{CHECKS}/scratch.mjs')).buildStage();")
    before = snapshot(world)
    (why,) = ended(run_checks(gm), "failed").values()
    assert why.startswith("Co-GM is running the check.")
    assert snapshot(world) == before


def test_settings_and_versions_that_matter_are_pointed_out(table, world, camp, server):
    world.setting("dnd5e.disableConcentration", True)
    gm = sit_down_alone(table, server)
    gm.run("""
        game.version = "15.400";
        game.settings.register("core", "diceConfiguration", { default: { d20: "manual" } });
        CONFIG.Dice.fulfillment = { methods: { manual: { interactive: true } } };
    """)
    sections = run_checks(gm)
    assert ended(sections, "failed") == {}
    assert set(ended(sections, "warning")) == {"Foundry's version", "dnd5e tracks concentration"}
    assert "dice configuration" in sections["fight"][0]["detail"]
    assert world.rolled == []


def test_beside_midi_qol_and_mcdm_it_warns_of_each_and_nothing_fails(table, world, camp, server):
    midi = {"id": "midi-qol", "title": "Midi QOL", "settings": {"doConcentrationCheck": "item"}}
    world.modules += [it | {"active": True} for it in (midi, {"id": "mcdm-beasts", "title": "Beasts"})]
    sections = run_checks(sit_down_alone(table, server))
    assert ended(sections, "failed") == {}
    saves, ferocity = ended(sections, "warning").values()
    assert "midi-qol" in saves
    assert "Beasts" in ferocity
