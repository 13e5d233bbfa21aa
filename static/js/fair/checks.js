/** Each round's check: made once, and shown wherever it belongs. */

import { part } from "../lib/dom.js";
import { fetchJson } from "../lib/requests.js";
import { check } from "./check.js";
import { createAlarm, createDealDialog, createMark } from "./mark.js";

/** @import {Evidence, Finding, Witness} from "./check.js" */

/**
 * @param {string} match
 * @param {(round: number) => Witness | undefined} witnessOf
 * @param {() => number | null} seatOf the viewer
 */
export function createChecks(match, witnessOf, seatOf) {
  /** @type {Map<number, Promise<Finding>>} */
  const checks = new Map();
  const dealDialog = createDealDialog(judge);
  const raiseAlarm = createAlarm(dealDialog.open);
  /** Whoever came by a seat's link sees the rounds up to this one as a spectator does. */
  const hiddenThrough = Number(part("deal-dialog").dataset.hiddenThrough);

  /** @param {number} round */
  function judge(round) {
    const seat = round > hiddenThrough ? seatOf() : null;
    const check =
      checks.get(round) ?? verify(match, round, seat, witnessOf(round)).then(soundAlarm);
    checks.set(round, check);
    return check;
  }

  /** @param {Finding} finding */
  function soundAlarm(finding) {
    if (finding.status === "failed") raiseAlarm(finding);
    return finding;
  }

  return {
    judge,
    ...dealDialog,
    mark: createMark(judge, dealDialog.open),
    /** @param {number} round */
    forget: (round) => checks.delete(round),
  };
}

/**
 * Fetch a finished round's proof, and judge it.
 * @param {string} match
 * @param {number} round
 * @param {number | null} seat
 * @param {Witness | undefined} witness
 * @returns {Promise<Finding>}
 */
async function verify(match, round, seat, witness) {
  /** @type {(cause: string, evidence?: Evidence) => Finding} */
  const unchecked = (cause, evidence) => ({ status: "unchecked", cause, round, evidence });
  if (seat === null) return unchecked("spectator");
  const proof = await fetchJson(`/matches/${match}/deals/${round}/`);
  if (!witness?.seed && proof?.seeds[seat] === "") return unchecked("no-seed");
  // Another seat's record, on a shared device, holds a hand that this viewer's proof won't open.
  if (!witness?.saw.dealt.length || witness.seat !== seat) return unchecked("elsewhere");
  if (!witness.seed) return unchecked("seed-unused");
  if (!proof) return unchecked("no-proof");
  const evidence = { ...witness, proof };
  if (!crypto.subtle) return unchecked("no-crypto", evidence);
  return { ...(await check(evidence)), round, evidence };
}
