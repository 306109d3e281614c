/** Opens a window for each question that this user is asked, and closes it when the question is gone. */

import { questions, say, subscribe } from "../client/index.mjs";
import { questionInContext } from "./chat.mjs";
import { Screen, windowId } from "./screen.mjs";

/** @import { OpenQuestion } from "../client/state.mjs" */

const WIDTH = 380;
const TOP = 80;
const CASCADE = 36;

/**
 * A window that the user closed stays here, so that it does not come back: the card still has the answers.
 * @type {Map<string, QuestionWindow>}
 */
const windows = new Map();

class QuestionWindow extends Screen {
  #question;

  /** @param {OpenQuestion} question */
  constructor(question) {
    // Near the top, so that a route on the map stays in view.
    const position = { width: WIDTH, top: TOP + CASCADE * windows.size };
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

function matchWindowsToQuestions() {
  const asked = questions().filter(({ mine, body }) => mine && !(body.type === "choose" && body.quiet));
  for (const [id, window] of windows) {
    if (asked.some((question) => question.id === id)) continue;
    windows.delete(id);
    window.close({ animate: false });
  }
  for (const question of asked.filter(({ id }) => !windows.has(id))) {
    const window = new QuestionWindow(question);
    windows.set(question.id, window);
    window.show();
  }
}

export function registerQuestionWindows() {
  subscribe(matchWindowsToQuestions);
}
