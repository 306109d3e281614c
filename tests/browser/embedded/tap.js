/**
 * Sits between the page and the rules' worker, as the proxy does before the server. What it is to catch is
 * kept in localStorage, so that it outlasts a reload and passes to another tab.
 */
(() => {
  if (!location.protocol.startsWith("http")) return;
  const read = (key, otherwise) => JSON.parse(localStorage.getItem(`tap.${key}`)) ?? otherwise;
  const write = (key, value) => localStorage.setItem(`tap.${key}`, JSON.stringify(value));
  const tap = (globalThis.tap = { read, write, caught: [], starts: 0, worker: null });

  function isWanted(text) {
    const wanted = read("wanted", null);
    if (!wanted) return false;
    const frame = JSON.parse(text);
    const subject = frame.body ?? frame.event;
    if (subject) write(frame.id, subject.type);
    if (wanted[0] !== `${frame.type} ${read(frame.id, null)}`) return false;
    write("wanted", wanted.slice(1));
    return true;
  }

  /** One direction. A caught frame holds up all that follows it, until it is released or cut. */
  function lane(deliver) {
    let behind = null;
    return function pass(message) {
      if (["ping", "pong"].includes(message.kind)) return deliver(message);
      if (behind) return behind.push(message);
      if (message.kind !== "frame" || !isWanted(message.frame)) return deliver(message);
      behind = [];
      return tap.caught.push({
        deliver: () => deliver(message),
        cut: () => (behind = null),
        release() {
          const waiting = behind;
          behind = null;
          deliver(message);
          waiting.forEach(pass);
        },
      });
    };
  }

  globalThis.Worker = class extends Worker {
    constructor(script, options) {
      const isRules = options?.name === "wildbond-rules";
      if (isRules && read("down", false)) throw new Error("The test lets no worker start");
      super(script, options);
      if (!isRules) return;
      tap.starts += 1;
      tap.worker = this;
      let listener;
      Object.defineProperty(this, "onmessage", {
        set(given) {
          listener = given;
        },
      });
      const receive = lane((data) => listener({ data }));
      this.addEventListener("message", ({ data }) => receive(data));
      this.postMessage = lane((message) => super.postMessage(message));
    }

    terminate() {
      if (tap.worker === this) tap.worker = null;
      super.terminate();
    }
  };

  tap.kill = () => tap.worker?.dispatchEvent(new ErrorEvent("error", { message: "The test killed it" }));
})();
