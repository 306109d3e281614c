/** Opens the form for a design, old or new. */

import { attacksOf, entryOf, originalOf, uuidOf } from "../../client/index.mjs";
import { keyOf, ownDrafts } from "../../foundry/own-drafts.mjs";
import { DEFAULTS } from "../../generated/vocabulary.mjs";
import { CommandedForm } from "./commanded.mjs";
import { withDefaults } from "./defaults.mjs";
import { SummonForm } from "./summon.mjs";
import { WildForm } from "./wild.mjs";

const STARTING_RANGE = 30;

/**
 * @param {Wire.Design} stored
 * @param {string[]} [notes]  How an imported creature differs from its file.
 */
export function editDesign(stored, notes = []) {
  const design = withDefaults(stored);
  if (design.type === "wild-design") return new WildForm(design, notes).show();
  if (design.type === "summon-design") return new SummonForm(design, notes).show();
  return new CommandedForm(design, notes).show();
}

/**
 * Goes on from the user's own draft of the design, if there is one, which a second draft would replace.
 * @param {Wire.Design} design
 */
export function editLatest(design) {
  return editDesign(ownDrafts().get(keyOf(design))?.design ?? design);
}

function newActorUuid() {
  return `Actor.${foundry.utils.randomID()}`;
}

/** @param {Actor} actor */
export function bindWild(actor) {
  const beast = originalOf(actor);
  const attacks = attacksOf(beast);
  return editLatest(
    entryOf("wild-design", beast.uuid) ?? {
      ...DEFAULTS.WildDesign,
      companion: beast.isToken ? newActorUuid() : beast.uuid,
      from_token: beast.token?.uuid ?? null,
      caregiver: uuidOf(game.user.character) ?? "",
      attack: (attacks.find(({ melee }) => melee) ?? attacks[0])?.id ?? null,
    },
  );
}

/** @param {Actor} caster */
export function newSummon(caster) {
  const [id, spell] = [foundry.utils.randomID(), foundry.utils.randomID()];
  return editDesign({
    ...DEFAULTS.SummonDesign,
    id,
    spell,
    caster: uuidOf(caster),
    name: "",
    range: STARTING_RANGE,
  });
}

/** @param {Actor} handler */
export function newCommanded(handler) {
  return editDesign({
    ...DEFAULTS.CommandedDesign,
    companion: newActorUuid(),
    handler: uuidOf(handler),
    name: "",
  });
}
