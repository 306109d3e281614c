import { Document } from "../core/document.js";

export class Folder extends Document {
  static documentName = "Folder";
  static schema = { name: null, type: "Actor", color: null, folder: null, sort: 0, _stats: {} };

  get contents() {
    return game.collections.get(this.type).filter((entry) => entry._source.folder === this.id);
  }
}
