// The verdicts that an item can be given.

import { visit } from "../api.js";
import { editChecks } from "../checks.js";
import { amend, editNames, undoAfterAsking } from "../corrections.js";
import { valueOf, wordsOf } from "../quotes.js";

const MOST_NUMBERED = 9;
const BULK_LABELS = {
  a: "Accept",
  r: "Reject",
  f: "Keep what is in force",
  b: "All sides hold",
  n: "No side holds",
  o: "Accept with no check",
  d: "Dismiss as misread",
};

/**
 * Each is { key, label } with either { motion, done }, or `form(verdict)` if there is more to say first.
 * One that keeps a side has that `side` too.
 */
export function choicesFor(item) {
  if (item.closed || !visit.mayPropose) return [];
  if (!visit.mayRule) return item.ruling ? [] : [{ ...amendment(item), label: "Propose a correction…" }];
  return (
    { verdict: undoing, conflict: resolutions, rename: renaming, check: enforcing }[item.sort]?.(item) ??
    acceptOrReject(item)
  );
}

/** The verdicts that fit any of several items. Each is { key, label, done, items, motions }. */
export function choicesForAll(items) {
  const offers = items.flatMap((item) => choicesFor(item).map((choice) => ({ item, ...choice })));
  return Object.entries(BULK_LABELS).flatMap(([key, label]) => {
    const fitting = offers.filter((offer) => offer.key === key && offer.motion);
    const [chosen, motions] = [fitting.map(({ item }) => item), fitting.map(({ motion }) => motion)];
    return fitting.length
      ? { key, label, done: `Ruled on ${fitting.length} of ${items.length}`, items: chosen, motions }
      : [];
  });
}

const claimOf = ({ sides }) => sides.at(-1).lead.claim;

function undoing({ id, ruling }) {
  const own = { done: "Undone", motion: { action: "undo", verdict: id } };
  const theirs = { form: (verdict) => undoAfterAsking(ruling, verdict) };
  return [{ key: "u", label: "Undo this verdict", ...(ruling.actor === visit.name ? own : theirs) }];
}

function resolutions(item) {
  const { id, sides, claims } = item;
  const keeping = (keep) => ({ action: "resolve", conflict: id, keep });
  const keepSide = (side, at) => ({
    key: at < MOST_NUMBERED ? String(at + 1) : null,
    label: "Keep this",
    done: `Kept “${valueOf(side.lead) || wordsOf(side.lead)}”`,
    motion: keeping([side.lead.claim.id]),
    side,
  });
  const bySide = sides.map(keepSide);
  const [all, none] = sides.length === 2 ? ["Both hold", "Neither holds"] : ["All hold", "None holds"];
  return [
    ...bySide,
    ...bySide.filter(({ side }) => side.governs).map((choice) => ({ ...choice, key: "f", isAlias: true })),
    dismissal("Not a conflict", { conflict: id }),
    { key: "b", label: all, done: all, motion: keeping(claims) },
    { key: "n", label: none, done: none, motion: keeping([]) },
    amendment(item),
  ];
}

/** Rejecting would take the sentence out of force, which is seldom what a wrong rename calls for. */
function renaming(item) {
  const claim = claimOf(item);
  const notARename = dismissal("Not a rename", { claim: claim.id });
  return [
    acceptance(item),
    notARename,
    { ...notARename, key: "r", isAlias: true },
    { key: "e", label: "Correct the names…", form: (verdict) => editNames(claim, verdict) },
  ];
}

function enforcing(item) {
  const [accept, ...others] = acceptOrReject(item);
  return [{ ...accept, label: "Enforce it", done: "Enforced" }, ...others];
}

function checkChoices({ sides }) {
  const { enforced } = sides.at(-1);
  if (!enforced) return [];
  const motion = { action: "accept", claim: enforced.claim.id, checks: [] };
  return [
    { key: "o", label: "Accept with no check", done: "Accepted with no check", motion },
    { key: "c", label: "Edit the check…", form: (verdict) => editChecks(enforced, verdict) },
  ];
}

function acceptOrReject(item) {
  const claim = claimOf(item).id;
  return [
    acceptance(item),
    ...checkChoices(item),
    {
      key: "r",
      label: `Reject the ${item.sort === "check" ? "rule" : item.sort}`,
      done: "Rejected",
      motion: { action: "reject", claim },
    },
    ...(item.sort === "proposal" ? [dismissal("Not a decision", { claim })] : []),
    amendment(item),
  ];
}

function acceptance(item) {
  const motion = { action: "accept", claim: claimOf(item).id };
  return { key: "a", label: `Accept the ${item.sort}`, done: "Accepted", motion, isPrimary: true };
}

function dismissal(label, target) {
  return { key: "d", label, done: `Dismissed: ${label.toLowerCase()}`, motion: { action: "dismiss", ...target } };
}

function amendment(item) {
  const { lead } = item.sides.at(-1);
  const target = item.sort === "conflict" ? { conflict: item.id } : { claim: lead.claim.id };
  return { key: "e", label: "It is actually…", form: (verdict) => amend(target, lead, verdict) };
}
