/** Finds the roll that some damage came from, where dnd5e or midi-qol shows it. */

import { idOf } from "../../foundry/documents.mjs";

/** Long enough for a card's damage tray to reach all of a fireball's targets. */
const TRAY_MS = 5000;

/** @type {{message: string | undefined, at: number}} */
let tray = { message: undefined, at: 0 };

/** Before 5.3 a card's *Apply* does not say which card it is on, so we note the click. */
export function watchDamageTrays() {
  if (!foundry.utils.isNewerVersion("5.3.0", game.system.version)) return;
  /** @param {MouseEvent} event */
  const remember = ({ target }) => {
    const button = target instanceof Element ? target.closest("damage-application .apply-damage") : null;
    const message = button?.closest("[data-message-id]")?.getAttribute("data-message-id") ?? undefined;
    tray = { message, at: Date.now() };
  };
  document.addEventListener("click", remember, { capture: true });
}

/**
 * @param {Dnd.DamageOptions} options
 * @returns {Dnd.Message | undefined}
 */
function messageOf({ originatingMessage, origin, midi, ignore }) {
  // dnd5e sets `ignore` for a bare number, which no tray gives.
  const clicked = ignore !== true && Date.now() - tray.at < TRAY_MS ? tray.message : undefined;
  const id = midi?.itemCardUuid ? idOf(midi.itemCardUuid) : clicked;
  return originatingMessage ?? origin ?? /** @type {Dnd.Message | undefined} */ (game.messages.get(id ?? ""));
}

/**
 * @param {Dnd.DamageOptions} options
 * @returns {Pick<Send.Damaged, "critical" | "source" | "area">}
 */
export function sourceOf(options) {
  const message = messageOf(options);
  return {
    critical: Boolean(options.midi?.isCritical ?? message?.rolls?.[0]?.isCritical),
    source: message?.id ?? null,
    area: Boolean(message?.getAssociatedActivity?.()?.target?.template?.type),
  };
}
