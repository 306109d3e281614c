/** Opens a window for each question that this user is asked, and closes it when the question is gone. */

import { questions, subscribe } from "../client/index.mjs";
import { logError } from "../core/module.mjs";

/**
 * A window that the user closed stays here, so that it does not come back: the card still has the answers.
 * @type {Map<string, import("./question-screen.mjs").QuestionScreen>}
 */
const windows = new Map();

function asked() {
  return questions().filter(({ mine, body }) => mine && !(body.type === "choose" && body.quiet));
}

async function matchWindowsToQuestions() {
  for (const [id, window] of windows) {
    if (asked().some((question) => question.id === id)) continue;
    windows.delete(id);
    window.close({ animate: false });
  }
  if (asked().length === windows.size) return;
  const { QuestionScreen } = await import("./question-screen.mjs");
  for (const question of asked().filter(({ id }) => !windows.has(id))) {
    const window = new QuestionScreen(question, windows.size);
    windows.set(question.id, window);
    window.show();
  }
}

export function registerQuestionWindows() {
  subscribe(() => matchWindowsToQuestions().catch(logError));
}
