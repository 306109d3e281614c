/** One question in a window of its own. */

import { questions, say } from "../client/index.mjs";
import { questionInContext } from "./chat.mjs";
import { Screen, windowId } from "./screen.mjs";

/** @import { OpenQuestion } from "../client/state.mjs" */

const WIDTH = 380;
const TOP = 80;
const CASCADE = 36;

export class QuestionScreen extends Screen {
  #question;

  /**
   * @param {OpenQuestion} question
   * @param {number} others  How many are open already.
   */
  constructor(question, others) {
    // Near the top, so that a route on the map stays in view.
    const position = { width: WIDTH, top: TOP + CASCADE * others };
    super({ id: windowId("question", question.id), classes: ["wildbond-asking"], position });
    this.#question = question;
  }

  /** @override */
  get title() {
    return say(`UI.Question.Title.${this.#question.body.type}`);
  }

  /** @override */
  body() {
    this.#question = questions().find(({ id }) => id === this.#question.id) ?? this.#question;
    return [questionInContext(this.#question)];
  }

  /** @override */
  takeFocus() {
    // It opens unasked, so it must not interrupt someone who is typing.
    if (document.activeElement?.matches("body, form")) super.takeFocus();
  }
}
