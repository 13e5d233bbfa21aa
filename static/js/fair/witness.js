/** Remembers each deal's commitments, this player's seed, and what they then saw. */

import { forget, load, save } from "../lib/storage.js";
import { toHex } from "./check.js";

/** @import {State} from "../state/types.js" */
/** @import {Witness} from "./check.js" */

const INDEX_KEY = "dominoes.deals";
const SEEDS_KEY = "dominoes.seeds";
const ROUNDS_KEPT = 40;

/** @param {string} match */
export function createWitness(match) {
  /** Stands in for storage that is blocked or full. @type {Map<number, Witness>} */
  const memory = new Map();
  const keyOf = (/** @type {number} */ round) => `dominoes.deal.${match}.${round}`;

  /**
   * Storage comes first, since another tab may have made the seed.
   * @param {number} round
   * @returns {Witness | undefined}
   */
  function of(round) {
    const stored = load(keyOf(round));
    return isWitness(stored) ? stored : memory.get(round);
  }

  /** @param {Witness} witness */
  function keep(witness) {
    memory.set(witness.round, witness);
    // An older copy left in storage would hide this one.
    if (!save(keyOf(witness.round), witness)) forget(keyOf(witness.round));
  }

  return {
    of,

    /** @param {number} round */
    forget(round) {
      memory.delete(round);
      forget(keyOf(round));
    },

    /**
     * The first commitments for a round stand, whatever the server sends later.
     * @param {{round: number, commitments: string[]}} deal
     */
    noteDeal({ round, commitments }) {
      if (of(round)) return;
      makeRoomFor(keyOf(round));
      const saw = { dealt: [], held: [], events: [], shown_hands: [] };
      const seating = { seat: 0, seats: 0, computers: [] };
      keep({ format: 1, match, round, ...seating, commitments, seed: "", saw });
    },

    /**
     * Given only once the commitments are kept, or the server could fit them to it.
     * @param {number} round
     */
    seedFor(round) {
      const witness = of(round);
      if (!witness) return undefined;
      if (!witness.seed) {
        witness.seed = takeSeed(witness.commitments.join());
        keep(witness);
      }
      return witness.seed;
    },

    /**
     * Only ever adds, so that the server can't rewrite what was seen.
     * @param {State} state
     */
    observe(state) {
      const { seat, players, hand, events } = state;
      const witness = of(state.table.round);
      if (!witness || seat === null) return;
      const { saw } = witness;
      if (saw.dealt.length === 0) {
        saw.dealt = handAsDealt(state);
        witness.seat = seat;
        witness.seats = players.length;
        witness.computers = players.flatMap((p, index) => (p.computer && !p.stand_in ? index : []));
      }
      saw.held = [...new Set([...saw.held, ...hand])];
      saw.events.push(...events.slice(saw.events.length));
      if (saw.shown_hands.length === 0) saw.shown_hands = state.shown_hands ?? [];
      keep(witness);
    },
  };
}

/**
 * Two tabs hear of a deal at once, before either can see what the other stores. So each seed is
 * made a deal ahead, where both will find it.
 * @param {string} deal its commitments
 * @returns {string}
 */
function takeSeed(deal) {
  const stored = load(SEEDS_KEY);
  if (stored?.deal === deal) return stored.seed;
  const seed = stored?.next ?? randomSeed();
  // Left in storage, a seed that the server knows would be given again.
  if (!save(SEEDS_KEY, { deal, seed, next: randomSeed() })) forget(SEEDS_KEY);
  return seed;
}

const randomSeed = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

/** @param {State} state */
function handAsDealt({ seat, hand, events }) {
  const own = events.filter((event) => event.seat === seat);
  const played = own.map(({ move }) => move.split("@")[0]).filter((tile) => tile.includes("-"));
  return [...hand, ...played].filter((tile) => !own.some((event) => event.tile === tile));
}

/**
 * @param {any} value
 * @returns {value is Witness}
 */
function isWitness(value) {
  const { dealt, held, events, shown_hands } = value?.saw ?? {};
  const lists = [value?.commitments, value?.computers, dealt, held, events, shown_hands];
  return value?.format === 1 && typeof value.seed === "string" && lists.every(Array.isArray);
}

/** @param {string} key */
function makeRoomFor(key) {
  const stored = load(INDEX_KEY);
  const keys = [...(Array.isArray(stored) ? stored : []), key];
  for (const old of keys.slice(0, -ROUNDS_KEPT)) forget(old);
  save(INDEX_KEY, keys.slice(-ROUNDS_KEPT));
}
