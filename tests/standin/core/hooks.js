/** Hooks run at once and are never awaited. One that throws is logged, and the rest still run. */
import { strict } from "./strict.js";

const events = {};
let lastId = 0;

function run(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    return Hooks.onError(`the hook ${entry.hook}`, error);
  }
}

export const Hooks = strict("Hooks", {
  events,
  on(hook, fn, { once = false } = {}) {
    (events[hook] ??= []).push({ hook, fn, once, id: ++lastId });
    return lastId;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, which) {
    events[hook] = (events[hook] ?? []).filter(({ id, fn }) => id !== which && fn !== which);
  },
  call: (hook, ...args) => [...(events[hook] ?? [])].every((entry) => run(entry, args) !== false),
  callAll(hook, ...args) {
    for (const entry of [...(events[hook] ?? [])]) run(entry, args);
    return true;
  },
  onError(where, cause) {
    console.error(`Error in ${where}: ${cause?.stack ?? cause}`);
    Hooks.callAll("error", where, new Error(`Error in ${where}. ${cause?.message}`, { cause }), {});
  },
});

/** Runs a cancellable dnd5e hook and its V2 twin. */
export const callTwins = (hook, ...args) => Hooks.call(hook, ...args) && Hooks.call(`${hook}V2`, ...args);

export function callAllTwins(hook, ...args) {
  Hooks.callAll(hook, ...args);
  Hooks.callAll(`${hook}V2`, ...args);
}
