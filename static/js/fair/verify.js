/** Fetching a finished round's proof and judging it. */

import { check } from "./check.js";

/** @import {Evidence, Verdict, Witness} from "./check.js" */

/** @typedef {Verdict & {round: number, evidence?: Evidence}} Finding */

/**
 * @param {number} round
 * @param {Witness | undefined} witness
 * @returns {Promise<Finding>}
 */
export async function verify(round, witness) {
  /** @type {(cause: string, evidence?: Evidence) => Finding} */
  const unchecked = (cause, evidence) => ({ status: "unchecked", cause, round, evidence });
  if (!witness?.saw.dealt.length) return unchecked("elsewhere");
  if (!witness.seed) return unchecked("seed-unused");
  const proof = await fetchProof(witness);
  if (!proof) return unchecked("no-proof");
  const evidence = { ...witness, proof };
  if (!crypto.subtle) return unchecked("no-crypto", evidence);
  return { ...(await check(evidence)), round, evidence };
}

/** @param {Witness} witness */
async function fetchProof({ match, round }) {
  try {
    const response = await fetch(`/matches/${match}/deals/${round}/`);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
