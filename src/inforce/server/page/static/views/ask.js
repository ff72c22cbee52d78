import { chip, emptyState, h } from "../dom.js";
import { ageOf, DAY, when } from "../format.js";
import { asides, facts, originOf, passage, placeOf, withClaimLinks } from "../quotes.js";
import { linkTo } from "../routes.js";
import { inquiryView, RULES, SCOPE } from "./inquiry.js";

const DISSENT_TITLES = { settled: "What disagrees", contested: "The sides", unknown: "Not in force" };

export function askView() {
  return inquiryView({
    view: "ask",
    title: "Ask",
    heading: "What is in force?",
    verb: "Ask",
    source: "answer",
    fields: [{ name: "as_of", label: "On this day", type: "date", max: "2999-12-31" }, SCOPE],
    draw,
    blank: () =>
      emptyState(
        "Ask in your own words",
        "You get the sentence in force, why it was chosen and whatever still disagrees. ",
        "Give a day to see what held then, or a scope to find an exception.",
      ),
  });
}

function draw(answer, { question, scope }) {
  const circumstances = `on ${when(answer.as_of)}${scope && `, for ${scope}`}`;
  const history = h("a", { href: linkTo("timeline", { question, scope }) }, "See the timeline");
  const heading = (status, tone) => h("header", h("h2", chip(status, tone), " ", circumstances), history);
  const dissent = asides(DISSENT_TITLES[answer.status], answer.dissent);
  const notes =
    answer.notes.length > 0 &&
    h(
      "ul.notes",
      answer.notes.map((note) => h("li", withClaimLinks(note))),
    );
  return [
    h(
      "section.card.answer",
      { "data-status": answer.status },
      answer.status === "settled" && [heading("In force", "good"), winner(answer)],
      answer.status === "contested" && [heading("Contested", "warn"), contest(answer)],
      answer.status === "unknown" && [heading("Unknown"), h("p.quote", "No sentence in force clearly answers this.")],
    ),
    answer.status === "contested" ? [dissent, notes] : [notes, dissent],
    answer.status === "unknown" && asides("The nearest passages", answer.related),
    answer.governing && !answer.dissent.length && asides("Related", answer.related),
  ];
}

function winner({ governing, rule }) {
  return [
    passage(governing),
    h(
      "dl",
      h(
        "div",
        h("dt", "Source"),
        h("dd", h("p", originOf(governing)), placeOf(governing, { withId: true }), facts(governing)),
      ),
      h("div", h("dt", "Chosen by"), h("dd", h("p.rule", rule), h("p.hint", RULES[rule]))),
    ),
  ];
}

function contest({ as_of: day }) {
  const isPast = ageOf(day) > DAY;
  return [
    h("p.quote", "The claims below disagree, and nothing ranks one above another."),
    !isPast && h("p.hint", "An owner can settle open conflicts in the ", h("a", { href: linkTo("inbox") }, "inbox"), "."),
  ];
}
