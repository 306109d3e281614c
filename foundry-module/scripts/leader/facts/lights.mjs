/** Reads a scene's light from its documents, so that it works for one which nobody is viewing. */

/** Vision 5e's detection modes, by the names of our senses. */
const DETECTION_MODES = {
  darkvision: "basicSight",
  blindsight: "blindsight",
  truesight: "seeAll",
  tremorsense: "feelTremor",
  devils_sight: "devilsSight",
  see_invisibility: "seeInvisibility",
};

/**
 * @param {object} document
 * @returns {string[]}  The levels that it is on, which v13 does not have.
 */
export function levelsOf(document) {
  const { _source } = /** @type {{_source: {levels?: string[]}}} */ (document);
  return _source.levels ?? [];
}

/**
 * The stored values, since the live darkness lags while a change of daylight is animated.
 * @param {Scene} scene
 * @returns {Send.Ambience}
 */
export function readAmbience(scene) {
  const { darknessLevel, globalLight } = scene._source.environment;
  const { min, max } = globalLight.darkness;
  return {
    token_vision: scene.tokenVision,
    darkness: darknessLevel,
    global_light: globalLight.enabled ? [min, max] : null,
  };
}

/**
 * @param {foundry.data.LightData} light
 * @param {number} rotation
 * @param {boolean} walls
 * @returns {Send.Glow}
 */
function glowOf({ bright, dim, angle, negative, priority, darkness }, rotation, walls) {
  const radius = Math.max(bright, dim);
  return { radius, angle, rotation, negative, priority, walls, darkness: [darkness.min, darkness.max] };
}

/** @param {TokenDocument} token */
function carriedBy(token) {
  const glow = glowOf(token.light, token._source.rotation, true);
  return glow.radius > 0 ? glow : null;
}

/**
 * The ambient lights, and those of tokens with no actor, such as a dropped torch, which no facts hold.
 * @param {Scene} scene
 * @returns {Send.Light[]}
 */
export function readLights(scene) {
  const ambient = scene.lights.map((light) => {
    const { id, x, y, hidden, config, rotation, walls } = light;
    return { id: id ?? "", x, y, hidden, glow: glowOf(config, rotation, walls), levels: levelsOf(light) };
  });
  const dropped = scene.tokens.contents.flatMap((token) => {
    const glow = carriedBy(token);
    if (!glow || token.actor) return [];
    const { x, y, level } = /** @type {Position} */ (token._source);
    const { width, height } = token.getSize();
    const at = { x: x + width / 2, y: y + height / 2, width: Math.min(width, height) };
    return [{ id: token.id ?? "", ...at, hidden: token.hidden, glow, levels: level ? [level] : [] }];
  });
  return [...ambient, ...dropped];
}

/**
 * The ranges that Vision 5e has worked out for a token from its sheet, feats, effects and own settings.
 * @param {TokenDocument} token
 * @returns {Send.Senses | null}
 */
function sensesFromVision5e(token) {
  if (!game.modules.get("vision-5e")?.active || !token.sight.enabled) return null;
  // A list in v13, and an object by id in v14.
  const modes = /** @type {any} */ (token.detectionModes);
  const ranges = Object.entries(DETECTION_MODES).map(([sense, id]) => {
    const mode = Array.isArray(modes) ? modes.find((it) => it.id === id) : modes[id];
    return [sense, mode?.enabled ? (mode.range ?? Infinity) : 0];
  });
  return Object.fromEntries(ranges);
}

/**
 * @param {TokenDocument} token
 * @returns {Pick<Send.Token, "light" | "senses">}
 */
export function lightAndSenses(token) {
  return { light: carriedBy(token), senses: sensesFromVision5e(token) };
}
