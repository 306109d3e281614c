/** The page's connection to the hub, which plays Foundry's server. */

const pending = new Map();
const listeners = new Map();
let held = [];
let lastRequest = 0;
let socket;

function dispatch(message) {
  const request = message.reply ? pending.get(message.reply) : undefined;
  pending.delete(message.reply);
  if (message.error) return request.reject(new Error(message.error));
  const result = message.kind === "answer" ? message.value : listeners.get(message.kind)(message);
  return request?.resolve(result);
}

/** Resolves to the world. What follows it is held until `release`. */
export function connect(port, userId) {
  socket = new WebSocket(`ws://127.0.0.1:${port}/${userId}`);
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "world") resolve(message);
      else if (held) held.push(message);
      else dispatch(message);
    };
  });
}

export function release() {
  const messages = held;
  held = null;
  messages.forEach(dispatch);
}

export const listen = (kind, listener) => listeners.set(kind, listener);
export const send = (kind, body) => socket.send(JSON.stringify({ kind, ...body }));

export function request(kind, body = {}) {
  return new Promise((resolve, reject) => {
    pending.set(++lastRequest, { resolve, reject });
    send(kind, { ...body, request: lastRequest });
  });
}
