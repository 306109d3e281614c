/** A short fight through the real server. Each step ends the same way whatever the dice show. */

/** @import {Check, Stage} from "./check.mjs" */
import { cardOf, entryOf, ferocityOf, findToken, houseRules, panelView, say } from "../client/index.mjs";
import { status } from "../client/index.mjs";
import { isScratchMessage } from "../client/scratch-messages.mjs";
import { ordersFor } from "../client/state.mjs";
import { until } from "../core/waiting.mjs";
import { effectsOf } from "../dnd5e/effects.mjs";
import { vitalsOf } from "../dnd5e/hit-points.mjs";
import { remove } from "../foundry/documents.mjs";
import { placeOf } from "../foundry/places.mjs";
import { Verdict, demand, needAutomaticDice } from "./check.mjs";
import { BITE, slotsOf } from "./dnd5e/creatures.mjs";
import { order, ruling } from "./rulings.mjs";
import { FENCE, SPACE, goToTurn, scratchId } from "./scratch.mjs";

const FEROCITY = 6;
/** A d4, plus 1 for the foe behind the fence. */
const GREATEST_GAIN = 5;
/** Half of it is a DC that no d20 reaches. */
const HUGE_DAMAGE = 100;
const ORDERS_SECONDS = 10;

export function needRules() {
  if (!status().live) throw new Verdict("skipped", "Check.Why.noServer");
  if (panelView().paused) throw new Verdict("skipped", "Check.Why.paused");
  needAutomaticDice();
}

/** @param {keyof Wire.Automation} kind */
function isOff(kind) {
  return houseRules().automation[kind] === "off";
}

/**
 * Fails with the words for what should have happened.
 * @param {string} what
 * @param {unknown} happened
 */
function expect(what, happened) {
  demand({ [say(`Check.Expected.${what}`)]: happened });
}

/** @param {{uuid: string}} actor */
function about({ uuid }) {
  return (/** @type {Wire.Card} */ card) => card.actor === uuid;
}

/** @param {Stage} stage */
function standing({ beast, beastToken, foe }) {
  const { x, y } = placeOf(beastToken);
  return { x, y, ferocity: ferocityOf(beast), foeHp: vitalsOf(foe).hp };
}

/**
 * The beast is always calmed, so that a low threshold starts no rampage before the one that is forced.
 * @param {Stage} stage
 */
async function bind(stage) {
  const { beast, hero } = stage;
  await goToTurn(stage, 0);
  const pair = { companion: beast.uuid, caregiver: hero.uuid, attack: BITE };
  await order({ type: "propose", design: { type: "wild-design", ...pair, traits: { always_calmed: true } } });
  expect("bound", entryOf("wild-design", beast.uuid));
}

/** @param {Stage} stage */
async function gain(stage) {
  if (isOff("ferocity")) {
    await goToTurn(stage, 1);
    throw new Verdict("skipped", "Check.Why.switchedOff");
  }
  await ruling(() => goToTurn(stage, 1), about(stage.beast));
  const ferocity = ferocityOf(stage.beast);
  expect("gained", ferocity >= 1 && ferocity <= GREATEST_GAIN);
}

/**
 * A natural 1 misses, and is then overruled as a GM would.
 * @param {Stage} stage
 */
async function rampage(stage) {
  const companion = stage.beast.uuid;
  await order({ type: "override-ferocity", companion, value: FEROCITY });
  const before = standing(stage);
  const first = await order({ type: "force-rampage", companion });
  const hit = [...first.buttons, ...first.more].find(
    ({ intent }) => intent.type === "revise" && intent.step === "attack" && intent.action === "pass",
  );
  const latestFirst = hit ? [await order(hit.intent), first] : [first];
  const after = standing(stage);
  expect("wentRound", after.x >= FENCE.column * SPACE && after.y > before.y);
  expect("bit", before.foeHp - after.foeHp > FEROCITY / 2);
  expect("spent", after.ferocity === 0);
  return { latestFirst, before };
}

/** @param {Stage} stage */
async function cast({ hero }) {
  const [id, slots] = [scratchId(), slotsOf(hero)];
  const names = { id, caster: hero.uuid, spell: scratchId(), name: say("Check.Scratch.summon") };
  await order({ type: "propose", design: { type: "summon-design", ...names } });
  await order({ type: "cast", summon: id });
  const active = entryOf("active-summon", id);
  expect("appeared", findToken(active?.token));
  expect("paid", slotsOf(hero) === slots - 1 && effectsOf(hero).some((it) => it.kind === "concentration"));
  return active;
}

/**
 * Where the house rules turn the automatic save off, the concentration is ended by hand.
 * @param {Stage} stage
 * @param {Wire.ActiveSummon | undefined} active
 */
async function lose({ hero }, active) {
  const byHand = isOff("concentration");
  await until(ORDERS_SECONDS, () => byHand || ordersFor(hero.uuid)?.own_saves);
  const end = () => remove(hero.effects.get(active?.concentration));
  const known = new Set(game.messages);
  await ruling(byHand ? end : () => hero.applyDamage(HUGE_DAMAGE), about(hero));
  expect("vanished", !findToken(active?.token) && !effectsOf(hero).length);
  const news = game.messages.filter((message) => !known.has(message) && isScratchMessage(message));
  expect("askedOnce", byHand || news.every(cardOf));
}

/** @param {Stage} stage */
async function endCombat({ combat, beast }) {
  if (isOff("combat_end")) throw new Verdict("skipped", "Check.Why.switchedOff");
  const { hp } = vitalsOf(beast);
  await ruling(() => remove(combat), about(beast));
  expect("healed", vitalsOf(beast).hp === hp + FEROCITY && ferocityOf(beast) === 0);
}

/** @returns {Check[]} */
export function fightChecks() {
  /** @type {Awaited<ReturnType<typeof rampage>>} */
  let rampaged;
  /** @type {Wire.ActiveSummon | undefined} */
  let active;
  /** @type {Record<string, Check["run"]>} */
  const steps = {
    bind,
    gain,
    rampage: async (stage) => void (rampaged = await rampage(stage)),
    async undo(stage) {
      for (const { id } of rampaged.latestFirst) await order({ type: "undo", ruling: id });
      expect("undone", JSON.stringify(standing(stage)) === JSON.stringify(rampaged.before));
    },
    cast: async (stage) => void (active = await cast(stage)),
    lose: (stage) => lose(stage, active),
    end: endCombat,
  };
  return Object.entries(steps).map(([step, run]) => ({ name: say(`Check.Fight.${step}`), run }));
}
