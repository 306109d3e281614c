/** Opens the form for a design, old or new. */

import { attacksOf, entryOf, originalOf, uuidOf } from "../../client/index.mjs";
import { DEFAULTS } from "../../generated/vocabulary.mjs";
import { CommandedForm } from "./commanded.mjs";
import { SummonForm } from "./summon.mjs";
import { WildForm } from "./wild.mjs";

/** @param {Wire.Design} design */
export function editDesign(design) {
  if (design.type === "wild-design") return new WildForm(design).show();
  if (design.type === "summon-design") return new SummonForm(design).show();
  return new CommandedForm(design).show();
}

function newActorUuid() {
  return `Actor.${foundry.utils.randomID()}`;
}

/** @param {Actor} actor */
export function bindWild(actor) {
  const beast = originalOf(actor);
  const attacks = attacksOf(beast);
  return editDesign(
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
  return editDesign({ ...DEFAULTS.SummonDesign, id, spell, caster: uuidOf(caster), name: "" });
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
