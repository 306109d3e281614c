/** Core's Roll. The hub supplies every face, so that a test can script them for the whole table. */
import { request } from "./link.js";
import { Strict, unmodelled } from "./strict.js";
import { deepClone, escapeHTML, getProperty } from "./utils.js";

const DIE = /^(\d*)d(\d+)([a-z][a-z0-9<>=]*)?/i;
const MODIFIER = /[a-z]+[<>=]*\d*/gi;
const DATA = /@([a-z.0-9_-]+)/gi;

function closingBracket(text, open) {
  for (let at = open, depth = 0; at < text.length; at++) {
    depth += { "(": 1, ")": -1 }[text[at]] ?? 0;
    if (!depth) return at;
  }
  throw new Error(`Unbalanced brackets in "${text}"`);
}

/** The term at the start of `text`, and its length. */
function readTerm(text) {
  let match;
  if ((match = /^[-+*/%]/.exec(text))) return [{ class: "OperatorTerm", operator: match[0] }, 1];
  if ((match = DIE.exec(text))) {
    const die = { number: Number(match[1] || 1), faces: Number(match[2]), results: [] };
    return [{ class: "Die", ...die, modifiers: match[3]?.match(MODIFIER) ?? [] }, match[0].length];
  }
  if ((match = /^\d+(\.\d+)?/.exec(text)))
    return [{ class: "NumericTerm", number: +match[0] }, match[0].length];
  if ((match = /^([a-z]*)\(/i.exec(text))) {
    const end = closingBracket(text, match[1].length);
    const parts = text
      .slice(match[0].length, end)
      .split(/,(?![^(]*\))/)
      .map(parse);
    return [{ class: match[1] ? "FunctionTerm" : "ParentheticalTerm", fn: match[1], parts }, end + 1];
  }
  if (text.startsWith("{")) unmodelled("dice pools");
  if ((match = /^[^\s+\-*/%()[\]]+/.exec(text)))
    return [{ class: "StringTerm", term: match[0] }, match[0].length];
  throw new Error(`Unexpected "${text[0]}" in a formula`);
}

const isOperator = (term) => term?.class === "OperatorTerm";

function parse(formula) {
  const terms = [];
  for (let rest = formula.trim(); rest;) {
    const [term, length] = readTerm(rest);
    const flavor = /^\[([^\]]*)\]/.exec(rest.slice(length));
    const wantsValue = !terms.length || isOperator(terms.at(-1));
    if (isOperator(term) ? wantsValue && !"+-".includes(term.operator) : !wantsValue) {
      throw new Error(`Unexpected "${rest}" in the formula "${formula}"`);
    }
    terms.push({ ...term, options: flavor ? { flavor: flavor[1] } : {} });
    rest = rest.slice(length + (flavor?.[0].length ?? 0)).trim();
  }
  if (isOperator(terms.at(-1))) throw new Error(`The formula "${formula}" ends too soon`);
  return terms;
}

function spell(terms) {
  return terms
    .map((term) => {
      const flavor = term.options.flavor ? `[${term.options.flavor}]` : "";
      if (term.parts) return `${term.fn}(${term.parts.map(spell).join(", ")})${flavor}`;
      if (term.class === "Die") return `${term.number}d${term.faces}${term.modifiers.join("")}${flavor}`;
      return `${term.operator ?? term.number ?? term.term}${flavor}`;
    })
    .join(" ");
}

const diceIn = (terms) => terms.flatMap((t) => (t.class === "Die" ? [t] : (t.parts ?? []).flatMap(diceIn)));

function valueOf(term) {
  if (term.class === "StringTerm")
    throw new Error(`Unresolved StringTerm ${term.term} requested for evaluation`);
  if (term.class === "Die") return term.total;
  if (!term.parts) return term.number;
  if (term.fn && !(term.fn in Math)) throw new Error(`The function "${term.fn}" is not registered`);
  return term.fn ? Math[term.fn](...term.parts.map(sum)) : sum(term.parts[0]);
}

function sum(terms) {
  const addends = [];
  let sign = 1;
  let product = null;
  for (const term of terms) {
    if (term.operator === "-") sign = -sign;
    else if (isOperator(term)) product = term.operator === "+" ? product : term.operator;
    else {
      const [left, value] = [product ? addends.pop() : 0, sign * (term.total = valueOf(term))];
      addends.push({ "*": left * value, "/": left / value, "%": left % value }[product] ?? value);
      [sign, product] = [1, null];
    }
  }
  return addends.reduce((a, b) => a + b, 0);
}

