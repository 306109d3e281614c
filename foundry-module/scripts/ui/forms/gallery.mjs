/** Gives a character a creature that is ready-made, imported from a file, or a copy of another. */

import { characterOf, isCreature, ownActorFor, preview, reasonOf } from "../../client/index.mjs";
import { say, uuidOf } from "../../client/index.mjs";
import { NPC } from "../../dnd5e/companion.mjs";
import { button, h, onePress, problem } from "../dom.mjs";
import { fieldset } from "../fields.mjs";
import { Screen, submitButton } from "../screen.mjs";
import { propose } from "./design-form.mjs";
import { Unreadable, readDesignFile } from "./design-file.mjs";
import { editDesign } from "./editing.mjs";
import { looksOf, toFile } from "./exporting.mjs";
import { designFor } from "./importing.mjs";

/** @import { DesignFile } from "./design-file.mjs" */

/** The files in `creatures/`. A browser cannot list a folder. */
const READY_MADE = `sootpaw old-bramble grumble velvet marsh-lantern hush barrow-lion dewmother
  cinder skirl thistledown saddleback`.split(/\s+/);
const KINDS = ["wild-design", "summon-design", "commanded-design"];
const ID = "wildbond-gallery";

/** @param {string} name */
async function readyMade(name) {
  const response = await fetch(new URL(`../../../creatures/${name}.json`, import.meta.url));
  if (!response.ok) throw new Unreadable(say("UI.Gallery.notLoaded"));
  return readDesignFile(await response.blob(), `${name}.json`);
}

/**
 * @param {string} group
 * @param {boolean} checked
 * @param {() => unknown} oninput
 */
function radio(group, checked, oninput) {
  return h("input", { type: "radio", name: group, checked, oninput });
}

class Gallery extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = { id: ID, position: { width: 860, top: 30 } };

  /** @type {DesignFile[]} */
  #readyMade = [];

  /** @type {DesignFile | undefined} */
  #picked;

  /** @type {Actor | undefined} */
  #character;

  #problem = "";

  /**
   * @param {Actor} [character]
   * @param {DesignFile} [own]  An import or a copy, which is shown in place of the ready-made ones.
   */
  constructor(character, own) {
    super();
    const characters = this.#characters();
    const usual = characters.length === 1 ? characters[0] : ownActorFor(uuidOf(game.user.character) ?? "");
    this.#character = (character ? ownActorFor(uuidOf(character)) : usual) ?? undefined;
    this.#picked = this.own = own;
  }

  /** @override */
  get title() {
    return say(this.own ? "UI.Gallery.copyTitle" : "UI.Gallery.title");
  }

  /** The party first. An NPC is offered when the gallery was opened from its sheet. */
  #characters() {
    const own = game.actors.filter(
      (actor) =>
        isCreature(actor) && actor.type !== NPC.type && actor.isOwner && uuidOf(actor) === actor.uuid,
    );
    return [...new Set([...own, this.#character ?? []].flat())].sort(
      (a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner) || a.name.localeCompare(b.name),
    );
  }

  /** @override */
  async _onFirstRender() {
    await super._onFirstRender();
    if (this.own) return;
    void this.#trying(async () => void (this.#readyMade = await Promise.all(READY_MADE.map(readyMade))));
  }

  /** @param {() => Promise<void>} work  A file that it cannot use is said in the window. */
  async #trying(work) {
    this.#problem = "";
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.#problem = error.message;
    }
    if (this.rendered) await this.render();
  }

  /** @param {DesignFile} file */
  #tile(file) {
    const { name, img } = looksOf(file);
    return h(
      "label.wildbond-tile",
      {},
      radio("creature", file === this.#picked, () => (this.#picked = file)),
      h("img", { src: img, alt: "" }),
      h("span", {}, h("strong", {}, name), h("small", {}, file.about)),
    );
  }

  #shelves() {
    const shelves = KINDS.map((kind) =>
      fieldset(
        `UI.Gallery.Kind.${kind}`,
        this.#readyMade.filter(({ design }) => design.type === kind).map((file) => this.#tile(file)),
      ),
    );
    return h("div.wildbond-shelves", {}, shelves);
  }

  /** @override */
  body() {
    const { own } = this;
    const characters = this.#characters().map((actor) =>
      h(
        "label.wildbond-tile",
        { "data-key": actor.uuid },
        radio("character", actor === this.#character, () => (this.#character = actor)),
        h("img", { src: actor.img, alt: "" }),
        h("span", {}, actor.name),
      ),
    );
    const nobody = h("p.hint", {}, say("UI.Gallery.nobody"));
    return [
      own ? h("p", {}, h("strong", {}, looksOf(own).name), own.about && `: ${own.about}`) : this.#shelves(),
      fieldset("UI.Gallery.character", characters.length ? h("div.wildbond-party", {}, characters) : nobody),
    ];
  }

  /** @override */
  footer() {
    const disabled = !this.#picked || !this.#character;
    /** @param {{currentTarget: HTMLInputElement}} event */
    const onchange = ({ currentTarget: input }) => {
      const file = input.files?.[0];
      // So that the same file can be chosen again once it is mended.
      input.value = "";
      if (file) void this.#trying(async () => reopen(this.#character, await readDesignFile(file, file.name)));
    };
    const browse = () => /** @type {HTMLElement} */ (this.element.querySelector("input[type=file]")).click();
    const change = onePress(() => this.#trying(() => this.#give(false)));
    const give = say(game.user.isGM ? "UI.Gallery.give" : "UI.Form.propose");
    return [
      h("div.wildbond-problems", {}, this.#problem && problem(this.#problem)),
      h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange }),
      !this.own && button(say("UI.Gallery.import"), browse),
      !this.own && button(say("UI.Gallery.change"), change, { disabled }),
      submitButton(this.own ? say("UI.Gallery.review") : give, { disabled }),
    ];
  }

  /** @override */
  confirm() {
    // What somebody else wrote is read in its form before it is saved.
    return this.#trying(() => this.#give(!this.own));
  }

  /** @param {boolean} atOnce  Without its form, unless something there needs an answer. */
  async #give(atOnce) {
    if (!this.#picked || !this.#character) return;
    const { design, notes } = await designFor(this.#picked, this.#character);
    const isWhole = atOnce && notes.length === 0;
    const previewed = isWhole ? await preview(design).catch(reasonOf) : "";
    if (!isWhole || (typeof previewed !== "string" && previewed.problems.length > 0)) {
      await this.close();
      await editDesign(design, notes);
    } else if (await propose(design)) await this.close();
  }
}

/**
 * @param {Actor | undefined} character
 * @param {DesignFile} [own]
 */
async function reopen(character, own) {
  await foundry.applications.instances.get(ID)?.close();
  await new Gallery(character, own).show();
}

/** @param {Actor} [character] */
export function openGallery(character) {
  return reopen(character);
}

/** @param {Wire.Design} design */
export async function duplicateDesign(design) {
  const file = await toFile(design);
  const looks = looksOf(file);
  looks.name = say("UI.Gallery.copyOf", { name: looks.name.slice(0, 200) });
  await reopen(ownActorFor(characterOf(design)) ?? undefined, file);
}
