/**
 * What the screens use most, the same in every tab, a GM's or a player's. Each function is documented where
 * it is written. The `Wire` and `Send` types are global.
 */

export { MODULE_ID } from "../core/module.mjs";
export { subscribe } from "../core/topics.mjs";
export { ferocityOf } from "../dnd5e/ferocity.mjs";
export { originalOf } from "../dnd5e/forms.mjs";
export { actorFor, ownActorFor, tokenFor, uuidOf } from "../dnd5e/identity.mjs";
export { attacksOf, concentrationSpells, isCreature, lists, scoresOf } from "../dnd5e/readers.mjs";
export { concentrationIsOff } from "../dnd5e/system.mjs";
export { cardOf, stateWord, visibleCardOf } from "../foundry/cards.mjs";
export { actorAt, findToken, nameAt } from "../foundry/documents.mjs";
export { characterOf, designs, entriesOf, entryOf, houseRules, ledger } from "../foundry/ledger.mjs";
export { hintFor, linesFor, notify, reasonOf, say, text, warnOf } from "../foundry/text.mjs";
export { preview, submit } from "./intents.mjs";
export { decide, questions } from "./questions.mjs";
export { pair, reconnect } from "./settings.mjs";
export { panelView, status, viewOf } from "./state.mjs";
