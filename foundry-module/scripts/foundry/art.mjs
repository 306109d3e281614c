/** Checks the picture paths that users type. */

import { warnGmOnce } from "./text.mjs";

/**
 * A player who may not browse files pastes an address, and Foundry refuses a whole write over one bad path.
 * @param {string | undefined} path
 * @returns {string}  Empty unless Foundry takes it for a picture.
 */
export function usableArt(path) {
  if (!path) return "";
  const extension = /\.(\w+)(\?.*)?$/.exec(path)?.[1].toLowerCase() ?? "";
  if (Object.keys(CONST.IMAGE_FILE_EXTENSIONS).includes(extension)) return path;
  warnGmOnce("Warning.NoPicture", { path });
  return "";
}
