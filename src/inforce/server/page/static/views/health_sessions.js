import { chip, emptyState, h } from "../dom.js";
import { ago, capital, counted } from "../format.js";
import { linkTo } from "../routes.js";

const HOPS = {
  captured: "A hook queued one of the session’s turns.",
  extracted: "The turn was searched for decisions.",
  compared: "Its decisions were compared with what is in force.",
  held: "One of them disagreed with another claim, and waits for a verdict.",
  delivered: "inforce added a rule or a notice to what the agent sees.",
};
const STANDINGS = {
  grounded: "The agent has been given decisions from this record.",
  unused: "The hooks run, but have had nothing to tell the agent.",
  degraded: "A hook or the worker failed, so the agent may be missing rules.",
  "from the log": "It ran on another machine, so only its decisions are known here.",
};
const TONES = { grounded: "good", degraded: "bad" };

/** Each session, with when it last passed each hop. */
export function sessionTable({ sessions, session_count: count }) {
  if (!sessions.length) {
    const command = h("code", "inforce install claude-code");
    return emptyState("No sessions yet", "Run ", command, " in your project, then start an agent there.");
  }
  const rest = ["The log does not show delivery. ", h("code", "inforce sessions"), " on the agent’s machine does."];
  const terms = Object.entries({ ...STANDINGS, ...HOPS }).map(([term, meaning]) => [
    h("dt", capital(term)),
    h("dd", meaning),
  ]);
  return [
    h("ul.sessions", sessions.map(row)),
    count > sessions.length && h("p.hint", `These are the latest ${sessions.length} of ${count}.`),
    sessions.some((session) => !session.health) && h("p.hint", rest),
    h("details", h("summary", { "data-key": "terms" }, "What these words mean"), h("dl.terms", terms)),
  ];
}

function row({ id, who, health, problem, decisions, conflicts, hops }) {
  const standing = chip(capital(health ?? "from the log"), TONES[health]);
  return h(
    "li",
    h(
      "div",
      h("p.facts", h("b", who || "Session"), standing, counted(decisions, "decision")),
      h("p.place", id),
      conflicts.length > 0 &&
        h(
          "p.facts",
          "Held by",
          conflicts.map((item) => h("a", { href: linkTo("inbox", { item }) }, `conflict ${item}`)),
        ),
    ),
    h(
      "ol.hops",
      Object.keys(HOPS).map((name) => hop(name, hops[name])),
    ),
    problem && h("p.problem", problem),
  );
}

/** `passed` is a time, true at an unknown time, null if not, and undefined if that is not known here. */
function hop(name, passed) {
  const state = passed ? "passed" : passed === null ? "not" : "unknown";
  const words = { passed: "yes", not: name === "held" ? "no" : "not yet", unknown: "unknown" };
  const detail = typeof passed === "string" ? ago(passed) : words[state];
  return h(
    "li",
    { "data-state": state, "data-hop": name, title: HOPS[name] },
    h("b", capital(name)),
    " ",
    h("span", detail),
  );
}
