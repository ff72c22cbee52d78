import { chip, emptyState, h } from "../dom.js";
import { ago, capital, counted } from "../format.js";

const HOPS = ["captured", "extracted", "compared", "held", "delivered"];
const TONES = { grounded: "good", degraded: "bad" };

/** Each session, with when it last passed each hop. */
export function sessionTable({ sessions, session_count: count }) {
  if (!sessions.length) {
    const command = h("code", "inforce install claude-code");
    return emptyState("No sessions yet", "Run ", command, " in your project, then start an agent there.");
  }
  const rest = ["The log does not show delivery. ", h("code", "inforce sessions"), " on the agent’s machine does."];
  return [
    h("ul.sessions", sessions.map(row)),
    count > sessions.length && h("p.hint", `These are the latest ${sessions.length} of ${count}.`),
    sessions.some((session) => !session.health) && h("p.hint", rest),
  ];
}

function row({ id, who, health, problem, decisions, hops }) {
  const standing = chip(capital(health ?? "from the log"), TONES[health]);
  return h(
    "li",
    h(
      "div",
      h("p.facts", h("b", who || "Session"), standing, counted(decisions, "decision")),
      h("p.place", id),
    ),
    h("ol.hops", HOPS.map((name) => hop(name, hops[name]))),
    problem && h("p.problem", problem),
  );
}

/** `passed` is a time, true at an unknown time, null if not, and undefined if that is not known here. */
function hop(name, passed) {
  const state = passed ? "passed" : passed === null ? "not" : "unknown";
  const words = { passed: "yes", not: name === "held" ? "no" : "not yet", unknown: "unknown" };
  const detail = typeof passed === "string" ? ago(passed) : words[state];
  return h("li", { "data-state": state, "data-hop": name }, h("b", capital(name)), " ", h("span", detail));
}
