/** The journal's SQLite file in Python's memory, which remembers the pages that have changed. */

export const FOLDER = "/journal";
const PAGE_BYTES = 4096;
const PATH = `${FOLDER}/journal.sqlite`;

export class JournalFile {
  /** @type {Set<number>} */
  changed = new Set();

  #files;

  /** @param {PythonFiles} files */
  constructor(files) {
    this.#files = files;
    files.mkdir(FOLDER);
    files.writeFile(PATH, new Uint8Array());
    const { node } = files.lookupPath(PATH);
    const { write } = node.stream_ops;
    node.stream_ops = {
      ...node.stream_ops,
      write: (stream, buffer, offset, length, position) => {
        // A write past the end also makes the pages in between.
        this.#mark(Math.min(position, node.usedBytes), position + length);
        return write(stream, buffer, offset, length, position);
      },
    };
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #mark(from, to) {
    for (let page = Math.floor(from / PAGE_BYTES); page * PAGE_BYTES < to; page++) this.changed.add(page);
  }

  get pageCount() {
    return Math.ceil(this.#files.stat(PATH).size / PAGE_BYTES);
  }

  markAll() {
    this.#mark(0, this.pageCount * PAGE_BYTES);
  }

  /** @param {Uint8Array[]} pages */
  replace(pages) {
    const content = new Uint8Array(pages.length * PAGE_BYTES);
    pages.forEach((page, number) => content.set(page, number * PAGE_BYTES));
    this.#files.writeFile(PATH, content);
    this.changed.clear();
  }

  /** The changed pages by their numbers, which then count as unchanged. */
  takeChanged() {
    const stream = this.#files.open(PATH, "r");
    const { pageCount } = this;
    /** @type {Map<number, Uint8Array>} */
    const pages = new Map();
    for (const number of this.changed) {
      if (number >= pageCount) continue;
      const page = new Uint8Array(PAGE_BYTES);
      this.#files.read(stream, page, 0, PAGE_BYTES, number * PAGE_BYTES);
      pages.set(number, page);
    }
    this.#files.close(stream);
    this.changed.clear();
    return pages;
  }
}
