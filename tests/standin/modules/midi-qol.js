/** The little of midi-qol that meets Wildbond. It loads first, as it does in Foundry. */
import { Activity, activityClasses } from "../dnd5e/activity.js";

const settings = { doConcentrationCheck: "chat", ...game.modules.get("midi-qol").settings };
globalThis.MidiQOL = { configSettings: () => settings };

/** Some releases roll no attack outside a workflow of their own. */
activityClasses.attack = class extends Activity {
  async rollAttack(config = {}, ...rest) {
    return config.workflow ? super.rollAttack(config, ...rest) : [];
  }
};

Hooks.on("dnd5e.rollConcentration", (rolls, { subject }) => {
  if (rolls.some((roll) => roll.isFailure)) Promise.resolve().then(() => subject.endConcentration());
});

/** Set to "item", it rolls the save itself, unless an earlier hook has turned the check off. */
function rollOwnSave(actor, changes, options) {
  const lost = actor.system.attributes.hp.value - changes.system?.attributes?.hp?.value;
  const wanted = settings.doConcentrationCheck === "item" && options.dnd5e?.concentrationCheck !== false;
  if (!wanted || !(lost > 0) || !actor.concentration.effects.size) return;
  actor.rollConcentration({ target: actor.getConcentrationDC(lost) }, { configure: false });
}

Hooks.once("ready", () => Hooks.on("preUpdateActor", rollOwnSave));
