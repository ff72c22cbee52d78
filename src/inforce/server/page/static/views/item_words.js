// What the list and the detail both say of an item.

import { visit } from "../api.js";
import { h } from "../dom.js";
import { valueOf, wordsOf } from "../quotes.js";

const LONGEST_VALUE = 40;
const DEEDS = {
  accept: "accepted this",
  reject: "rejected this",
  supersede: "replaced one claim with another",
  resolve: "resolved this",
  pin: "pinned this",
  unpin: "unpinned this",
  ban: "banned a pattern",
  dismiss: "dismissed this as misread",
  amend: "amended this",
};

export const SORTS = {
  conflict: { name: "Conflict", plural: "Conflicts", tone: "bad" },
  edit: { name: "Edit", plural: "Edits", tone: "warn" },
  rename: { name: "Rename", plural: "Renames", tone: "violet" },
  proposal: { name: "Proposal", plural: "Proposals", tone: "blue" },
  check: { name: "Check", plural: "Checks", tone: "violet" },
  verdict: { name: "Verdict", plural: "Ruled", tone: "good" },
};

export function titleOf({ sort, sides, ruling }) {
  const { claim } = sides[0].lead;
  const values = sides.map((side) => valueOf(side.lead));
  const between = (word, texts) => texts.map((text, at) => [at > 0 && h("span.between", ` ${word} `), h("bdi", text)]);
  if (sort === "verdict") return deedOf(ruling);
  if (sort === "rename") return between("→", [claim.old, claim.new]);
  if (sort === "proposal" || sort === "check") return sides[0].lead.meaning || wordsOf(sides[0].lead);
  const areTelling = new Set(values).size > 1 && values.every((value) => value && value.length <= LONGEST_VALUE);
  if (areTelling) return between(sort === "edit" ? "→" : "or", [...new Set(values)].slice(0, 3));
  return sort === "edit" ? "An accepted sentence was edited" : wordsOf(sides[0].lead);
}

export function deedOf({ actor, verdict }) {
  const isBulk = ["accept", "reject"].includes(verdict.action) && verdict.claims.length > 2;
  const deed = isBulk ? `ruled on ${verdict.claims.length} claims at once` : DEEDS[verdict.action];
  return `${actor === visit.name ? "You" : actor} ${deed ?? "ruled on this"}`;
}
