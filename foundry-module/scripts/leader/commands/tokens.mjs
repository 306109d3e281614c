/** Puts creatures on the map. */

import { KEEP_HIT_POINTS, NPC } from "../../dnd5e/companion.mjs";
import { HP, poolOf } from "../../dnd5e/hit-points.mjs";
import { needActorFor } from "../../dnd5e/identity.mjs";
import { TOKEN_UUID, createActor, embed, findActor, flagOf, flagPath } from "../../foundry/documents.mjs";
import { need, needActor, playersOf, write } from "../../foundry/documents.mjs";
import { positionAt } from "../../foundry/places.mjs";

/**
 * Its caster's players share its vision, and own it only if they are to move it. Its bar shows the caster's
 * hit points. Foundry has no bar for observers, so everyone sees a player's, and only the GM an NPC's.
 * @param {Actor} caster
 * @param {boolean} movable
 */
function summonData(caster, movable) {
  const { NONE, OBSERVER, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const theirs = movable ? OWNER : OBSERVER;
  const casters = playersOf(caster);
  const players = game.users.filter((user) => !user.isGM);
  const levels = players.map((player) => [player.id, casters.includes(player) ? theirs : NONE]);
  const hitPoints = foundry.utils.expandObject({ [HP]: poolOf(caster) });
  return {
    displayBars: CONST.TOKEN_DISPLAY_MODES[casters.length ? "ALWAYS" : "OWNER"],
    bar1: { attribute: "attributes.hp" },
    sight: { enabled: true },
    delta: { ownership: { default: NONE, ...Object.fromEntries(levels) }, ...hitPoints },
  };
}

/** @param {Wire.PlaceToken} command */
export async function placeToken(command) {
  const { token, actor, character, name, place, disposition, linked, hidden, movable } = command;
  const [, sceneId, id] = TOKEN_UUID.exec(token) ?? [];
  const scene = need(game.scenes.get(sceneId), token);
  if (scene.tokens.has(id)) return;
  const template = linked ? needActorFor(actor) : needActor(actor);
  const data = foundry.utils.mergeObject(
    /** @type {Changes} */ ((await template.getTokenDocument()).toObject()),
    {
      _id: id,
      name,
      ...positionAt(place),
      width: place.width,
      height: place.height,
      disposition,
      actorLink: linked,
      hidden,
      ...(linked ? {} : summonData(needActorFor(character), movable)),
    },
  );
  await embed(scene, "Token", data, structuredClone(KEEP_HIT_POINTS));
}

/**
 * Makes the world actor that a summon's tokens come from. If we made it, its art is kept up to date.
 * @param {string} uuid
 * @param {Wire.SummonDesign} design
 */
export async function makeTemplate(uuid, { name, actor, img }) {
  const template = findActor(uuid);
  const look = actor ?? img;
  if (template && [undefined, look].includes(/** @type {string} */ (flagOf(template, "look")))) return;
  const model = actor ? need(await fromUuid(actor), actor) : null;
  const source = model instanceof Actor ? model.toObject() : null;
  const art = source
    ? { img: source.img, prototypeToken: source.prototypeToken }
    : img && { img, prototypeToken: { texture: { src: img } } };
  const changes = { name, ...art, [flagPath("look")]: look };
  if (template) return void (await write(template, changes));
  const own = foundry.utils.expandObject({ ...changes, folder: null, ownership: {} });
  await createActor(uuid, { ...(source ?? NPC), ...own });
}
