/** Waiting, with a time limit. */

const POLL_SECONDS = 0.025;

/** @type {(seconds: number) => Promise<undefined>} */
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/**
 * The promise's value, or undefined if it takes longer than this.
 * @template T
 * @param {number} seconds
 * @param {Promise<T>} promise
 */
export function within(seconds, promise) {
  return Promise.race([promise, sleep(seconds)]);
}

/**
 * Waits until the condition holds, or the time is up.
 * @template T
 * @param {number} seconds
 * @param {() => T} condition
 * @returns {Promise<T>}  Its last value.
 */
export async function until(seconds, condition) {
  const deadline = performance.now() + seconds * 1000;
  while (!condition() && performance.now() < deadline) await sleep(POLL_SECONDS);
  return condition();
}
