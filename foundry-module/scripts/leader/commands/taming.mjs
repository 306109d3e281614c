/** Turns a stock beast into a wild companion, and back. */

import { MODULE_ID } from "../../core/module.mjs";
import { FEROCITY_BAR, addFerocityBar, removeFerocity } from "../../dnd5e/ferocity.mjs";
import { deathSaveChanges, makesDeathSaves } from "../../dnd5e/hit-points.mjs";
import { formsFor, needActorFor, tokensFor } from "../../dnd5e/identity.mjs";
import { warnAboutMcdm } from "../../dnd5e/other-modules.mjs";
import { usableArt } from "../../foundry/art.mjs";
import { confirmWrite, createActor, dropFlag, findActor, findToken } from "../../foundry/documents.mjs";
import { flagPath, pack, need, unpack, write } from "../../foundry/documents.mjs";
import { ownershipOf, setOwnership } from "../../foundry/ownership.mjs";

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
 * Early builds of v13 empty an actor's items in memory when a linked token is pointed away from it
 * (https://github.com/foundryvtt/foundryvtt/issues/12775). So such a token is unlinked first.
 * @param {TokenDocument} token
 * @param {Changes} changes
 */
async function rewrite(token, changes) {
  const { actorId = token.actorId } = changes;
  if (token.actorLink && actorId !== token.actorId) await write(token, { actorLink: false });
  await write(token, structuredClone(changes));
}

/**
 * @param {string} uuid
 * @param {Actor} model
 */
function copyOf(uuid, model) {
  const source = model.toObject();
  return createActor(uuid, { ...source, flags: { ...source.flags, [MODULE_ID]: {} } });
}

/**
 * A document's data, which remembers the compendium that it came from.
 * @param {string} uuid
 */
async function sourceAt(uuid) {
  const found = /** @type {Actor | Item} */ (need(await fromUuid(uuid), uuid));
  const source = /** @type {Changes & {_id: string, items?: {_id: string}[]}} */ (found.toObject());
  const packed = uuid.startsWith("Compendium.") ? { "_stats.compendiumSource": uuid } : {};
  foundry.utils.mergeObject(source, packed);
  return source;
}

/**
 * @param {string} uuid
 * @param {Wire.Origin} origin
 */
async function madeFrom(uuid, { actor, name, img, items }) {
  const [source, added] = [await sourceAt(actor), await Promise.all(items.map(sourceAt))];
  const art = usableArt(img);
  const looks = {
    name,
    "prototypeToken.name": name,
    ...(art && { img: art, "prototypeToken.texture.src": art }),
  };
  const byId = new Map([...(source.items ?? []), ...added].map((item) => [item._id, item]));
  // The model may be somebody's companion, whose players and Ferocity are not the copy's.
  const flags = { .../** @type {Changes} */ (source.flags), [MODULE_ID]: {} };
  const fresh = { items: [...byId.values()], flags, folder: null, ownership: { default: 0 } };
  return createActor(uuid, { ...foundry.utils.mergeObject(source, looks), ...fresh });
}

/** @param {Wire.Tame} command */
export async function tame({ design, disposition, model }) {
  warnAboutMcdm();
  const caregiver = needActorFor(design.caregiver);
  const named = findToken(design.from_token);
  const beast =
    findActor(design.companion) ??
    (design.origin && (await madeFrom(design.companion, design.origin))) ??
    (await copyOf(design.companion, need(named?.actor ?? findActor(model ?? ""), design.companion)));
  // These are the beast already, though perhaps in another form.
  const own = tokensFor(beast.uuid);
  const tokens = [...new Set([...own, ...(named ? [named] : []), ...(model ? tokensFor(model) : [])])];

  const earlier = beforeOf(beast);
  const found = tokens.map((token) => {
    return [token.uuid, { ...settingsOf(token), ...(own.includes(token) ? {} : { actorId: token.actorId }) }];
  });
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
    prototypeToken: structuredClone(tamed),
    ...deathSaveChanges(true),
  });
  for (const form of formsFor(beast.uuid)) {
    await setOwnership(form, { ...before.ownership, ...ownershipOf(caregiver) });
    await addFerocityBar(form);
  }
  for (const token of tokens)
    await rewrite(token, own.includes(token) ? tamed : { ...tamed, actorId: beast.id });
  confirmWrite(makesDeathSaves(beast) && tokens.every((token) => token.actorLink), beast.uuid);
}

/** @param {Wire.Release} command */
export async function release({ actor }) {
  const beast = findActor(actor);
  const before = beast && beforeOf(beast);
  if (!before) return;
  for (const form of formsFor(actor)) {
    await setOwnership(form, before.ownership);
    await removeFerocity(form);
  }
  for (const token of tokensFor(actor)) {
    const { actorLink, actorId, ...looks } = before.tokens[token.uuid] ?? before.prototype;
    // A token in another form has to stay linked to it, or dnd5e could not revert it.
    const link = token.actor === beast ? { actorLink, actorId: actorId ?? token.actorId } : {};
    await rewrite(token, { ...looks, ...link });
  }
  await write(beast, { prototypeToken: before.prototype, ...deathSaveChanges(before.deathSaves) });
  await dropFlag(beast, "untamed");
}
