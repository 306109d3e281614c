/**
 * With no server to grant the lead, the GMs' tabs choose. A tab claims it by writing a world setting, and
 * leads only while that setting names it. Foundry shows every client the writes in one order, so the last
 * claim wins everywhere. The leader says "here" on the module's socket, and the others claim when it stops.
 */

import { isObject } from "../../../core/conform.mjs";
import { MODULE_ID } from "../../../core/module.mjs";
import { subscribe } from "../../../core/topics.mjs";
import { openCards } from "../lost-rulings.mjs";
import { pause } from "./workers.mjs";

const CHANNEL = `module.${MODULE_ID}`;
/** Where a closing tab leaves its ticket, so that after a reload this browser need not wait for it. */
const RESIGNED = `${MODULE_ID}.resigned`;
/** For a rival's claim to arrive, and for the last leader to see this one. */
const SETTLING_SECONDS = 0.5;
const BEATS = { neverHeard: 4, fallenSilent: 10, toReload: 15 };
const CLAIMS_AGAINST_A_RIVAL = 2;

/**
 * `ticket` names this tab for as long as it stands.
 * @typedef {{changed(): void, refused(error: unknown): void}} Voter
 * @type {{ticket: string, voter: Voter, claiming: boolean, settled: boolean} | null}
 */
let candidate = null;
let leader = { heard: false, resigned: false, silentBeats: 0 };
let rivalry = { rival: "", times: 0 };

function holder() {
  const [userId, ticket] = game.settings.get(MODULE_ID, "leader").split(" ");
  return { user: game.users.get(userId), ticket };
}

function holdsClaim() {
  return candidate !== null && holder().ticket === candidate.ticket;
}

/** @returns {"leader" | "standby" | "undecided"} */
export function standing() {
  if (holdsClaim()) return candidate?.settled ? "leader" : "undecided";
  return leader.heard && !candidate?.claiming ? "standby" : "undecided";
}

/** @param {"who" | "here" | "resigned"} word */
function tell(word) {
  const recipients = game.users.filter((user) => user.isGM).map((user) => user.id);
  game.socket.emit(CHANNEL, { to: "candidates", word, ticket: candidate?.ticket }, { recipients });
}

/** How many beats of silence mean that the lead is free. */
function patience() {
  const { user, ticket } = holder();
  const isOurUser = user === game.user;
  // Foundry can take a user for offline when one of their two tabs closes.
  const offline = !isOurUser && !user?.active;
  const gone = leader.resigned || offline || localStorage.getItem(RESIGNED) === ticket;
  if (!gone) return leader.heard ? BEATS.fallenSilent : BEATS.neverHeard;
  // Only the leader's browser can finish or undo this fight's rulings, and it may just be reloading.
  const inPlay = game.combats.some((combat) => combat.started) || openCards().length > 0;
  return leader.heard && !isOurUser && inPlay ? BEATS.toReload : 0;
}

async function claim() {
  const me = candidate;
  if (!me || me.claiming) return;
  me.claiming = true;
  me.voter.changed();
  try {
    // Foundry drops a write that changes nothing, so each claim is different.
    await game.settings.set(MODULE_ID, "leader", `${game.user.id} ${me.ticket} ${foundry.utils.randomID()}`);
    await pause(SETTLING_SECONDS);
    me.settled = holdsClaim();
  } catch (error) {
    if (me === candidate) me.voter.refused(error);
  }
  me.claiming = false;
  if (me === candidate) me.voter.changed();
}

function claimIfFree() {
  if (candidate && !holdsClaim() && leader.silentBeats >= patience()) void claim();
}

function noteLeader() {
  leader = { heard: !holdsClaim(), resigned: false, silentBeats: 0 };
  if (candidate && !holdsClaim()) candidate.settled = false;
  candidate?.voter.changed();
}

/**
 * Two tabs think that they lead, so one has missed a write, and a new claim reaches both. If even that does
 * not settle it, the lower ticket gives way.
 * @param {string} rival  Its ticket.
 */
function meetRival(rival) {
  if (!candidate) return;
  rivalry = { rival, times: rivalry.rival === rival ? rivalry.times + 1 : 1 };
  if (rivalry.times <= CLAIMS_AGAINST_A_RIVAL) return void claim();
  if (candidate.ticket > rival) return;
  candidate.ticket = foundry.utils.randomID();
  noteLeader();
}

/**
 * @param {unknown} packet
 * @param {string} senderId
 */
function hear(packet, senderId) {
  if (!candidate || !isObject(packet) || packet.to !== "candidates") return;
  if (!game.users.get(senderId)?.isGM || packet.ticket === candidate.ticket) return;
  if (packet.word === "who" && holdsClaim()) tell("here");
  else if (packet.word === "here") void (holdsClaim() ? meetRival(String(packet.ticket)) : noteLeader());
  else if (packet.word === "resigned" && packet.ticket === holder().ticket) {
    leader.resigned = true;
    claimIfFree();
  }
}

export function watchElection() {
  game.socket.on(CHANNEL, hear);
  subscribe((topic) => void (topic === "leader" && noteLeader()));
  Hooks.on("userConnected", claimIfFree);
}

/** @param {Voter} voter */
export function stand(voter) {
  if (candidate) return;
  candidate = { ticket: foundry.utils.randomID(), voter, claiming: false, settled: false };
  leader = { heard: false, resigned: false, silentBeats: 0 };
  tell("who");
  claimIfFree();
}

export function resign() {
  const ticket = holdsClaim() && candidate?.ticket;
  if (ticket) tell("resigned");
  candidate = null;
  try {
    if (ticket) localStorage.setItem(RESIGNED, ticket);
  } catch {
    // With no room for the note, the next tab waits a few beats longer.
  }
}

export function electionBeat() {
  if (holdsClaim()) return tell("here");
  leader.silentBeats += 1;
  claimIfFree();
}
