// The part of dnd5e 5.x and 6.x that the module uses. A field is optional where some actor or version lacks it.

type CoreActor = Actor;

declare namespace Dnd {
  type Term = string | number | null | undefined;
  type Labels = Record<
    string,
    { label?: string; name?: string; token?: number; reduction?: { rolls: number } }
  >;
  type Speeds = Partial<Record<keyof Wire.Speeds, Term>>;
  type Ranges = Partial<Record<keyof Wire.Senses, number | null>>;
  type Roller<R> = (config: Changes, dialog: Changes, message: MessageConfig) => Promise<R>;

  interface Collection<T> {
    contents: T[];
    get(id: string): T | undefined;
  }

  interface HitPoints {
    value?: number | null;
    temp?: number | null;
    max?: number | null;
    tempmax?: number | null;
    effectiveMax?: number;
  }

  interface Attributes {
    prof?: number | null;
    hp?: HitPoints;
    ac?: { value?: number; calc?: string; calcs?: string[]; flat?: number | null; override?: number | null };
    death?: { success: number; failure: number };
    movement?: Speeds & { speeds?: Speeds; units?: string | null; ignoredDifficultTerrain?: Set<string> };
    senses?: Ranges & { ranges?: Ranges; units?: string | null };
    spellcasting?: string;
    spell?: { dc: number; attack: number };
    concentration?: { limit: number };
    exhaustion?: number;
  }

  /** `bonus` is new in 6.0. */
  interface RollSettings {
    bonus?: Term;
    mode?: number;
  }

  interface ActorData {
    attributes?: Attributes;
    abilities?: Record<
      string,
      { value: number; mod: number; bonuses?: { check: Term }; check?: { roll?: RollSettings } }
    >;
    skills?: Record<string, { prof?: { term: Term }; bonuses?: { check: Term }; roll?: RollSettings }>;
    bonuses?: { abilities?: { check: Term; skill: Term } };
    rolls?: { ability?: { check?: RollSettings; skill?: RollSettings } };
    details?: { level?: number };
    traits?: { size?: string; important?: boolean; ci?: { value: Set<string> } };
    spells?: Record<string, { value: number; level: number }>;
  }

  interface Actor {
    uuid: string;
    name: string;
    type: string;
    system: ActorData;
    _source: { system: ActorData };
    _embeddedPreparation?: boolean;
    statuses: Set<string>;
    items: Collection<Item>;
    effects: Collection<Effect>;
    appliedEffects: Effect[];
    getRollData(): Changes;
    applyDamage(damages: Damage[], options: DamageOptions): Promise<unknown>;
    rollSkill: Roller<Roll[] | null>;
    rollSavingThrow: Roller<Roll[] | null>;
    rollConcentration: Roller<Roll[] | null>;
    rollDeathSave: Roller<Roll[] | null>;
  }

  interface Effect {
    id: string;
    uuid: string;
    name: string;
    disabled: boolean;
    _source: {
      duration?: { value?: number; units?: string; seconds?: number; rounds?: number; turns?: number };
    };
    statuses: Set<string>;
    origin?: string | null;
    flags: { dnd5e?: { item?: { id?: string }; riders?: { statuses?: string[] } } };
  }

  interface Range {
    value?: number | null;
    reach?: number | null;
    units?: string | null;
    override?: boolean;
  }

  interface Uses {
    value: number;
    max: number;
    spent: number;
    recovery: { period: string; type?: string; formula?: string }[];
  }

  interface Item {
    actor: Actor | null;
    displayCard(message: MessageConfig): Promise<unknown>;
    delete(): Promise<unknown>;
    id: string;
    uuid: string;
    name: string;
    img: string;
    type: string;
    effects: { get(id: string): Effect | undefined };
    system: {
      activities?: Iterable<Activity>;
      description?: { value: string | null };
      level?: number;
      method?: string;
      prepared?: number;
      preparation?: { mode: string; prepared: boolean };
      properties?: Set<string>;
      range?: Range;
      uses?: Uses;
    };
    _source: {
      system: {
        activation?: Changes;
        properties?: string[];
        description?: { value: string | null };
        activities?: Record<string, { activation?: { override?: boolean } }>;
      };
    };
    clone(changes: Changes, options: { keepId: boolean }): Item;
    prepareFinalAttributes(): void;
    updateSource(changes: Changes): unknown;
    use(usage?: Usage): Promise<unknown>;
  }

  interface Activity {
    id: string;
    name: string;
    type: string;
    item: Item;
    actor: Actor | null;
    activation?: { type?: string };
    consumption: { spellSlot: boolean };
    duration?: { concentration?: boolean; value?: Term; units?: string };
    range: Range;
    target?: {
      template?: { type?: string; size?: Term; width?: Term; units?: string };
      affects?: { type?: string; count?: Term; choice?: boolean };
    };
    effects?: { _id: string; uuid?: string | null; onSave?: boolean }[];
    healing?: { formula: string; types: Set<string> };
    attack?: { type: { value: string } };
    applicableEffects?: { _id: string }[] | null;
    canUse?: boolean;
    uses?: Uses;
    damage?: { onSave?: string; parts: { formula: string; types: Set<string> }[] };
    save?: { ability: Set<string>; dc: { value?: number } };
    validAttackTypes?: Set<string>;
    profiles?: { uuid: string | null; name: string }[];
    use(usage: Usage, dialog: Changes, message: Changes): Promise<unknown>;
    consume(usage: Usage, message: Changes): Promise<unknown>;
    _prepareUsageUpdates?(usage: Usage, options: { returnErrors: true }): Promise<object | Error[]>;
    rollAttack?: Roller<Roll[] | null>;
    rollDamage: Roller<Roll[] | undefined>;
  }

