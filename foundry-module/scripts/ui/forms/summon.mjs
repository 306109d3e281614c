/** Makes a summon: its spell, its token and its effects. */

import { actorAt, concentrationSpells, entryOf, hintFor, notify } from "../../client/index.mjs";
import { ownActorFor, say } from "../../client/index.mjs";
import { castingTimeNote } from "../../dnd5e/casting-time.mjs";
import { copyOf } from "../../dnd5e/copies.mjs";
import { CHOICES, DEFAULTS, ENUMS, MAX_EFFECTS } from "../../generated/vocabulary.mjs";
import { button, fold, h } from "../dom.mjs";
import { actorOptions, controlOf, controlsFor, field, fieldset, optionsOf, orNone } from "../fields.mjs";
import { select } from "../fields.mjs";
import { DesignForm } from "./design-form.mjs";
import { effectFields, listEntry, newEffect, shownEffect } from "./effect-editor.mjs";

/** @import { Options } from "../fields.mjs" */

/** What each of the buttons starts an effect with. */
const STARTERS = /** @type {const} */ ({
  followUp: { trigger: "hits", target: "other", outcome: "damage", formula: "1d6" },
  assist: { trigger: "attacks", target: "character", outcome: "advantage" },
  retaliate: { trigger: "is-hit", target: "other", outcome: "damage", formula: "1d6" },
  invented: { trigger: "turn-start", target: "character", outcome: "reminder" },
});

/** @type {Partial<Record<Wire.Trigger, "target" | "attacker">>} */
const OTHER_PARTY = { attacks: "target", hits: "target", attacked: "attacker", "is-hit": "attacker" };

/**
 * One of the three usual effects goes by its name, and any other by what it does.
 * @param {Wire.SummonEffect} entry
 */
function effectName({ trigger, effect: { target, outcome, text } }) {
  const [usual] =
    Object.entries(STARTERS).find(
      ([, it]) => it.trigger === trigger && it.target === target && it.outcome === outcome,
    ) ?? [];
  if (usual && usual !== "invented") return say(`UI.Summon.Usual.${usual}`);
  return say("UI.Summon.effect", {
    outcome: outcome === "item" ? text : say(`UI.Outcome.${outcome}`),
    when: say(`UI.Trigger.${trigger}`),
  });
}

/** @extends {DesignForm<Wire.SummonDesign>} */
export class SummonForm extends DesignForm {
  /** The id of the spell that we write, kept while the user looks at adopting one instead. */
  #ownSpell = this.design.adopted ? foundry.utils.randomID() : this.design.spell;

  /** @override */
  get title() {
    return say("UI.Summon.title", { name: ownActorFor(this.design.caster)?.name ?? "" });
  }

  /** @override */
  get complete() {
    return this.design.name !== "";
  }

  /** @override */
  shownDesign() {
    const { actor, img, tier, lasts, effects } = this.design;
    return {
      ...this.design,
      img: actor ? DEFAULTS.SummonDesign.img : img,
      lasts: tier === "strong" ? lasts : DEFAULTS.SummonDesign.lasts,
      effects: effects.map((entry) => ({ ...entry, effect: shownEffect(entry.effect, entry.trigger) })),
    };
  }

  get #spells() {
    const caster = ownActorFor(this.design.caster);
    return (caster ? concentrationSpells(caster) : []).filter(({ id }) => id !== this.#ownSpell);
  }

  /** @override */
  fields() {
    const { design } = this;
    const { choice, image, number, text } = controlsFor(design, "SummonDesign");
    const tiers = optionsOf("UI.Tier", CHOICES.SummonDesign.tier);
    const lasts = choice("lasts", optionsOf("UI.Lasts", CHOICES.SummonDesign.lasts));
    const note = design.lasts === "turns" ? say("UI.Summon.turnsNote") : "";
    return [
      field("UI.Form.name", text("name", { required: true })),
      !design.actor && field("UI.Form.image", image("img")),
      this.#tokenField(),
      this.#spellField(),
      field("UI.Summon.tier", choice("tier", tiers)),
      this.#effects(),
      fold(say("UI.Form.more"), [
        design.tier === "strong" && field("UI.Summon.lasts", lasts, note),
        field("UI.Summon.range", number("range", { placeholder: say("UI.Effect.anywhere") })),
        this.sideField(),
      ]),
    ];
  }

  #spellField() {
    const { design } = this;
    /** @param {string} id */
    const adopt = (id) => {
      const spell = this.#spells.find((each) => each.id === id);
      design.adopted = Boolean(spell);
      design.spell = spell?.id ?? this.#ownSpell;
      design.name ||= spell?.name ?? "";
      design.actor ??= spell?.profiles[0]?.uuid ?? null;
    };
    const spells = orNone(
      "UI.Summon.newSpell",
      this.#spells.map(({ id, name }) => [id, name]),
    );
    const saved = Boolean(entryOf("summon-design", design.id));
    return field(
      "UI.Summon.spell",
      controlOf(
        design,
        "spell",
        select(design.adopted ? design.spell : "", spells, adopt, { disabled: saved }),
      ),
      castingTimeNote(design) || undefined,
    );
  }

  #tokenField() {
    const { design } = this;
    const profiles = this.#spells.find(({ id }) => id === design.spell)?.profiles ?? [];
    const dropped = actorAt(design.actor);
    const actors = new Map([
      ...profiles.map(({ uuid, name }) => /** @type {Options[0]} */ ([uuid, name])),
      ...actorOptions(({ visible, uuid }) => visible && uuid !== design.caster),
    ]);
    if (design.actor && dropped && !actors.has(design.actor)) actors.set(design.actor, dropped.name);
    return field(
      "UI.Summon.token",
      controlsFor(design).choice("actor", orNone("UI.Summon.image", [...actors])),
    );
  }

  #effects() {
    const [{ effects }, caster] = [this.design, ownActorFor(this.design.caster)];
    const rows = effects.map((entry, index) => {
      const trigger = controlsFor(entry).choice("trigger", optionsOf("UI.Trigger", ENUMS.Trigger));
      const remove = this.editing(() => effects.splice(index, 1));
      const copy = caster ? copyOf(caster, this.design.id, entry.effect.item ?? "")?.uuid : undefined;
      const fields = effectFields(entry.effect, caster, {
        other: OTHER_PARTY[entry.trigger],
        trigger: entry.trigger,
        copy,
      });
      return listEntry(entry, effectName(entry), remove, [field("UI.Summon.trigger", trigger), ...fields]);
    });
    const starters = Object.entries(STARTERS).map(([name, { trigger, ...effect }]) => {
      const add = this.editing(() => effects.push({ trigger, effect: newEffect(effect) }));
      const key = `UI.Summon.Add.${name}`;
      return button(say(key), add, {
        disabled: effects.length >= MAX_EFFECTS,
        "data-tooltip-text": hintFor(key),
      });
    });
    return fieldset("UI.Summon.effects", rows, h("div.wildbond-buttons", {}, starters), this.finder());
  }

  /**
   * @override
   * @param {string} uuid
   */
  takeActor(uuid) {
    this.design.actor = uuid;
    this.edited();
  }

  /**
   * @override
   * @param {Item} item
   */
  async takeItem({ uuid, name }) {
    const { effects } = this.design;
    const effect = newEffect({ target: "other", outcome: "item", item: uuid, text: name });
    if (effects.length >= MAX_EFFECTS) notify("warn", { key: "UI.Form.full", args: { limit: MAX_EFFECTS } });
    else effects.push({ trigger: "hits", effect });
  }
}
