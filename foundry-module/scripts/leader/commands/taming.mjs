/** Turns a stock beast into a wild companion, and back. */

import { FEROCITY_BAR, addFerocityBar, removeFerocity } from "../../dnd5e/ferocity.mjs";
import { deathSaveChanges, makesDeathSaves } from "../../dnd5e/hit-points.mjs";
import { warnAboutMcdm } from "../../dnd5e/other-modules.mjs";
import { confirmWrite, createActor, dropFlag, findActor, findToken } from "../../foundry/documents.mjs";
import { flagPath, need, needActor, pack, tokensOf, unpack, write } from "../../foundry/documents.mjs";
import { ownershipOf, setOwnership } from "../../foundry/ownership.mjs";
import { standingToken } from "../../foundry/places.mjs";

/**
 * What the beast had before.
 * @typedef {object} Before
 * @property {Changes} ownership
 * @property {boolean} deathSaves
 * @property {Changes} prototype
 * @property {Record<string, Changes>} tokens  By UUID.
 */

/** @param {Pick<TokenDocument, "actorLink" | "disposition" | "displayBars" | "bar2">} token */
function settingsOf({ actorLink, disposition, displayBars, bar2 }) {
  return { actorLink, disposition, displayBars, bar2: { attribute: bar2.attribute } };
}

/** @param {Actor} beast */
function beforeOf(beast) {
  return /** @type {Before | undefined} */ (unpack(beast, "untamed"));
}

/**
 * Unlinked tokens of one actor are separate creatures, and most are foes. So one is linked only if the form
 * named it, or if it is the only one that the beast has beside its caregiver.
 * @param {Actor} beast
 * @param {Actor} caregiver
 * @param {TokenDocument | undefined} named
 */
function tokensToTame(beast, caregiver, named) {
  const linked = tokensOf(beast);
  if (named) return [...new Set([named, ...linked])];
  const beside = standingToken(caregiver)?.parent?.tokens.filter((token) => token.actorId === beast.id) ?? [];
  return !linked.length && beside.length === 1 ? beside : linked;
}

/** @param {Wire.Tame} command */
export async function tame({ design, disposition }) {
  warnAboutMcdm();
  const caregiver = needActor(design.caregiver);
  const named = findToken(design.from_token);
  const beast =
    findActor(design.companion) ??
    (await createActor(design.companion, { ...need(named?.actor, design.companion).toObject() }));
  const tokens = tokensToTame(beast, caregiver, named);

  const earlier = beforeOf(beast);
  const found = tokens.map((token) => [token.uuid, { ...settingsOf(token), actorId: token.actorId }]);
  /** @type {Before} */
  const before = {
    ownership: beast.ownership,
    deathSaves: makesDeathSaves(beast),
    prototype: settingsOf(beast.prototypeToken),
    ...earlier,
    tokens: { ...Object.fromEntries(found), ...earlier?.tokens },
  };
  const displayBars = CONST.TOKEN_DISPLAY_MODES.OWNER;
  const tamed = { actorLink: true, disposition, displayBars, bar2: { attribute: FEROCITY_BAR } };
  await write(beast, {
    [flagPath("untamed")]: pack(before),
    prototypeToken: tamed,
    ...deathSaveChanges(true),
  });
  await setOwnership(beast, { ...before.ownership, ...ownershipOf(caregiver) });
  await addFerocityBar(beast);
  for (const token of tokens) await write(token, { ...structuredClone(tamed), actorId: beast.id });
  confirmWrite(makesDeathSaves(beast) && tokens.every((token) => token.actorLink), beast.uuid);
}

/** @param {Wire.Release} command */
export async function release({ actor }) {
  const beast = findActor(actor);
  const before = beast && beforeOf(beast);
  if (!before) return;
  for (const token of tokensOf(beast)) {
    await write(token, structuredClone(before.tokens[token.uuid] ?? before.prototype));
  }
  await write(beast, { prototypeToken: before.prototype, ...deathSaveChanges(before.deathSaves) });
  await setOwnership(beast, before.ownership);
  await removeFerocity(beast);
  await dropFlag(beast, "untamed");
}
