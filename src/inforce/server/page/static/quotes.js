// How a claim looks, in every view.

import { chip, h } from "./dom.js";
import { ago, capital, counted, when } from "./format.js";
import { linkTo } from "./routes.js";

const MOST_PLACES = 4;
const CLAIM_ID = /(?<![\w/.-])([0-9a-f]{12})(?![\w/-])/;
const AUTHORITIES = {
  policy: "A policy or a decision record. It outranks guidance and informal text.",
  guidance: "A guide, a handbook or an instruction file. It outranks informal text.",
  informal: "A note or a message. Any other source outranks it.",
};
const ENDS_A_SENTENCE = /[.!?。]\W?$/;
const STATES = { accepted: "good", rejected: "bad", superseded: null };

export const marked = (excerpt) => excerpt.parts.map((part) => (part.marked ? h("mark", part.text) : part.text));
export const authorityChip = ({ authority }) => chip(capital(authority), null, AUTHORITIES[authority]);
export const wordsOf = (excerpt) => excerpt.parts.map((part) => part.text).join("");

/** The marked words alone, such as "30 days". Empty when nothing is marked. */
export function valueOf(excerpt) {
  return excerpt.claim.new ?? excerpt.parts.flatMap((part) => (part.marked ? part.text : [])).join(", ");
}

/** What to ask in order to find the claim and its rivals: its words, less the value that it takes a side on. */
export function topicOf({ claim, parts, meaning }) {
  if (claim.old) return `What is ${claim.old} called?`;
  return (
    meaning ||
    parts
      .map((part) => (part.marked ? "…" : part.text))
      .join("")
      .replace(/\.$/, "")
  );
}

export const meaningOf = ({ meaning }) => meaning && h("p.meaning", h("b", "Read as "), meaning);

export function originOf({ claim }) {
  if (claim.source) return claim.source.title || claim.path;
  if (!claim.author) return "A recorded decision";
  return claim.speaker === "agent" ? `Said by an agent of ${claim.author}` : `Decided by ${claim.author}`;
}

/** To the claim's line in its source. What a session said has no source but its own page. */
export function sourceLink({ claim, place }) {
  const { id, path, line } = claim;
  return h("a", { href: path ? linkTo("source", { path, line, claim: id }) : linkTo("decision", { id }) }, place);
}

export function placeOf(excerpt, { withId = false } = {}) {
  const { id, branch } = excerpt.claim;
  const page = h("a", { href: linkTo("decision", { id }), title: "Its history, its rivals and its check" }, id);
  return h("p.place", sourceLink(excerpt), branch && ` on ${branch}`, withId && [" · ", page]);
}

/** A message from the server, with each claim's id as a link to its page. */
export function withClaimLinks(text) {
  return text
    .split(CLAIM_ID)
    .map((part, at) => (at % 2 ? h("a", { href: linkTo("decision", { id: part }) }, part) : part));
}

/** The quote among the sentences around it. */
export function passage(excerpt) {
  const { claim, before, after } = excerpt;
  const headings = claim.headings.filter((heading) => heading !== claim.source?.title);
  // List items and table rows have no full stop, and would run into each other.
  const apart = (quote) => `${quote}${ENDS_A_SENTENCE.test(quote) ? " " : "\n"}`;
  const around = (quotes) => quotes.length > 0 && h("p.around", { dir: "auto" }, quotes.map(apart).join("").trim());
  const words = wordsOf(excerpt) ? marked(excerpt) : h("em", "This text was erased.");
  return h(
    "div.passage",
    headings.length > 0 && h("p.headings", headings.join(" › ")),
    h("blockquote", around(before), h("p.quote", { dir: "auto" }, words), around(after)),
    meaningOf(excerpt),
  );
}

/** What precedence goes by: state, authority, dates and scope. */
export function facts({ claim }, ...first) {
  const { source } = claim;
  return h(
    "p.facts",
    first,
    claim.held && chip("Held", "warn", "It does not count until an owner settles its conflict"),
    claim.state in STATES && chip(capital(claim.state), STATES[claim.state]),
    claim.speaker === "agent" && claim.state === "proposed" && chip("Unconfirmed"),
    source ? authorityChip(source) : claim.recorded && h("span", ago(claim.recorded)),
    source?.effective && h("span", `from ${when(source.effective)}`),
    source?.expires && h("span", `until ${when(source.expires)}`),
    source?.scope && h("span", `for ${source.scope}`),
  );
}

/** A titled list of claims that are not the answer, each with the reason. */
export function asides(title, list) {
  return list.length > 0 && h("section.asides", h("h2", title), h("ul.card", list.map(aside)));
}

function aside({ excerpt, why, also_in: copies }) {
  const alone = [h("p.quote", { dir: "auto" }, marked(excerpt)), meaningOf(excerpt)];
  const more = copies.length > MOST_PLACES && ` and ${counted(copies.length - MOST_PLACES, "more place")}`;
  return h(
    "li",
    h(
      "div",
      excerpt.before.length + excerpt.after.length > 0 ? passage(excerpt) : alone,
      placeOf(excerpt, { withId: true }),
      copies.length > 0 &&
        h(
          "p.place",
          "also",
          copies.slice(0, MOST_PLACES).map((copy) => [" ", sourceLink(copy)]),
          more,
        ),
    ),
    why && h("p.why", capital(why)),
  );
}
