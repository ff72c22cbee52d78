// The register: what is in force, in groups, with a search and filters that live in the address.

import { visit } from "../api.js";
import { recordDecision } from "../corrections.js";
import { chip, emptyState, h } from "../dom.js";
import { counted, when } from "../format.js";
import { panel } from "../panels.js";
import { marked, meaningOf, sourceLink } from "../quotes.js";
import { linkTo } from "../routes.js";

const ANYONE = [
  ["", "Anyone or nobody"],
  ["*", "Any owner"],
  ["-", "Nobody yet"],
];
const LAST_DAY = "2999-12-31";

export function decisionsView() {
  const list = panel("decisions", draw);
  const search = h("input", {
    type: "search",
    name: "text",
    "aria-label": "Search",
    placeholder: "Search the decisions",
  });
  const [scope, ruler] = [select("scope", [["", "Any"]]), select("ruler", ANYONE)];
  const filters = h(
    "details.filters",
    { open: matchMedia("(width >= 56rem)").matches },
    h("summary", "Group and filter"),
    h(
      "div.options",
      h(
        "label",
        "Group by",
        select("by", [
          ["", "Record"],
          ["topic", "Topic"],
        ]),
      ),
      h("label", "In force on", h("input", { type: "date", name: "on", max: LAST_DAY })),
      h("label", "Decided since", h("input", { type: "date", name: "after", max: LAST_DAY })),
      h("label", "Scope", scope),
      h("label", "Accepted by", ruler),
      h(
        "label",
        "Enforced",
        select("enforced", [
          ["", "Either"],
          ["true", "By a check"],
          ["false", "Not enforced"],
        ]),
      ),
    ),
  );
  const onsubmit = (event) => event.preventDefault();
  const form = h(
    "form.inquiry",
    { role: "search", autocomplete: "off", oninput, onsubmit },
    h("div.question", search),
    filters,
  );
  let address = {};

  function oninput() {
    const entered = Object.fromEntries(new FormData(form));
    address = { ...entered, group: entered.by === (address.by ?? "") ? address.group : null };
    history.replaceState(null, "", linkTo("decisions", address));
    list.show(queryOf(address), { keepOld: true });
  }

  function show(parameters) {
    address = parameters;
    offer(scope, [parameters.scope]);
    offer(ruler, [parameters.ruler]);
    for (const field of form.elements) field.value = parameters[field.name] ?? "";
    return list.show(queryOf(address));
  }

  function draw({ groups, total, matching, next, scopes, rulers }) {
    offer(scope, scopes);
    offer(ruler, rulers);
    if (!total && !address.on)
      return emptyState(
        "No decision is in force yet",
        "Run ",
        h("code", "inforce ingest"),
        " in your project to read its documents.",
      );
    const link = (words, change) =>
      h("a", { href: linkTo("decisions", { ...address, start: null, ...change }) }, words);
    const count =
      matching === total
        ? counted(total, "decision")
        : `${matching.toLocaleString("en")} of ${counted(total, "decision")}`;
    const isOneGroup = address.group != null;
    return [
      h(
        "p.facts",
        { role: "status" },
        `${count} in force${address.on ? ` on ${when(address.on)}` : ""}`,
        isOneGroup && link("Show every group", { group: null }),
      ),
      !matching && emptyState("Nothing matches", "Try fewer words, or clear a filter."),
      groups.map((group) => groupOf(group, !isOneGroup && link(`All ${group.size}`, { group: group.key }))),
      h("p.facts.pages", address.start && link("← Back to the start"), next && link("More →", { start: next })),
    ];
  }

  const element = h("div.page.wide", registerHeading("decisions"), form, list.element);
  return { title: "Decisions", element, show, refresh: list.refresh };
}

/** The list and the map share it. */
export function registerHeading(present) {
  const tab = (view, name) => h("a", { href: linkTo(view), "aria-current": view === present }, name);
  const verb = visit.mayRule ? "Record a decision" : "Propose a decision";
  return h(
    "header.heading",
    h("h1", present === "map" ? "What replaced what?" : "Decisions in force"),
    h("nav.tabs", { "aria-label": "Ways to see the decisions" }, tab("decisions", "List"), tab("map", "Map")),
    visit.mayPropose && h("button", { type: "button", onclick: () => recordDecision() }, verb),
  );
}

function queryOf({ ruler, ...address }) {
  const ruled = { "*": true, "-": false }[ruler];
  return { ...address, ruled, ruled_by: ruled === undefined ? ruler : null };
}

function select(name, choices) {
  return h(
    "select",
    { name },
    choices.map(([value, words]) => h("option", { value }, words)),
  );
}

function offer(field, values) {
  const offered = new Set([...field.options].map(({ value }) => value));
  for (const value of values) if (value && !offered.has(value)) field.append(h("option", { value }, value));
}

function groupOf({ key, title, rows, size }, whole) {
  const list = h(
    "ul.card",
    rows.map((each) => row(each, key)),
  );
  return h("section.group", h("header", h("h2", { dir: "auto" }, title), size > rows.length && whole), list);
}

function row({ excerpt, copy_count: copies, since, scope, ruled_by: ruler, is_enforced: isEnforced }, groupKey) {
  const { claim } = excerpt;
  return h(
    "li.decision",
    h("a.quote", { href: linkTo("decision", { id: claim.id }), dir: "auto", "data-key": claim.id }, marked(excerpt)),
    meaningOf(excerpt),
    h(
      "p.facts",
      isEnforced && chip("Enforced", "violet"),
      ruler ? chip(`Accepted by ${ruler}`, "good") : claim.state === "proposed" && chip("Not yet reviewed", "blue"),
      h("span.place", sourceLink(claim.path === groupKey ? { claim, place: `line ${claim.line}` } : excerpt)),
      copies > 0 && h("span", `also in ${counted(copies, "other place")}`),
      since && h("span", `since ${when(since)}`),
      scope && h("span", `for ${scope}`),
    ),
  );
}
