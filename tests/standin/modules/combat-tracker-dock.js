/**
 * Carousel Combat Tracker: a strip of portraits over the map, which lets clicks through. Foundry's own
 * tracker still renders, but with this one in view the sidebar stays on the chat.
 */
import { Hooks } from "../core/hooks.js";
import { Panel } from "../ui/application.js";
import { button, el } from "../ui/dom.js";

class CombatDock extends Panel {
  static DEFAULT_OPTIONS = { id: "combat-dock", window: { frame: false } };
  combat = ui.combat.viewed;

  _onClickAction(_event, target) {
    this.combat[target.dataset.action]();
  }

  async _renderHTML() {
    const turns = [button("startCombat", "Start"), button("nextTurn", "Next")];
    const controls = el("div.buttons-container", {}, game.user.isGM && turns);
    return [el("div.combat-dock", {}, el("div", { id: "combatants" }), controls)];
  }

  async _onRender() {
    this.drawPortraits();
  }

  /** This wipes whatever was put in a portrait, and fires no hook. */
  drawPortraits() {
    const portrait = ({ id, name }) => el("div.combatant-portrait", { dataset: { combatantId: id } }, name);
    const visible = this.combat.turns.filter((combatant) => combatant.visible);
    this.element?.querySelector("#combatants").replaceChildren(...visible.map(portrait));
  }
}

let dock = null;
Hooks.on("renderCombatTracker", () => {
  ui.combat.element.style.display = "none";
  if (dock?.combat === ui.combat.viewed) return dock.drawPortraits();
  dock?.close();
  dock = ui.combat.viewed && new CombatDock();
  return dock?.render({ force: true });
});
