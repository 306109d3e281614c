/** What the GM should know of other modules that do part of Wildbond's work. */

import { warnGmOnce } from "../text.mjs";

/** midi-qol's settings under which it leaves the save to dnd5e's prompt, which we can turn off. */
const MIDI_PROMPTS = ["none", "chat", "chatOnly"];

export function midiIsActive() {
  return Boolean(game.modules.get("midi-qol")?.active);
}

export function warnAboutMidi() {
  if (!midiIsActive()) return;
  const check = globalThis.MidiQOL?.configSettings?.().doConcentrationCheck;
  if (!MIDI_PROMPTS.includes(check ?? "")) warnGmOnce("Warning.MidiSaves");
}

/** They keep a Ferocity of their own, and the paid ones may roll it unasked. */
export function warnAboutMcdm() {
  const theirs = game.modules.filter(({ id, active }) => active && /^mcdm-/i.test(id));
  const titles = theirs.map(({ title }) => title);
  if (titles.length) warnGmOnce("Warning.OtherFerocity", { modules: titles.join(", ") });
}
