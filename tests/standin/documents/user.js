/** Users, who is connected, and what each is looking at. */
import { Collection } from "../core/collection.js";
import { CONST } from "../core/constants.js";
import { Document } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { listen } from "../core/link.js";
import { unmodelled } from "../core/strict.js";
import { V14 } from "../core/target.js";

export class User extends Document {
  static documentName = "User";
  static schema = {
    name: null,
    role: 1,
    character: null,
    color: "#c9593f",
    hotbar: {},
    permissions: {},
    _stats: {},
  };
  static absent = ["updateTokenTargets", "viewedLevel"];

  _configure() {
    Object.assign(
      this,
      { active: false, viewedScene: null, targets: new Set() },
      V14 && { viewedLevel: null },
    );
    Object.defineProperty(this.targets, "ids", { get: () => [...this.targets].map((token) => token.id) });
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
  get isGM() {
    return this.hasRole("ASSISTANT");
  }
  get isSelf() {
    return this.id === game.userId;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  hasRole(role) {
    return this.role >= (CONST.USER_ROLES[role] ?? role);
  }
  can(action) {
    return action in CONST.USER_ROLES ? this.hasRole(action) : this.hasPermission(action);
  }

  assignHotbarMacro(macro, slot) {
    return this.update({ hotbar: { [slot]: macro.id } });
  }

  hasPermission(permission) {
    const lowestRole = game.data.permissions[permission] ?? unmodelled(`the permission ${permission}`);
    return this.permissions[permission] ?? this.role >= lowestRole;
  }
}

export class Users extends Collection {
  get current() {
    return game.user;
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }
  get activeGM() {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  getDesignatedUser(condition) {
    return this.filter(condition).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

listen("activity", ({ userId, activity }) => {
  const user = game.users.get(userId);
  const wasActive = user.active;
  Object.assign(user, activity);
  if (user.active !== wasActive) Hooks.callAll("userConnected", user, user.active);
});
