/** The transport to a rules server outside the browser, at the address in this browser's settings. */

/** @import {Cause} from "../../client/state.mjs" */
/** @import {Listener, Transport} from "./link.mjs" */
import { pair } from "../../client/settings.mjs";
import { MODULE_ID, logError } from "../../core/module.mjs";

const LOOPBACK = /^(localhost|.*\.localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const PRIVATE = /^((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[^.]+|.*\.local)$/;

/** @param {string} host */
function isLocal(host) {
  return LOOPBACK.test(host) || PRIVATE.test(host);
}

/**
 * Browsers do not say why a socket did not open, so it is worked out from the two addresses.
 * @param {string} address
 * @param {{protocol: string, hostname: string}} page
 * @returns {Cause}
 */
export function whyUnreachable(address, page) {
  const { protocol, hostname } = new URL(address);
  if (page.protocol === "https:" && protocol === "ws:" && !LOOPBACK.test(hostname)) return "mixed-content";
  if (!isLocal(hostname) || isLocal(page.hostname)) return "not-running";
  // Chrome offers its local network permission only to a secure page, and blocks the others outright.
  return page.protocol === "https:" ? "local-network" : "insecure-page";
}

/**
 * A whole pairing link, pasted as the address, fills in both settings, and that restarts the link.
 * @returns {boolean}  Whether the address was one.
 */
export function splitPairingLink() {
  const [address, code] = game.settings.get(MODULE_ID, "address").trim().split("#");
  if (code !== undefined) pair(address, code).catch(logError);
  return code !== undefined;
}

/**
 * @param {Listener} listener
 * @returns {Transport | Cause}  A cause if there is no use in trying until the settings change.
 */
export function openWebSocket({ opened, received, closed }) {
  const address = game.settings.get(MODULE_ID, "address");
  if (!game.settings.get(MODULE_ID, "code").trim()) return "no-code";
  if (!/^\s*wss?:\/\//i.test(address) || !URL.canParse(address)) return "bad-address";
  try {
    const socket = new WebSocket(address);
    socket.onopen = opened;
    socket.onmessage = ({ data }) => received(data);
    socket.onclose = closed;
    return {
      send: (frame) => void (socket.readyState === WebSocket.OPEN && socket.send(frame)),
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
      whyUnreachable: whyUnreachable(address, location),
    };
  } catch (error) {
    return error instanceof DOMException && error.name === "SecurityError" ? "mixed-content" : "bad-address";
  }
}
