/** Hands each message back after a delay. A hidden tab's timers are slowed; a worker's are not. */

self.onmessage = ({ data }) => setTimeout(() => self.postMessage(data), data.seconds * 1000);
