import { read, visit } from "../api.js";
import { describedChecks } from "../checks.js";
import { chip, h, kbd, unseen } from "../dom.js";
import { ago, capital, counted } from "../format.js";
import { facts, marked, originOf, passage, placeOf, topicOf, wordsOf } from "../quotes.js";
import { linkTo } from "../routes.js";
import { choicesFor, choicesForAll } from "./choices.js";
import { contrastOf, deedOf, SORTS, titleOf } from "./item_words.js";

const LOOKED_AT_MS = 400; // items that are only passed on the way to another cost no search
const QUESTIONS = { proposal: "Should this stand?", check: "Should this be enforced?" };
const CONFLICT_HINT = "“Not a conflict” says that inforce misread, and accepts nothing. Keeping a side accepts it.";

/** One item as { head, body }: what is at stake, then its sides and the ways to rule. The reason goes between. */
export function detail(item, { tab, pickCount, showPicks, rule, move }) {
  const { name, tone } = SORTS[item.sort];
  const choices = choicesFor(item).filter((choice) => !choice.isAlias);
  const buttons = (side) =>
    choices.filter((choice) => choice.side === side).map((choice) => button(choice, () => rule(choice)));
  const { lead } = item.sides.at(-1);
  const timeline = h("a", { href: linkTo("timeline", { question: topicOf(lead) }) }, "Timeline");
  const backToPicks = h("button", { type: "button", onclick: showPicks }, "Rule on them");
  const head = [
    h("a.back", { href: linkTo("inbox", { tab }) }, "← All items"),
    pickCount > 0 && h("div.notice", h("p", `${pickCount} still selected.`), backToPicks),
    h(
      "header",
      h(
        "p.facts",
        chip(name, tone),
        ago(item.since),
        ["conflict", "verdict"].includes(item.sort) && h("span.place", item.ruling ? item.id.slice(0, 8) : item.id),
        timeline,
      ),
      h("h2", headingOf(item)),
      !item.closed && h("p.lede", stakes(item), item.sort === "rename" && usesOf(item.id)),
    ),
    item.closed && closedNotice(item.closed, move),
  ];
  const body = [
    h(
      "div.sides",
      item.sides.map((side) => sideCard(item, side, buttons(side))),
    ),
    choices.length > 0 && h("div.ruling", buttons(undefined)),
    visit.mayRule && item.sort === "conflict" && !item.closed && h("p.hint", CONFLICT_HINT),
    !visit.mayRule && !item.ruling && h("p.hint", `Only owners rule, and you are signed in as a ${visit.role}.`),
  ];
  return { head, body };
}

/** Several selected items, and the verdicts that fit them. */
export function bulk(items, { rule, clearPicks }) {
  const choices = choicesForAll(items);
  const sorts = Object.keys(SORTS).map((sort) => [sort, items.filter((item) => item.sort === sort).length]);
  const offer = (choice) =>
    button({ ...choice, label: `${choice.label} (${choice.items.length})` }, () => rule(choice));
  const head = h(
    "header",
    h("h2", `${items.length} selected`),
    h(
      "p.lede",
      sorts.flatMap(([sort, count]) => (count ? counted(count, sort) : [])).join(", "),
      ". A verdict applies to those that it fits, and one undo takes it all back.",
    ),
  );
  const body = [
    h("div.ruling", choices.map(offer), button({ key: "Esc", label: "Clear" }, clearPicks)),
    h("ul.card.picked", items.map(pickedLine)),
  ];
  return { head, body };
}

function headingOf(item) {
  if (item.sort === "conflict") return contrastOf(item) ?? "Which of these holds?";
  return QUESTIONS[item.sort] ?? titleOf(item);
}

function pickedLine({ sort, sides }) {
  const line = ({ lead, governs, enforced }) => [
    h("p.quote", marked(lead), governs && [" ", chip("In force", "good")]),
    placeOf(lead),
    enforced && h("div.offer", describedChecks(enforced)),
  ];
  return h("li", chip(SORTS[sort].name, SORTS[sort].tone), h("div", sides.map(line)));
}

