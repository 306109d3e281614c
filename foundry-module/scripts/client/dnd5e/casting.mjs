/** Casting a summon from the sheet: the player points at a place, and the server does the rest. */

import { Refusal, logError } from "../../core/module.mjs";
import { findActor, tokensOf } from "../../foundry/documents.mjs";
import { entryOf } from "../../foundry/ledger.mjs";
import { warnOf } from "../../foundry/text.mjs";
import { submit } from "../intents.mjs";
import { pickPlace } from "../pick-place.mjs";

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
