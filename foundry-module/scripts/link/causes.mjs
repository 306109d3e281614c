/** Why a socket did not open. Browsers do not say, so it is worked out from the two addresses. */

const LOOPBACK = /^(localhost|.*\.localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const PRIVATE = /^((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[^.]+|.*\.local)$/;

/** @param {string} host */
function isLocal(host) {
  return LOOPBACK.test(host) || PRIVATE.test(host);
}

/** @param {string} address */
export function isSocketAddress(address) {
  return /^\s*wss?:\/\//i.test(address) && URL.canParse(address);
}

/**
 * @param {string} address
 * @param {{protocol: string, hostname: string}} page
 * @returns {import("../client.mjs").Cause}
 */
export function whyUnreachable(address, page) {
  const { protocol, hostname } = new URL(address);
  if (page.protocol === "https:" && protocol === "ws:" && !LOOPBACK.test(hostname)) return "mixed-content";
  return isLocal(hostname) && !isLocal(page.hostname) ? "local-network" : "not-running";
}
