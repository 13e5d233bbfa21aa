/** This browser's part in the fair deal (docs/fair-deal.md), from the seed to the verdict. */

import { createMark } from "./mark.js";
import { verify } from "./verify.js";
import { createWitness } from "./witness.js";

/** @import {Finding} from "./verify.js" */
/** @import {State} from "../table/types.js" */

/**
 * @param {HTMLElement} root
 * @param {string} match
 */
export function createFairDeal(root, match) {
  const witness = createWitness(match);
  const mark = createMark(root);
  /** By round, and undefined while the check runs. @type {Map<number, Finding | undefined>} */
  const findings = new Map();
  /** The round on the table, and whether it is over. */
  let shown = { round: 0, isOver: false };

  const showMark = () => mark.show(shown.isOver ? findings.get(shown.round) : undefined);

  /** @param {number} round */
  async function judge(round) {
    if (round === 0 || findings.has(round)) return;
    findings.set(round, undefined);
    const finding = await verify(round, witness.of(round));
    findings.set(round, finding);
    if (finding.status === "failed") mark.raiseAlarm(finding);
    showMark();
  }

  return {
    noteDeal: witness.noteDeal,
    seedFor: witness.seedFor,

    /**
     * After the site has gone back to an earlier position, what was seen since can't be checked.
     * @param {number} first the round that it went back to
     */
    forgetFrom(first) {
      for (let round = first; round <= shown.round + 1; round++) {
        witness.forget(round);
        findings.delete(round);
      }
      shown = { round: 0, isOver: false };
    },

    /** @param {State} state from the server, never one with a move laid ahead of it */
    update(state) {
      if (state.seat === null) return;
      witness.observe(state);
      // A dropped connection can skip a round's end, but must not skip its check.
      if (state.table.round !== shown.round) judge(shown.round);
      shown = { round: state.table.round, isOver: state.phase !== "playing" };
      if (shown.isOver) judge(shown.round);
      showMark();
    },
  };
}
