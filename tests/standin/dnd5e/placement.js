/** dnd5e's token placement by mouse. 5.x draws its own preview; 6.0 hands the job to Foundry. */
import { strict } from "../core/strict.js";
import { DND6, V14 } from "../core/target.js";

async function pointIn5(prototypeToken) {
  // The preview is given no level, so it has no object unless the scene's first level is in view.
  if (V14 && canvas.level.id !== canvas.scene.initialLevel.id) {
    throw new TypeError("Cannot set properties of null (setting '_previewType')");
  }
  canvas.app.view.oncontextmenu = () => canvas.stopPlacing();
  const placed = await canvas.tokens.follow(prototypeToken.toObject());
  canvas.app.view.oncontextmenu = null;
  return placed;
}

async function pointIn6(prototypeToken) {
  const data = { ...prototypeToken.toObject(), actorId: prototypeToken.parent.id, level: canvas.level.id };
  const [placed] = await canvas.tokens.placeTokens([data], { create: false });
  return placed;
}

export const TokenPlacement = strict("TokenPlacement", {
  /** A left click places each token in turn, and a right click skips it. There is no timeout. */
  async place({ tokens, origin }) {
    const placements = [];
    for (const prototypeToken of tokens) {
      const placed = await (DND6 ? pointIn6 : pointIn5)(prototypeToken);
      if (!placed) continue;
      const { x, y } = placed;
      const index = { total: placements.length, unique: placements.length };
      placements.push({ prototypeToken, x, y, elevation: origin?.elevation ?? 0, rotation: 0, index });
    }
    return placements;
  },
});
