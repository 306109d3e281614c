/** dnd5e 6 marks anyone in mid-air who cannot fly as Falling. A rider is immune while the ride lasts. */

import { embed, remove } from "../foundry/documents.mjs";
import { say } from "../foundry/text.mjs";
import { isVersion6 } from "./system.mjs";

const EFFECT_ID = "wildbondRiding00";

/**
 * @param {Actor} actor
 * @param {string | undefined} mount  Its name, or undefined for an actor who is not riding.
 */
export async function setRiding(actor, mount) {
  if (mount === undefined) return remove(actor.effects.get(EFFECT_ID));
  if (!isVersion6() || actor.effects.has(EFFECT_ID)) return;
  await embed(actor, "ActiveEffect", {
    _id: EFFECT_ID,
    name: say("Item.Riding", { name: mount }),
    img: "icons/svg/wing.svg",
    system: { changes: [{ key: "system.traits.ci.value", type: "add", value: "falling" }] },
  });
}