  interface Usage {
    consume?: unknown;
    spell?: unknown;
    scaling?: unknown;
    cause?: unknown;
    /** Ours: the Ferocity that its user chose to spend. */
    wildbondCost?: number;
    concentration?: { begin?: boolean; end?: string | null };
  }

  interface UsageUpdates {
    actor: Changes;
    activity: Changes;
    item: (Changes & { _id: string })[];
  }

  interface Roll {
    total: number;
    d20?: { total: number };
    isCritical?: boolean;
    isFumble?: boolean;
    options: {
      type?: string;
      properties?: Iterable<string>;
      advantageMode?: number;
      advantage?: boolean;
      disadvantage?: boolean;
    };
    configureModifiers(): void;
    toJSON(): foundry.dice.Roll.Data;
  }

  interface RollProcess {
    subject?: Activity | null;
    advantage?: boolean;
    disadvantage?: boolean;
    rolls: { parts: string[]; data: Changes; options: Changes }[];
  }

  interface MessageConfig {
    create?: boolean;
    rollMode?: string;
    data?: object;
  }

  interface Message {
    id: string;
    rolls?: Roll[];
    getAssociatedActivity?(): Activity | undefined;
  }

  /** `uuid` became `actor` in 6.0. */
  interface Target {
    uuid?: string;
    actor?: string;
    ac?: number | null;
  }

  interface Damage {
    value: number;
    type: string;
    properties: Set<string>;
  }

  /** Marks a call of `applyDamage` as one of our commands. `temporary` is the temporary hit points given. */
  interface OwnDamage {
    request: string;
    temporary?: number;
  }

  interface DamageOptions {
    ignore?: boolean;
    origin?: Message;
    originatingMessage?: Message;
    midi?: { isCritical?: boolean; itemCardUuid?: string };
    wildbond?: OwnDamage;
  }

  interface UpdateOptions {
    isRest?: boolean;
    isAdvancement?: boolean;
  }

  /** A hook whose result is `Verdict` stops dnd5e when it returns false. */
  type Verdict = boolean | void;

  interface Hooks {
    preApplyDamage(actor: CoreActor, amount: number, updates: Changes, options: DamageOptions): Verdict;
    preUseActivity(activity: Activity, usage: Usage, dialog: Changes, message: Changes): Verdict;
    preActivityConsumption(activity: Activity, usage: Usage): Verdict;
    preRoll(config: RollProcess, dialog: Changes, message: MessageConfig): Verdict;
    rollAttack(rolls: Roll[], data?: { subject?: Activity | null }): void;
    renderChatMessage(message: ChatMessage, html: HTMLElement): void;
  }

  interface HookConfig {
    "dnd5e.activityConsumption"(
      activity: Activity,
      usage: Usage,
      message: Changes,
      updates: UsageUpdates,
    ): Verdict;
    "dnd5e.postAttackRollConfiguration"(rolls: Roll[], ...rest: Parameters<Hooks["preRoll"]>): void;
    "dnd5e.postUseActivity"(activity: Activity): void;
    "dnd5e.preActivityConsumption": Hooks["preActivityConsumption"];
    "dnd5e.preApplyDamage": Hooks["preApplyDamage"];
    "dnd5e.preEndConcentration"(actor: Actor): Verdict;
    "dnd5e.preRestCompleted"(actor: Actor, result: { type: string; updateData: Changes }): void;
    "dnd5e.preRollAttack": Hooks["preRoll"];
    "dnd5e.preRollDamage": Hooks["preRoll"];
    "dnd5e.preShortRest"(actor: Actor): void;
    "dnd5e.preDisplayCard"(item: Item): Verdict;
    "dnd5e.preSummon"(activity: Activity): Verdict;
    "dnd5e.preUseActivity": Hooks["preUseActivity"];
    "dnd5e.renderChatMessage": Hooks["renderChatMessage"];
    "dnd5e.rollAttack": Hooks["rollAttack"];
    "dnd5e.rollDamage": Hooks["rollAttack"];
    "dnd5e.rollDeathSave"(rolls: Roll[], details: { subject: Actor }): Verdict;
    "dnd5e.rollHitDie"(rolls: Roll[], details: { subject: Actor; updates: { actor: Changes } }): void;
    /** Carousel Combat Tracker's strip of portraits. */
    renderCombatDock(dock: { combat: Combat | null }, html: HTMLElement): void;
  }
}

declare const dnd5e: {
  canvas: {
    TokenPlacement: {
      place(config: {
        tokens: foundry.data.PrototypeToken[];
        origin?: TokenDocument;
      }): Promise<{ x: number; y: number }[]>;
    };
  };
  dice: { aggregateDamageRolls(rolls: Dnd.Roll[], options: { respectProperties: boolean }): Dnd.Roll[] };
  documents: {
    ActiveEffect5e: { createConcentrationEffectData(activity: Dnd.Activity, data: Changes): Changes };
    activity: { AttackActivity: { prototype: Dnd.Activity } };
  };
  utils: { convertLength(value: number, from: string, to: string, options: { strict: boolean }): number };
};

declare var MidiQOL: { configSettings?(): { doConcentrationCheck?: string } } | undefined;

interface CONFIG {
  DND5E: Record<"abilities" | "skills" | "damageTypes" | "conditionTypes" | "actorSizes", Dnd.Labels>;
}
