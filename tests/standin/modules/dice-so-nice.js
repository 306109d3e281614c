/** The little of Dice So Nice that meets Wildbond. Its dice stay in the air until a test lets them land. */

const inTheAir = [];
const thrown = [];

function animate(message, rolls) {
  const dice = rolls.flatMap((roll) => roll.dice);
  if (!dice.length || !message.isContentVisible || globalThis.standin.dice3d.skips) return;
  message._dice3danimating = true;
  const context = { user: message.author };
  Hooks.callAll("diceSoNiceRollStart", message.id, context);
  thrown.push([context.user.name, ...dice.map(({ faces }) => faces)]);
  inTheAir.push(message.id);
}

Hooks.once("ready", () => {
  game.dice3d = {
    /** Before version 6 it waits whether or not any dice are in the air. */
    waitFor3DAnimationByMessageID: (id) =>
      new Promise((resolve) => Hooks.on("diceSoNiceRollComplete", (done) => done === id && resolve(true))),
  };
  function land() {
    for (const id of inTheAir.splice(0)) {
      delete game.messages.get(id)._dice3danimating;
      Hooks.callAll("diceSoNiceRollComplete", id);
    }
  }
  // `skips` stands for its settings that show no dice, as in combat or for NPCs.
  globalThis.standin.dice3d = { thrown, land, skips: false };
});

Hooks.on("createChatMessage", (message) => animate(message, message.rolls));
Hooks.on("preUpdateChatMessage", (message, changed, options) => {
  if ("rolls" in changed) options.dsnIndexAddedRoll = message.rolls.length;
});
Hooks.on("updateChatMessage", (message, changed, options) => {
  if ("rolls" in changed) animate(message, message.rolls.slice(options.dsnIndexAddedRoll));
});
