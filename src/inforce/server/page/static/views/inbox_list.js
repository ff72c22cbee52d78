import { visit } from "../api.js";
import { chip, emptyState, h, unseen } from "../dom.js";
import { ago } from "../format.js";
import { marked, originOf, wordsOf } from "../quotes.js";
import { linkTo } from "../routes.js";
import { waitingIn } from "../waiting.js";
import { SORTS, titleOf } from "./item_words.js";

export const mayPick = (item) => visit.mayRule && item.sort !== "verdict" && !item.closed;

export function tabs({ inbox: { totals }, tab }) {
  const one = (sort, name, count) =>
    h(
      "a",
      { href: linkTo("inbox", { tab: sort }), "aria-current": sort === tab, "data-key": `tab-${sort}` },
      name,
      count > 0 && [" ", h("span", count.toLocaleString("en"))],
    );
  const sorts = Object.keys(SORTS).filter((sort) => totals[sort] || sort === tab);
  return [
    one("", "All", waitingIn(totals)),
    sorts.map((sort) => one(sort, SORTS[sort].plural, sort !== "verdict" && totals[sort])),
  ];
}

export function rows(state, actions) {
  const leftOut = state.leftOut();
  return [
    h("ul", state.shown().map((item) => row(item, state, actions))),
    leftOut > 0 && h("button.more", { type: "button", onclick: actions.showMore }, `Show more (${leftOut} left)`),
  ];
}

export function nothingShown({ inbox, tab, text }) {
  if (text) return emptyState("Nothing matches", `No item here has every word of “${text}”. Try fewer words.`);
  if (tab === "verdict") return emptyState("No verdicts yet", "The latest verdicts appear here, with who gave them.");
  if (inbox.is_blank) {
    return emptyState(
      "Nothing has been read yet",
      ["Run ", h("code", "inforce ingest"), " in your project to read its documents, and "],
      [h("code", "inforce install claude-code"), " to record what agents decide. Whatever disagrees appears here."],
    );
  }
  return emptyState(
    tab ? `No ${SORTS[tab].plural.toLowerCase()} are waiting` : "All settled",
    "New conflicts, renames and proposals appear here as they happen. Meanwhile you can ",
    [h("a", { href: linkTo("ask") }, "ask what is in force"), "."],
  );
}

function row(item, state, actions) {
  const { lead } = item.sides.find((side) => side.lead.claim.state === "accepted" && item.ruling) ?? item.sides.at(-1);
  const { name, tone } = SORTS[item.sort];
  const isCurrent = item === state.current();
  const box = {
    type: "checkbox",
    checked: state.picked.has(item.id),
    onchange: () => actions.pick(item),
    "data-key": `pick-${item.id}`,
  };
  return h(
    "li.row",
    { "data-closed": Boolean(item.closed) },
    mayPick(item) && h("label", h("input", box), unseen(`Select ${wordsOf(lead)}`)),
    h(
      "a",
      { href: linkTo("inbox", { tab: state.tab, item: item.id }), "aria-current": isCurrent, "data-key": item.id },
      h("span.row-top", item.closed ? chip("Closed") : chip(name, tone), ago(item.since)),
      h("span.row-title", titleOf(item)),
      h("span.row-text", ["proposal", "rename"].includes(item.sort) ? originOf(lead) : lead.meaning || marked(lead)),
    ),
  );
}