function button({ key, label, side, isPrimary }, act) {
  // The second click of a double click would land on the next item.
  const onclick = (event) => event.detail > 1 || act();
  const attributes = { type: "button", onclick, "aria-keyshortcuts": key?.replace("Esc", "Escape") };
  const which = side && unseen(`: ${wordsOf(side.lead)}`);
  return h(side || isPrimary ? "button.primary" : "button", attributes, label, which, key && kbd(key));
}

/** The two versions of an edited sentence share a source, so its title would not tell them apart. */
function sideTitle({ sides, ruling }, lead) {
  const claims = ruling ? [] : sides.map((side) => side.lead.claim);
  if (claims.some(({ id }) => id === lead.claim.replaced_by)) return "As accepted";
  return claims.some(({ replaced_by: edit }) => edit === lead.claim.id) ? "As it reads now" : originOf(lead);
}

function sideCard(item, { lead, governs, copies, copy_count: copyCount, enforced }, buttons) {
  const isInForce = governs && !item.closed;
  const copy = (excerpt) => h("li", h("p.quote", marked(excerpt)), placeOf(excerpt));
  return h(
    "article.card.side",
    { "data-governs": isInForce },
    h(
      "header",
      h("h3", sideTitle(item, lead)),
      placeOf(lead, { withId: true }),
      item.closed ? outcome(item.closed, lead.claim) : facts(lead, isInForce && chip("In force", "good")),
    ),
    h(
      "div",
      passage(lead),
      enforced &&
        !item.closed &&
        h("div.offer", h("b", item.sort === "conflict" ? "If kept" : "If accepted"), describedChecks(enforced)),
      lead.claim.caveat && !item.ruling && h("p.hint", capital(lead.claim.caveat)),
      copyCount > 0 &&
        h(
          "details",
          h("summary", `${copyCount} more ${item.sort === "conflict" ? "on this side" : "with the same words"}`),
          h("ul", copies.map(copy)),
        ),
    ),
    h("footer", buttons),
  );
}

function outcome({ ruling }, { id }) {
  const { accepted = [], rejected = [] } = ruling?.verdict ?? {};
  if (accepted.includes(id)) return h("p.facts", chip("Accepted", "good"));
  return rejected.includes(id) && h("p.facts", chip("Rejected", "bad"));
}

/** What is at stake until someone rules. */
function stakes({ sort, sides, reason, ruling }) {
  const { claim } = sides[0].lead;
  if (sort === "verdict") return ruling.verdict.reason ? `“${ruling.verdict.reason}”` : "No reason was given.";
  if (sort === "edit") return "The accepted text stands until an owner confirms the change.";
  if (sort === "rename") return `Once accepted, agents are told to write “${claim.new}” and “${claim.old}” is flagged.`;
  if (sort === "proposal") return "A session decided it, and nothing disagrees. It lapses unless an owner accepts it.";
  if (sort === "check")
    return "This rule is firm enough to check in agents’ writes and in CI. Nothing is denied until an owner says so.";
  const held = sides.filter((side) => side.lead.claim.held).length;
  const holding = held === sides.length ? "Every side is held" : "The session's side is held";
  const standing = sides.some((side) => side.governs)
    ? "The side in force wins for now."
    : "Nothing ranks one above another.";
  return `${capital(reason)}. ${held ? `${holding} until an owner rules.` : standing}`;
}

/** Filled in later, since it means reading every file. */
function usesOf(claim) {
  const line = h("span");
  const say = ({ uses }) => line.append(` The old name has ${counted(uses, "use")} now.`);
  setTimeout(() => line.isConnected && read("uses", { claim }).then(say, () => line.remove()), LOOKED_AT_MS);
  return line;
}

function closedNotice(closed, move) {
  const { ruling, successor } = closed;
  const why = ruling?.verdict.reason && ` “${ruling.verdict.reason}”`;
  const onward = successor
    ? h("a", { href: linkTo("inbox", { item: successor.id }) }, "Open it")
    : h("button", { type: "button", onclick: () => move(1) }, "Move on", kbd("j"));
  return h("div.notice", { role: "alert" }, h("p", h("b", newsOf(closed)), why), onward);
}

function newsOf({ ruling, successor, isUndone }) {
  if (ruling) return `${deedOf(ruling)} first.`;
  if (isUndone) return "This verdict is no longer among the latest in effect.";
  return successor ? "This is now part of another item." : "This no longer waits for a verdict.";
}
