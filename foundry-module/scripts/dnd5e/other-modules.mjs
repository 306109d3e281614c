/** What the GM should know of other modules that do part of Wildbond's work. */

import { warnGmOnce } from "../foundry/text.mjs";

/** midi-qol's settings under which it leaves the save to dnd5e's prompt, which we can turn off. */
const MIDI_PROMPTS = ["none", "chat", "chatOnly"];

export function midiIsActive() {
  return Boolean(game.modules.get("midi-qol")?.active);
}

/** Also true where its setting cannot be read. */
export function midiRollsSaves() {
  const check = globalThis.MidiQOL?.configSettings?.().doConcentrationCheck;
  return midiIsActive() && !MIDI_PROMPTS.includes(check ?? "");
}

/** MCDM's active modules, as one text. They keep a Ferocity of their own, and may roll it unasked. */
export function mcdmTitles() {
  const theirs = game.modules.filter(({ id, active }) => active && /^mcdm-/i.test(id));
  return theirs.map(({ title }) => title).join(", ");
}

export function warnAboutMcdm() {
  const modules = mcdmTitles();
  if (modules) warnGmOnce("Warning.OtherFerocity", { modules });
}
