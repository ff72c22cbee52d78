// The verdicts that an item can be given. The keys are those of `inforce review`.

import { valueOf, wordsOf } from "../quotes.js";

const MOST_NUMBERED = 9;

/** Each is { key, label, done, motion }. One that keeps a side has that `side` too. */
export function choicesFor(item) {
  if (item.sort === "verdict") {
    return [{ key: "u", label: "Undo this verdict", done: "Undone", motion: { action: "undo", verdict: item.id } }];
  }
  return item.sort === "conflict" ? resolutions(item) : acceptOrReject(item);
}

/** The verdicts that fit any of several items. Each is { key, label, rulings: [{ item, motion, done }] }. */
export function choicesForAll(items) {
  const labels = { a: "Accept", r: "Reject", f: "Keep what is in force", b: "All sides hold", n: "No side holds" };
  const offers = items.flatMap((item) => choicesFor(item).map((choice) => ({ item, ...choice })));
  return Object.entries(labels)
    .map(([key, label]) => ({ key, label, rulings: offers.filter((offer) => offer.key === key) }))
    .filter(({ rulings }) => rulings.length > 0);
}

function resolutions({ id, sides, claims }) {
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
    { key: "b", label: all, done: all, motion: keeping(claims) },
    { key: "n", label: none, done: none, motion: keeping([]) },
  ];
}

function acceptOrReject({ sort, sides }) {
  const claim = sides.at(-1).lead.claim.id;
  return [
    { key: "a", label: `Accept the ${sort}`, done: "Accepted", motion: { action: "accept", claim }, isPrimary: true },
    { key: "r", label: `Reject the ${sort}`, done: "Rejected", motion: { action: "reject", claim } },
  ];
}
