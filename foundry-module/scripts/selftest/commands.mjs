/** The server's commands and rolls, run by the module's own code and read back. No server is needed. */

/** @import {Check, Stage} from "./check.mjs" */
import { attacksOf, concentrationSpells, findToken } from "../client/index.mjs";
import { writtenItemsOf } from "../dnd5e/activities.mjs";
import { effectsOf } from "../dnd5e/effects.mjs";
import { vitalsOf } from "../dnd5e/hit-points.mjs";
import { armorOf } from "../dnd5e/readers.mjs";
import { as5e } from "../dnd5e/system.mjs";
import { needActor } from "../foundry/documents.mjs";
import { placeOf } from "../foundry/places.mjs";
import { DEFAULTS } from "../generated/vocabulary.mjs";
import { answerOnCard, keepRolls } from "../leader/cards.mjs";
import { runCommand } from "../leader/commands/commands.mjs";
import { rollUnasked } from "../leader/rolls.mjs";
import { demand, needAutomaticDice } from "./check.mjs";
import { makeMessage } from "./core-hooks.mjs";
import { BITE, SPELL, slotsOf } from "./dnd5e/creatures.mjs";
import { SPACE, scratchId } from "./scratch.mjs";

/**
 * @param {string} type
 * @param {Changes} command
 * @returns {Promise<any>}
 */
function run(type, command) {
  return runCommand(scratchId(), /** @type {any} */ ({ type, ...command }));
}

/**
 * @param {string} type
 * @param {Changes} question
 * @returns {Promise<any>}
 */
function roll(type, question) {
  needAutomaticDice();
  const body = /** @type {any} */ ({ type, ...question });
  return rollUnasked({ type: "request", id: scratchId(), ruling: scratchId(), body }, body);
}

/**
 * @param {string} type
 * @param {Changes} question
 */
async function rollD20(type, question) {
  const { face, total } = await roll(type, question);
  return { d20: face >= 1 && face <= 20, total: Number.isInteger(total) };
}

