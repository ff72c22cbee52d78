import { visit } from "../api.js";
import { chip, emptyState, h, redraw, unseen } from "../dom.js";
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

/** The rows. Moving and selecting only change their marks, since making hundreds anew for each key is slow. */
export function itemList(state, actions) {
  const element = h("div.rows", { tabindex: -1 });
  let drawn = { tab: null, items: [], rows: [] };

  function draw() {
    const items = state.shown();
    const isSame = drawn.tab === state.tab && drawn.items.length === items.length;
    if (!isSame || items.some((item, at) => item !== drawn.items[at])) {
      drawn = { tab: state.tab, items, rows: items.map((item) => row(item, state.tab, actions)) };
      const left = state.leftOut();
      const more = h("button.more", { type: "button", onclick: actions.showMore }, `Show more (${left} left)`);
      redraw(element, h("ul", drawn.rows), left > 0 && more);
    }
    for (const [at, { id }] of items.entries()) {
      const [link, box] = ["a", "input"].map((tag) => drawn.rows[at].querySelector(tag));
      link.ariaCurrent = id === state.currentId ? "true" : null;
      if (box) box.checked = state.picked.has(id);
    }
  }

  return { element, draw, currentLink: () => element.querySelector("[aria-current]") };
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

function row(item, tab, actions) {
  const { lead } = item.sides.find((side) => side.lead.claim.state === "accepted" && item.ruling) ?? item.sides.at(-1);
  const { name, tone } = SORTS[item.sort];
  const box = { type: "checkbox", onchange: () => actions.pick(item), "data-key": `pick-${item.id}` };
  return h(
    "li.row",
    { "data-closed": Boolean(item.closed) },
    mayPick(item) && h("label", h("input", box), unseen(`Select ${wordsOf(lead)}`)),
    h(
      "a",
      { href: linkTo("inbox", { tab, item: item.id }), "data-key": item.id },
      h("span.row-top", item.closed ? chip("Closed") : chip(name, tone), ago(item.since)),
      h("span.row-title", titleOf(item)),
      h(
        "span.row-text",
        ["proposal", "rename", "check"].includes(item.sort) ? originOf(lead) : lead.meaning || marked(lead),
      ),
    ),
  );
}
