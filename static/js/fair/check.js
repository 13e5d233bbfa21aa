/** Checking a deal's proof against what this browser saw. `fair_deal.py` has its twin. */

/**
 * @typedef {{seat: number, move: string, drew?: boolean, tile?: string}} SeenEvent
 * @typedef {{dealt: string[], held: string[], events: SeenEvent[], shown_hands: string[][]}} Seen
 * @typedef {{slot: number, tile: string, salt: string}} Opening
 * @typedef {{commitments: string[], seeds: string[], openings: Opening[]}} Proof
 *
 * @typedef {object} Witness What a browser stored before a deal, and saw after it.
 * @property {1} format
 * @property {string} match
 * @property {number} round
 * @property {number} seat
 * @property {number} seats
 * @property {number[]} computers
 * @property {string[]} commitments
 * @property {string} seed
 * @property {Seen} saw
 *
 * @typedef {Witness & {proof: Proof}} Evidence
 * @typedef {{status: "verified" | "failed" | "unchecked", cause: string}} Verdict
 * @typedef {Verdict & {round: number, evidence?: Evidence}} Finding
 */

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} text */
async function hash(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return toHex(new Uint8Array(digest));
}

/**
 * @param {string} match
 * @param {number} round
 * @param {Opening} opening
 */
export function commitment(match, round, { slot, tile, salt }) {
  return hash(`${match}:${round}:${slot}:${tile}:${salt}`);
}

/**
 * The slots in the order dealt.
 * @param {string[]} commitments
 * @param {string[]} seeds
 */
export async function dealingOrder(commitments, seeds) {
  const key = await hash(`${commitments.join(",")}|${seeds.join(",")}`);
  const ranks = await Promise.all(commitments.map((_, slot) => hash(`${key}:${slot}`)));
  return ranks.map((_, slot) => slot).sort((a, b) => (ranks[a] < ranks[b] ? -1 : 1));
}

/**
 * @param {Evidence} evidence
 * @returns {Promise<Verdict>}
 */
export async function check(evidence) {
  const cause = await brokenPromise(evidence);
  if (cause) return { status: "failed", cause };
  if (evidence.proof.seeds[evidence.seat] !== evidence.seed) {
    return { status: "unchecked", cause: "seed-unused" };
  }
  if (!(await tilesFollowedTheOrder(evidence))) return { status: "failed", cause: "order" };
  return { status: "verified", cause: "" };
}

/** @param {Evidence} evidence */
async function brokenPromise({ match, round, seats, computers, commitments, proof }) {
  const { seeds, openings } = proof;
  if (JSON.stringify(proof.commitments) !== JSON.stringify(commitments)) return "commitments";
  const isSeed = (/** @type {unknown} */ seed) =>
    typeof seed === "string" && /^([0-9a-f]{32})?$/i.test(seed);
  if (!Array.isArray(seeds) || seeds.length !== seats || !seeds.every(isSeed)) return "seeds";
  if (computers.some((seat) => seeds[seat])) return "computer-seed";
  if (!Array.isArray(openings)) return "opening";
  for (const opening of openings) {
    if (!Number.isInteger(opening?.slot) || typeof opening.tile !== "string") return "opening";
    if ((await commitment(match, round, opening)) !== commitments[opening.slot]) return "opening";
  }
  const tiles = new Set(openings.map(({ tile }) => tile.split("-").sort().join("-")));
  return tiles.size < openings.length ? "duplicate" : null;
}

/**
 * Deals the slots again, with `undefined` for each tile that is still face down.
 * @param {Evidence} evidence
 */
async function tilesFollowedTheOrder({ seat, seats, saw, proof }) {
  const opened = new Map(proof.openings.map(({ slot, tile }) => [slot, tile]));
  const pile = (await dealingOrder(proof.commitments, proof.seeds)).map((slot) => opened.get(slot));
  const hands = Array.from({ length: seats }, () => pile.splice(0, saw.dealt.length));
  const received = [...hands[seat]];
  if (!sameTiles(received, saw.dealt)) return false;
  for (const event of saw.events) {
    const hand = hands[event.seat];
    const [played] = event.move.split("@");
    if (event.drew) {
      if (!pile.length || (event.seat === seat && event.tile !== pile[0])) return false;
      received.push(event.tile);
      hand.push(pile.shift());
    } else if (played.includes("-")) {
      if (!hand.includes(played)) return false;
      hand.splice(hand.indexOf(played), 1);
    }
  }
  return (
    saw.held.every((tile) => received.includes(tile)) &&
    saw.shown_hands.every((shown, other) => sameTiles(hands[other], shown))
  );
}

/**
 * @param {(string | undefined)[]} first
 * @param {string[]} second
 */
function sameTiles(first, second) {
  return first.toSorted().join() === second.toSorted().join();
}