/** @type {Record<string, (stage: Stage) => Promise<Changes>>}  Each gives facts that must hold. */
const TRIALS = {
  async "damage, heal"({ foe }) {
    const [actor, { hp }] = [foe.uuid, vitalsOf(foe)];
    const dealt = await run("damage", { actor, parts: [{ amount: 7, type: "fire", properties: [] }] });
    await run("heal", { actor, amount: 2, temporary: false });
    await run("heal", { actor, amount: 3, temporary: true });
    return { amount: dealt.amount === 7, hp: vitalsOf(foe).hp === hp - 5, temp: vitalsOf(foe).temp === 3 };
  },
  async "set-status"({ foe }) {
    await run("set-status", { actor: foe.uuid, status: "prone", active: true });
    const on = foe.statuses.has("prone");
    await run("set-status", { actor: foe.uuid, status: "prone", active: false });
    return { statuses: on && !foe.statuses.has("prone") };
  },
  async "add-effect (armor)"({ hero }) {
    const ac = Number(armorOf(hero));
    await run("add-effect", { actor: hero.uuid, effect: { id: scratchId(), kind: "armor", amount: 2 } });
    return { "ac.bonus": armorOf(hero) === ac + 2 };
  },
  async "add-effect (condition)"({ hero }) {
    const effect = {
      id: scratchId(),
      kind: "imposed",
      name: hero.name,
      item: null,
      conditions: ["frightened"],
    };
    await run("add-effect", { actor: hero.uuid, effect });
    const statuses = hero.statuses.has("frightened");
    await run("remove-effect", { actor: hero.uuid, effect: effect.id });
    return { statuses, removed: !hero.statuses.has("frightened") };
  },
  async "add-effect (concentration), remove-effect"({ hero }) {
    const id = scratchId();
    await run("add-effect", { actor: hero.uuid, effect: { id, kind: "concentration", item: SPELL } });
    const held = effectsOf(hero).find((effect) => effect.id === id);
    await run("remove-effect", { actor: hero.uuid, effect: id });
    return { concentrating: held?.kind === "concentration", item: held?.item === SPELL };
  },
  async "consume, refund"({ hero }) {
    const slots = slotsOf(hero);
    const { receipt } = await run("consume", { actor: hero.uuid, item: SPELL, usage: "" });
    const consume = slotsOf(hero) === slots - 1;
    await run("refund", { actor: hero.uuid, receipt });
    return { consume, refund: slotsOf(hero) === slots };
  },
  async "tame, set-ferocity, release"({ hero, beast, beastToken }) {
    await run("tame", { design: { companion: beast.uuid, caregiver: hero.uuid }, disposition: 1 });
    await run("set-ferocity", { actor: beast.uuid, value: 4 });
    const bar = beastToken.getBarAttribute("bar2");
    await run("release", { actor: beast.uuid });
    return { bar2: bar?.value === 4, release: !beastToken.getBarAttribute("bar2") };
  },
  async grow({ beast }) {
    const [actor, before] = [beast.uuid, armorOf(beast)];
    await run("grow", { actor, numbers: { proficiency: 5, max_hp: 77, ac: 19 } });
    const { prof, hp } = as5e(beast).system.attributes ?? {};
    const grown = { prof: prof === 5, "hp.max": hp?.max === 77 };
    const ac = armorOf(beast) === 19;
    await run("grow", { actor, numbers: null });
    return { ...grown, ac, removed: armorOf(beast) === before };
  },
  async "write-spell, erase-spell"({ hero }) {
    const ids = { id: scratchId(), caster: hero.uuid, spell: scratchId() };
    const design = { ...DEFAULTS.SummonDesign, ...ids, name: hero.name };
    const isListed = () => concentrationSpells(hero).some(({ id }) => id === design.spell);
    await run("write-spell", { design, activation: "bonus", template: `Actor.${scratchId()}`, does: [] });
    const written = isListed();
    await run("erase-spell", { design });
    return { written, erased: !isListed() };
  },
  async build({ hero }) {
    const companion = `Actor.${scratchId()}`;
    const abilities = [{ ...DEFAULTS.Ability, id: scratchId(), kind: "attack", formula: "1d4" }];
    const design = { ...DEFAULTS.CommandedDesign, companion, handler: hero.uuid, name: hero.name, abilities };
    const speeds = { walk: 30, fly: 20, swim: 0, climb: 0 };
    const sheet = { scores: [8, 9, 10, 11, 12, 13], max_hp: 9, ac: 14, speeds };
    await run("build", { design, sheet, hp: 9, disposition: 1 });
    const built = needActor(companion);
    return { ac: armorOf(built) === sheet.ac, attack: attacksOf(built)[0]?.melee };
  },
  async "build (item), set-uses"({ hero }) {
    const [companion, id] = [`Actor.${scratchId()}`, scratchId()];
    const copy = { ...DEFAULTS.Ability, id: scratchId(), kind: "item", item: `${hero.uuid}.Item.${SPELL}` };
    const abilities = [copy, { ...DEFAULTS.Ability, id, kind: "heal", formula: "1d4", uses: 2, recharge: 5 }];
    const design = { ...DEFAULTS.CommandedDesign, companion, handler: hero.uuid, name: hero.name, abilities };
    const sheet = {
      scores: [8, 9, 10, 11, 12, 13],
      max_hp: 9,
      ac: 14,
      speeds: { walk: 30, fly: 0, swim: 0, climb: 0 },
    };
    await run("build", { design, sheet, hp: 9, disposition: 1 });
    await run("set-uses", { actor: companion, uses: id, spent: 1 });
    const written = writtenItemsOf(needActor(companion));
    const [spell, heal] = abilities.map((ability) => written.find((item) => item.id === ability.id));
    return {
      duration: spell?.activities?.[0].rounds === 10,
      healing: heal?.activities?.[0].rolls === "healing",
      uses: heal?.uses?.spent === 1 && heal.uses.recharge === 5,
    };
  },
  async move({ beastToken }) {
    const start = placeOf(beastToken);
    const waypoints = [1, 2].map((spaces) => ({ ...start, x: start.x - SPACE, y: start.y + spaces * SPACE }));
    await run("move", { legs: [{ token: beastToken.uuid, start, waypoints }], action: "walk" });
    const { x, y } = placeOf(beastToken);
    return {
      x: x === waypoints[1].x,
      y: y === waypoints[1].y,
      "movement.user": beastToken.movement.user === game.user,
    };
  },
  async "place-token, remove-token"({ scene, hero, heroToken, foeToken }) {
    const [token, place] = [`${scene.uuid}.Token.${scratchId()}`, { ...placeOf(heroToken), y: SPACE }];
    const who = { actor: `Actor.${foeToken.actorId}`, character: hero.uuid, name: hero.name };
    await run("place-token", { token, ...who, place, disposition: 1, linked: false });
    const y = findToken(token)?._source.y === place.y;
    await run("remove-token", { token });
    return { y, removed: !findToken(token) };
  },
  async "roll-dice"() {
    needAutomaticDice();
    const message = await makeMessage();
    const request = /** @type {Wire.Request} */ ({ id: scratchId(), ruling: message.id });
    const rolls = [await new Roll("1d4").evaluate()];
    await keepRolls(request, { rolls, answer: { type: "rolled", total: 1 }, user: game.user });
    return { rolls: message.rolls[0]?.dice[0].faces === 4, flags: answerOnCard(request) };
  },
  "roll-check": ({ hero }) =>
    rollD20("roll-check", { actor: hero.uuid, prompt: {}, skill: "nat", abilities: ["wis"], dc: 10 }),
  "roll-save": ({ hero }) => rollD20("roll-save", { actor: hero.uuid, prompt: {}, ability: "dex", dc: 10 }),
  "roll-save (concentration)": ({ hero }) =>
    rollD20("roll-save", { actor: hero.uuid, prompt: {}, ability: "concentration", dc: 10 }),
  async "set-vitals, roll-death-save"({ hero }) {
    const dying = { hp: 0, temp: 0, successes: 1, failures: 1 };
    await run("set-vitals", { actor: hero.uuid, vitals: dying });
    const rolled = await rollD20("roll-death-save", { actor: hero.uuid, prompt: {} });
    return { ...rolled, death: JSON.stringify(vitalsOf(hero)) === JSON.stringify(dying) };
  },
  "roll-attack": ({ beast, foe }) =>
    rollD20("roll-attack", { actor: beast.uuid, activity: BITE, target: foe.uuid }),
  async "roll-damage"({ beast }) {
    const { parts } = await roll("roll-damage", { actor: beast.uuid, activity: BITE, critical: false });
    return { total: parts[0]?.amount > 0, type: parts[0]?.type === "piercing" };
  },
};

/** @type {Check[]} */
export const COMMAND_CHECKS = Object.entries(TRIALS).map(([name, trial]) => ({
  name,
  run: async (stage) => demand(await trial(stage)),
}));
