/** Short and long rests, hit dice, and a group's rest. */
import { callTwins, Hooks } from "../core/hooks.js";
import { DialogV2 } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { hitDieFaces } from "./derive.js";
import { BasicRoll, rollMessage, withParts } from "./rolls.js";

const modern = () => game.settings.get("dnd5e", "rulesVersion") === "modern";

function recoverAll({ system, type, itemTypes }, result) {
  const { hp, hd } = system.attributes;
  let dice = Math.min(hd.max - hd.value, modern() ? hd.max : Math.max(1, Math.floor(hd.max / 2)));
  result.deltas.hitDice += dice;
  result.deltas.hitPoints += hp.max - hp.value;
  result.updateData["system.attributes.hp"] = { value: hp.max, temp: 0, tempmax: 0 };
  for (const [key, slot] of Object.entries(system.spells))
    result.updateData[`system.spells.${key}.value`] = slot.max;
  if (type === "npc") result.updateData["system.attributes.hd.spent"] = hd.spent - dice;
  for (const {
    id,
    system: { hd: own },
  } of itemTypes.class) {
    result.updateItems.push({ _id: id, "system.hd.spent": Math.max(0, own.spent - dice) });
    dice = Math.max(0, dice - own.spent);
  }
}

async function finishRest(actor, config, deltas) {
  const { type, newDay } = config;
  const result = {
    type,
    newDay,
    deltas,
    longRest: type === "long",
    updateData: {},
    updateItems: [],
    rolls: [],
  };
  if (result.longRest) recoverAll(actor, result);
  const recovers = ({ period }) =>
    period === "sr" || (result.longRest && ["lr", "day", "dawn"].includes(period));
  for (const item of actor.items.filter(({ system }) => system.uses?.recovery.some(recovers))) {
    result.updateItems.push({ _id: item.id, "system.uses.spent": 0 });
  }
  Object.assign(result, { dhp: deltas.hitPoints, dhd: deltas.hitDice });
  if (!Hooks.call("dnd5e.preRestCompleted", actor, result, config)) return result;
  await actor.update(result.updateData, { isRest: true });
  await actor.updateEmbeddedDocuments("Item", result.updateItems, { isRest: true });
  if (config.advanceTime && game.user.isGM) await game.time.advance(60 * config.duration);
  const speaker = ChatMessage.getSpeaker({ actor });
  if (config.chat) result.message = await ChatMessage.create({ content: `Takes a ${type} rest.`, speaker });
  Hooks.callAll("dnd5e.restCompleted", actor, result, config);
  return result;
}

/** Without `autoRest` a group only asks, and each member rests by itself. */
async function restGroup(group, config) {
  if (!config.autoRest)
    await ChatMessage.create({ type: "request", content: `A ${config.type} rest is called.` });
  const results = new Map();
  for (const { actor } of group.system.members) {
    const own = { ...config, dialog: false, advanceBastionTurn: false, advanceTime: false };
    results.set(actor, config.autoRest ? ((await actor.initiateRest(own)) ?? null) : null);
  }
  if (config.advanceTime && game.user.isGM) await game.time.advance(60 * config.duration);
  Hooks.callAll("dnd5e.groupRestCompleted", group, results);
}

/** A short rest's window rolls Hit Dice, and each is spent at once, even if the window is then closed. */
function confirmRest(actor, title, long) {
  const roll = el("button", { type: "button", onclick: () => actor.rollHitDie() }, "Roll a Hit Die");
  const render = (_event, { element }) => long || element.querySelector(".dialog-content").append(roll);
  const buttons = [{ action: "rest", label: "Rest", default: true }];
  return DialogV2.wait({ window: { title }, render, buttons });
}

export const restMethods = {
  shortRest(config = {}) {
    return this.initiateRest({ ...config, type: "short" });
  },
  longRest(config = {}) {
    return this.initiateRest({ ...config, type: "long" });
  },

  async initiateRest(given) {
    if (!game.user.isGM && !game.settings.get("dnd5e", "allowRests") && !given.request) {
      return void ui.notifications.warn("You may rest only when the GM calls for it.");
    }
    const [long, name] = [given.type === "long", `${given.type.capitalize()}Rest`];
    const config = {
      dialog: true,
      chat: true,
      duration: long ? 480 : 60,
      newDay: long,
      autoHD: false,
      ...given,
    };
    if (!Hooks.call(`dnd5e.pre${name}`, this, config)) return undefined;
    const before = this.system.attributes;
    if (config.dialog && !(await confirmRest(this, name, long))) return undefined;
    if (!Hooks.call(`dnd5e.${given.type}Rest`, this, config)) return undefined;
    if (this.type === "group") return restGroup(this, config);
    if (config.autoHD) await this.autoSpendHitDice({ threshold: config.autoHDThreshold });
    const { hp, hd } = this.system.attributes;
    return finishRest(this, config, {
      hitPoints: hp.value - before.hp.value,
      hitDice: hd.value - before.hd.value,
    });
  },

  async autoSpendHitDice({ threshold = 3 } = {}) {
    let rolled = 0;
    while (this.system.attributes.hp.damage >= threshold && (await this.rollHitDie())) rolled++;
    return rolled;
  },

  async rollHitDie(given = {}, dialog = {}, message = {}) {
    const { hp, hd } = this.system.attributes;
    if (!hd.value)
      return (this.type === "npc" && ui.notifications.error(`${this.name} has no hit dice left.`), null);
    const from = this.type === "npc" ? null : this.itemTypes.class.find((item) => item.system.hd.value);
    const faces = from ? hitDieFaces(from) : hd.denomination;
    const formula = `max(${Number(modern())}, 1d${faces} + @abilities.con.mod)`;
    const config = withParts({ ...given }, this, ["hitDie"], [formula], this.getRollData());
    const card = rollMessage(this, "Roll Hit Dice", { type: "hitDie" }, message);
    const rolls = await BasicRoll.build(config, { configure: false, ...dialog }, card);
    if (!rolls.length) return null;
    const updates = { actor: {}, class: from ? { "system.hd.spent": from.system.hd.spent + 1 } : {} };
    if (!from) updates.actor["system.attributes.hd.spent"] = hd.spent + 1;
    if (given.modifyHitPoints !== false) {
      updates.actor["system.attributes.hp.value"] = Math.min(hp.effectiveMax, hp.value + rolls[0].total);
    }
    if (!callTwins("dnd5e.rollHitDie", rolls, { subject: this, updates })) return rolls;
    await this.update(updates.actor);
    await from?.update(updates.class);
    return rolls;
  },
};