function settle(die, faces) {
  die.results = faces.map((result) => ({ result, active: true }));
  for (const modifier of die.modifiers) {
    const [, name, digits] = /^([a-z]+)\D*(\d*)/i.exec(modifier);
    const ranked = die.results.toSorted((a, b) =>
      name === "kl" ? a.result - b.result : b.result - a.result,
    );
    if (["k", "kh", "kl"].includes(name)) ranked.slice(+digits || 1).forEach((r) => (r.active = false));
    else if (name === "min") ranked.forEach((r) => (r.count = Math.max(r.result, +digits)));
    else if (name === "max") ranked.forEach((r) => (r.count = Math.min(r.result, +digits)));
    else unmodelled(`the die modifier ${modifier}`);
  }
  die.total = die.results.reduce((total, r) => total + (r.active ? (r.count ?? r.result) : 0), 0);
}

export class Roll extends Strict {
  /** What only dnd5e's rolls have. */
  static absent = ["parent", "d20", "isCritical", "isFumble"];

  constructor(formula = "", data = {}, options = {}) {
    super();
    if (typeof formula !== "string") throw new Error("A Roll's formula must be a string");
    Object.assign(this, { data, options, _evaluated: false, _total: undefined });
    this.terms = parse(Roll.replaceFormulaData(formula, data, { missing: "0" }));
  }

  static create(formula, data, options) {
    return new CONFIG.Dice.rolls[0](formula, data, options);
  }
  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(DATA, (whole, path) => String(getProperty(data, path) ?? missing ?? whole).trim());
  }

  static validate(formula) {
    try {
      new Roll(formula.replace(DATA, "1")).evaluateSync({ minimize: true });
      return true;
    } catch {
      return false;
    }
  }

  static fromData(data) {
    const cls = [...CONFIG.Dice.rolls, Roll].find(({ name }) => name === data.class);
    const roll = new cls("", {}, { ...deepClone(data.options), configured: true });
    return Object.assign(roll, {
      terms: deepClone(data.terms),
      _total: data.total,
      _evaluated: data.evaluated,
    });
  }

  get formula() {
    return spell(this.terms);
  }
  get total() {
    return this._total;
  }
  get result() {
    return this.terms.map((term) => term.operator ?? term.total).join(" ");
  }
  get dice() {
    return diceIn(this.terms);
  }
  get isDeterministic() {
    return !this.dice.length;
  }

  /** Like Foundry's, it leaves alone the dice inside brackets. */
  alter(multiply, add, { multiplyNumeric = false } = {}) {
    if (this._evaluated) throw new Error("You may not alter a Roll which has already been evaluated");
    if (multiplyNumeric) unmodelled("Roll#alter with multiplyNumeric");
    for (const die of this.terms.filter((term) => term.class === "Die")) {
      die.number = Math.round(die.number * multiply) + add;
    }
    return this;
  }

  async evaluate({ minimize = false, maximize = false } = {}) {
    if (minimize || maximize) return this.evaluateSync({ minimize, maximize });
    this.#begin();
    for (const die of this.dice) settle(die, await request("roll", { faces: die.faces, number: die.number }));
    this._total = sum(this.terms);
    return this;
  }

  roll(options) {
    return this.evaluate(options);
  }

  evaluateSync({ minimize = false, maximize = false, strict = true } = {}) {
    this.#begin();
    for (const die of this.dice) {
      if (strict && !minimize && !maximize) throw new Error("This Roll cannot be synchronously evaluated.");
      settle(die, Array(die.number).fill(maximize ? die.faces : Number(minimize)));
    }
    this._total = sum(this.terms);
    return this;
  }

  #begin() {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    if (this.dice.some((die) => die.number > 999)) throw new Error("You may not roll more than 999 dice");
    this._evaluated = true;
  }

  toJSON() {
    const { options, formula, terms, total, _evaluated: evaluated } = this;
    return deepClone({ class: this.constructor.name, options, formula, terms, total, evaluated });
  }

  async render({ isPrivate = false } = {}) {
    const [formula, total] = isPrivate ? ["???", "?"] : [escapeHTML(this.formula), this.total];
    const faces = (isPrivate ? [] : this.dice)
      .flatMap(({ results }) => results)
      .map(({ result, active }) => `<li class="roll ${active ? "" : "discarded"}">${result}</li>`);
    return `<div class="dice-roll"><div class="dice-result"><div class="dice-formula">${formula}</div>
      <div class="dice-tooltip"><ol class="dice-rolls">${faces.join("")}</ol></div>
      <h4 class="dice-total">${total}</h4></div></div>`;
  }

  async toMessage(data = {}, { rollMode, messageMode, create = true } = {}) {
    if (!this._evaluated) await this.evaluate();
    const message = new ChatMessage({ content: String(this.total), ...data, rolls: [this] });
    message.applyRollMode((game.release.generation >= 14 ? messageMode : null) ?? rollMode ?? "roll");
    return create ? ChatMessage.create(message.toObject()) : message.toObject();
  }
}
