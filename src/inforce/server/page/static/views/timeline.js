import { chip, emptyState, h } from "../dom.js";
import { capital, when } from "../format.js";
import { asides, marked, placeOf } from "../quotes.js";
import { inquiryView, RULES, SCOPE } from "./inquiry.js";
import { chart } from "./timeline_chart.js";

export function timelineView() {
  return inquiryView({
    view: "timeline",
    title: "Timeline",
    heading: "What was in force when?",
    verb: "Draw",
    source: "timeline",
    fields: [SCOPE],
    draw,
    blank: () =>
      emptyState(
        "Follow one topic through time",
        "Ask a question to see each answer that it has had, how long that lasted and what replaced it.",
      ),
  });
}

function draw({ periods, claims, undated, never, is_cut: isCut }) {
  const outside = asides("In force in none of these periods", never);
  if (!claims.length) {
    const advice = "Try the words that your documents use, or name a scope.";
    return [emptyState("Nothing has been in force on this", advice), outside];
  }
  const excerpts = new Map(claims.map((excerpt) => [excerpt.claim.id, excerpt]));
  const steps = periods.map((period, at) => step(period, periods[at + 1], excerpts));
  return [
    chart(periods, claims),
    isCut && h("p.hint", "This topic has changed often, so only the latest changes are shown."),
    h("section.story", h("h2", "Newest first"), h("ol", { reversed: true }, steps.reverse())),
    asides("Undated, so Ask gives it for any earlier day", undated),
    outside,
  ];
}

function step({ start, status, rule, claims, is_now: isNow }, next, excerpts) {
  const fate = (id) => next && id in next.displaced && capital(next.displaced[id] || "no longer the answer");
  const chips = [isNow && chip("Now", "good"), status === "contested" && chip("Contested", "warn")];
  const quoted = (id) => [
    h("p.quote", { dir: "auto" }, marked(excerpts.get(id))),
    placeOf(excerpts.get(id), { withId: true }),
    fate(id) && h("p.fate", h("b", "Ended: "), fate(id)),
  ];
  return h(
    "li",
    { "data-status": status, "data-now": isNow },
    h("h3", span(start, next?.start), chips),
    claims.length ? claims.map(quoted) : h("p.hint", "Nothing in force."),
    isNow && rule && h("p.fate", h("b", `${capital(rule)}. `), RULES[rule]),
  );
}

function span(start, end) {
  if (!start) return end ? `Before ${when(end)}` : "With no stated start";
  if (!end) return `From ${when(start)}`;
  const sameDay = `${when(start).split(", ")[0]}, `;
  return `${when(start)} to ${when(end).replace(sameDay, "")}`;
}
