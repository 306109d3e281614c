/** Casting a summon from the sheet: the player points at a place, and the server does the rest. */

import { findActor, tokensOf } from "../documents.mjs";
import { submit } from "../intents.mjs";
import { entryOf } from "../ledger.mjs";
import { Refusal, logError } from "../module.mjs";
import { pickPlace } from "../pick-place.mjs";
import { warnOf } from "../text.mjs";

/**
 * @param {Omit<Send.Cast, "type" | "place">} cast
 * @param {string} casterUuid
 */
export async function castSummon(cast, casterUuid) {
  const design = entryOf("summon-design", cast.summon);
  const caster = findActor(casterUuid);
  try {
    // With no token of the caster in view there is nowhere to point.
    const inView = caster && canvas.scene && tokensOf(caster, [canvas.scene]).length > 0;
    const place = inView
      ? await pickPlace({ actor: design?.actor, img: design?.img, near: casterUuid })
      : null;
    if (place || !inView) await submit({ type: "cast", ...cast, place });
  } catch (error) {
    if (error instanceof Refusal) warnOf(error);
    else logError(error);
  }
}
