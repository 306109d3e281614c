/** Starts the module's workers, and keeps time with one of them. */

/** @type {Map<number, () => void>} */
const sleepers = new Map();
let lastSleeper = 0;
/** @type {Worker | undefined} */
let clock;

/** @param {"clock" | "rules"} name */
export function startWorker(name) {
  const script = new URL(`../../../worker/${name}.mjs`, import.meta.url);
  const options = /** @type {const} */ ({ type: "module", name: `wildbond-${name}` });
  if (script.origin === location.origin) return new Worker(script, options);
  // Some hosts serve modules from another origin. A worker cannot start there, but it can import from there.
  const opener = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(opener), options);
}

/**
 * Waits as long in a hidden tab as in one on show. The page's own timer stands in if the clock cannot run.
 * @param {number} seconds
 * @returns {Promise<void>}
 */
export function pause(seconds) {
  return new Promise((resolve) => {
    const id = ++lastSleeper;
    const timer = setTimeout(() => sleepers.get(id)?.(), seconds * 1000);
    sleepers.set(id, () => {
      clearTimeout(timer);
      sleepers.delete(id);
      resolve();
    });
    try {
      clock ??= startWorker("clock");
      clock.onmessage = ({ data }) => sleepers.get(data.id)?.();
      clock.postMessage({ id, seconds });
    } catch {
      // Where no worker can start, the rules' own worker reports that.
    }
  });
}
