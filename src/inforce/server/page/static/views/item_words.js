// What the list and the detail both say of an item.

import { visit } from "../api.js";
import { h } from "../dom.js";
import { marked, valueOf, wordsOf } from "../quotes.js";

const LONGEST_VALUE = 40;
const BARE_NUMBER = /^[\d.,]+$/;
const DEEDS = {
  accept: "accepted this",
  reject: "rejected this",
  supersede: "replaced one claim with another",
  resolve: "resolved this",
  pin: "pinned this",
  unpin: "unpinned this",
  ban: "banned a pattern",
  dismiss: "dismissed this as misread",
  amend: "recorded this correction",
};

export const SORTS = {
  conflict: { name: "Conflict", plural: "Conflicts", tone: "bad" },
  edit: { name: "Edit", plural: "Edits", tone: "warn" },
  rename: { name: "Rename", plural: "Renames", tone: "violet" },
  proposal: { name: "Proposal", plural: "Proposals", tone: "blue" },
  check: { name: "Check", plural: "Checks", tone: "violet" },
  verdict: { name: "Verdict", plural: "Ruled", tone: "good" },
};

export function titleOf(item) {
  const { sort, sides, ruling } = item;
  const { lead } = sides[0];
  if (sort === "verdict") return deedOf(ruling);
  if (sort === "rename") return between("→", [lead.claim.old, lead.claim.new]);
  if (sort === "proposal" || sort === "check") return lead.meaning || wordsOf(lead);
  return contrastOf(item) ?? (sort === "edit" ? "An accepted sentence was edited" : marked(lead));
}

/** Such as "30 days or 90 days". Null where the marks would say nothing alone: bare numbers, or scattered words. */
export function contrastOf({ sort, sides }) {
  const isTelling = ({ lead }) =>
    (lead.claim.new || lead.parts.filter((part) => part.marked).length === 1) &&
    valueOf(lead).length <= LONGEST_VALUE &&
    !BARE_NUMBER.test(valueOf(lead));
  const values = [...new Set(sides.map((side) => valueOf(side.lead)))];
  return values.length > 1 && sides.every(isTelling) ? between(sort === "edit" ? "→" : "or", values.slice(0, 3)) : null;
}

function between(word, texts) {
  return texts.map((text, at) => [at > 0 && h("span.between", ` ${word} `), h("bdi", text)]);
}

export function deedOf({ actor, verdict }) {
  const isBulk = ["accept", "reject"].includes(verdict.action) && verdict.claims.length > 2;
  const deed = isBulk ? `ruled on ${verdict.claims.length} claims at once` : DEEDS[verdict.action];
  return `${actor === visit.name ? "You" : actor} ${deed ?? "ruled on this"}`;
}
