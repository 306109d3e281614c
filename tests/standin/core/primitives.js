/** What Foundry adds to JavaScript's own types. */

function extend(target, methods) {
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

extend(Math, { clamp: (value, low, high) => Math.min(high, Math.max(value, low)) });
extend(Number, {
  isNumeric: (value) => !Array.isArray(value) && value !== null && value !== "" && !Number.isNaN(+value),
});
extend(Number.prototype, {
  signedString() {
    return this < 0 ? String(this) : `+${this}`;
  },
});
extend(String.prototype, {
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
});
extend(Set.prototype, {
  first() {
    return this.values().next().value;
  },
  find(test) {
    return [...this].find(test);
  },
  some(test) {
    return [...this].some(test);
  },
  every(test) {
    return [...this].every(test);
  },
  filter(test) {
    return new Set([...this].filter(test));
  },
  map(change) {
    return new Set([...this].map(change));
  },
  reduce(step, start) {
    return [...this].reduce(step, start);
  },
  intersects(other) {
    return this.some((value) => other.has(value));
  },
  toObject() {
    return [...this];
  },
});
