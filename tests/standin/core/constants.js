import { strict } from "./strict.js";
import { V14 } from "./target.js";

const numbered = (names, first = 0, step = 1) =>
  Object.fromEntries(names.split(" ").map((name, index) => [name, first + index * step]));
const SENSES = numbered("NONE LIMITED NORMAL PROXIMITY DISTANCE", 0, 10);
const DIRECTIONS = numbered("BOTH LEFT RIGHT");

export const CONST = strict(
  "CONST",
  {
    ACTIVE_EFFECT_MODES: numbered("CUSTOM MULTIPLY ADD DOWNGRADE UPGRADE OVERRIDE"),
    CHAT_MESSAGE_STYLES: numbered("OTHER OOC IC EMOTE"),
    DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
    DOCUMENT_OWNERSHIP_LEVELS: numbered("INHERIT NONE LIMITED OBSERVER OWNER", -1),
    GRID_DIAGONALS: numbered("EQUIDISTANT EXACT APPROXIMATE RECTILINEAR ALTERNATING_1 ALTERNATING_2 ILLEGAL"),
    GRID_TYPES: numbered("GRIDLESS SQUARE HEXODDR HEXEVENR HEXODDQ HEXEVENQ"),
    IMAGE_FILE_EXTENSIONS: Object.fromEntries(
      "apng avif bmp gif jpeg jpg png svg tiff webp".split(" ").map((type) => [type, `image/${type}`]),
    ),
    TEXT_ANCHOR_POINTS: numbered("CENTER BOTTOM TOP LEFT RIGHT"),
    TOKEN_DISPLAY_MODES: numbered("NONE CONTROL OWNER_HOVER HOVER OWNER ALWAYS", 0, 10),
    TOKEN_DISPOSITIONS: numbered("SECRET HOSTILE NEUTRAL FRIENDLY", -2),
    USER_ROLES: numbered("NONE PLAYER TRUSTED ASSISTANT GAMEMASTER"),
    WALL_DOOR_STATES: numbered("CLOSED OPEN LOCKED"),
    WALL_DOOR_TYPES: numbered("NONE DOOR SECRET"),
    WALL_MOVEMENT_TYPES: { NONE: 0, NORMAL: 20 },
    WALL_SENSE_TYPES: SENSES,
    WALL_DIRECTIONS: DIRECTIONS,
    ...(V14 && { EDGE_SENSE_TYPES: SENSES, EDGE_DIRECTIONS: DIRECTIONS }),
  },
  ["EDGE_SENSE_TYPES", "EDGE_DIRECTIONS"],
);
