/** This browser's part in the fair deal, from the seed to the verdict. */

import { fetchJson } from "../lib/requests.js";
import { check } from "./check.js";
import { createMark } from "./mark.js";
import { createWitness } from "./witness.js";

/** @import {State} from "../state/types.js" */
/** @import {Evidence, Finding, Witness} from "./check.js" */

/** @param {string} match */
export function createFairDeal(match) {
  const witness = createWitness(match);
  const mark = createMark(judge);
  /** Each round is checked once. @type {Map<number, Promise<Finding>>} */
  const checks = new Map();
  /** By round, once its check is done. @type {Map<number, Finding>} */
  const findings = new Map();
  /** The round on the table, and whether it is over. */
  let shown = { round: 0, isOver: false };

  const showMark = () => mark.show(shown.isOver ? findings.get(shown.round) : undefined);

  /** @param {number} round */
  function judge(round) {
    const check = checks.get(round) ?? verify(round, witness.of(round)).then(note);
    checks.set(round, check);
    return check;
  }

  /** @param {Finding} finding */
  function note(finding) {
    findings.set(finding.round, finding);
    if (finding.status === "failed") mark.raiseAlarm(finding);
    showMark();
    return finding;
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
        checks.delete(round);
        findings.delete(round);
      }
      shown = { round: 0, isOver: false };
    },

    /** @param {State} state from the server, never one with a move laid ahead of it */
    update(state) {
      if (state.seat === null) return;
      witness.observe(state);
      // A dropped connection can skip a round's end, but must not skip its check.
      if (shown.round > 0 && state.table.round !== shown.round) judge(shown.round);
      shown = { round: state.table.round, isOver: state.phase !== "playing" };
      if (shown.round > 0 && shown.isOver) judge(shown.round);
      showMark();
    },
  };
}

/**
 * Fetch a finished round's proof, and judge it.
 * @param {number} round
 * @param {Witness | undefined} witness
 * @returns {Promise<Finding>}
 */
async function verify(round, witness) {
  /** @type {(cause: string, evidence?: Evidence) => Finding} */
  const unchecked = (cause, evidence) => ({ status: "unchecked", cause, round, evidence });
  if (!witness?.saw.dealt.length) return unchecked("elsewhere");
  if (!witness.seed) return unchecked("seed-unused");
  const proof = await fetchJson(`/matches/${witness.match}/deals/${round}/`);
  if (!proof) return unchecked("no-proof");
  const evidence = { ...witness, proof };
  if (!crypto.subtle) return unchecked("no-crypto", evidence);
  return { ...(await check(evidence)), round, evidence };
}
