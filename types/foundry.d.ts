// What the module adds to Foundry's v13 typings, and the little of v14 that it uses.

/** An update, or a new document's data. Keys may be dotted paths. */
type Changes = Record<string, unknown>;

/** Any document, for writes to the system's fields, which the typings do not know. */
interface Writable {
  update(changes: Changes, options: Changes): Promise<unknown>;
  unsetFlag(scope: string, key: string): Promise<unknown>;
  createEmbeddedDocuments(type: string, data: Changes[], options: Changes): Promise<unknown[]>;
}

/** A token's stored position. `level` is new in v14. */
interface Position {
  x: number;
  y: number;
  width: number;
  height: number;
  elevation: number;
  level?: string | null;
}

/** A token on the canvas. */
interface Animated {
  movementAnimationPromise?: Promise<void> | null;
}

/** The token layer, with v14's way of placing. */
interface PlacingLayer {
  preview: { children: unknown[] };
  placeTokens(data: Changes[], options: { create: false; allowRotation: boolean }): Promise<Position[]>;
  _cancelPlacement(): void;
}

/** A roll with any data. */
type AnyRoll = Roll<import("fvtt-types/utils").AnyObject>;

/** A region's behaviour: core's `modifyMovementCost` and `adjustDarknessLevel`, or dnd5e's difficult terrain. */
interface Behavior {
  type: string;
  system: {
    difficulties?: Record<string, number | null>;
    mode?: 0 | 1 | 2;
    modifier?: number;
    ignoredDispositions?: Set<Wire.Disposition>;
  };
}

interface AssumeHookRan {
  ready: never;
}

interface SettingConfig {
  "wildbond.address": string;
  "wildbond.code": string;
  "wildbond.ledger": string;
  "dnd5e.disableConcentration": boolean;
  "dnd5e.rulesVersion": "legacy" | "modern";
}

interface FlagConfig {
  Region: { wildbond: { danger: boolean; water: boolean; climb: boolean } };
  Scene: { wildbond: { feetPerUnit: number | null } };
}

/** The chat log, in the sidebar or popped out. The v13 typings leave these out. */
interface ScrollingLog {
  element: HTMLElement | null;
  popout?: ScrollingLog;
  isAtBottom: boolean;
  scrollBottom(): Promise<void>;
}

/** Dice So Nice, where it is active and has a canvas. */
interface ReadyGame {
  dice3d?: { waitFor3DAnimationByMessageID(id: string): Promise<boolean> };
}
