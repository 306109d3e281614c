/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  some(test) {
    return this.contents.some(test);
  }
  every(test) {
    return this.contents.every(test);
  }
  reduce(step, start) {
    return this.contents.reduce(step, start);
  }
  forEach(visit) {
    this.contents.forEach((value) => visit(value));
  }
  getName(name) {
    return this.find((entry) => entry.name === name);
  }
  toJSON() {
    return this.map((entry) => entry.toJSON?.() ?? entry);
  }

  get(key, { strict = false } = {}) {
    if (strict && !this.has(key)) throw new Error(`The key ${key} does not exist in the Collection`);
    return super.get(key);
  }
}
