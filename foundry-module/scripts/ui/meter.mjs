/** Ferocity as a bar with the threshold marked, and hit points as its like. */

import { houseRules, say } from "../client/index.mjs";
import { h, icon } from "./dom.mjs";

/** The bar runs on past the threshold, so that the mark stands inside it. */
const SCALE = 1.25;

/**
 * @param {number} value
 * @param {object} [options]
 * @param {number} [options.threshold]  A card gives the one of its own day.
 * @param {number} [options.before]  What was gained since then is hatched.
 * @param {string} [options.name]  The companion's.
 * @param {HTMLElement | null} [options.field]  Stands in place of the number. Null leaves the number out.
 */
export function ferocityMeter(value, { threshold = houseRules().threshold, before, name, field } = {}) {
  const full = Math.max(1, threshold * SCALE, value);
  const shares = { value, threshold, before: Math.min(before ?? value, value) };
  const style = Object.entries(shares).map(([key, share]) => `--${key}: ${(100 * share) / full}%`);
  const state = value >= threshold ? "edge" : "calm";
  const words = say(`UI.Meter.${state}`, { value, threshold });
  const bar = h("span.wildbond-track", {
    role: "meter",
    style: style.join("; "),
    "aria-label": name ? say("UI.Meter.of", { name }) : say("UI.Meter.name"),
    "aria-valuemin": 0,
    "aria-valuemax": Math.ceil(full),
    "aria-valuenow": value,
    "aria-valuetext": words,
    "data-tooltip-text": `${say("UI.Meter.name")} ${words}`,
  });
  return h(
    "span.wildbond-meter",
    { "data-state": state },
    icon(state === "edge" ? "triangle-exclamation" : "fire"),
    bar,
    field === undefined ? h("strong", { "aria-hidden": "true" }, String(value)) : field,
    field !== null && h("small", { "aria-hidden": "true" }, `/${threshold}`),
  );
}

/**
 * @param {[number, number]} hitPoints  Those left, and the maximum.
 * @param {string} name
 */
export function hitPointMeter([value, max], name) {
  const bar = h("span.wildbond-track", {
    role: "meter",
    style: `--value: ${(100 * value) / Math.max(1, max, value)}%`,
    "aria-label": say("UI.Creature.hitPoints", { name }),
    "aria-valuemin": 0,
    "aria-valuemax": Math.max(max, value),
    "aria-valuenow": value,
  });
  return h(
    "span.wildbond-meter",
    { "data-state": "health" },
    icon("heart"),
    bar,
    h("strong", { "aria-hidden": "true" }, String(value)),
    h("small", { "aria-hidden": "true" }, `/${max}`),
  );
}
