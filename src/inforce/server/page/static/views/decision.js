// One decision's own page.

import { visit } from "../api.js";
import { checkSection } from "../checks.js";
import { amend, editNames, reasonField, undoAfterAsking } from "../corrections.js";
import { openForm } from "../dialogs.js";
import { chip, h } from "../dom.js";
import { capital, counted, when } from "../format.js";
import { panel } from "../panels.js";
import { asides, facts, originOf, passage, placeOf, topicOf, withClaimLinks } from "../quotes.js";
import { linkTo } from "../routes.js";
import { record } from "../verdicts.js";
import { deedOf } from "./item_words.js";

const STEPS = {
  read: "Read from",
  moved: "Moved to",
  conflict: "Found to disagree",
  possible: "Found to disagree, perhaps,",
  same: "Found to agree",
  exception: "Found to be an exception, compared",
  compatible: "Found compatible",
  accept: "Accepted",
  reject: "Rejected",
  supersede: "Superseded",
  resolve: "Resolved",
  dismiss: "Dismissed",
  amend: "Amended",
  undo: "Undone",
};

export function decisionView() {
  const page = panel("decision", (found) => draw(found, () => ({ seen: page.head })));
  const element = h("div.page", h("h1.unseen", "A decision"), page.element);
  return { title: "Decision", section: "decisions", element, show: page.show, refresh: page.refresh };
}

/** `verdict()` gives the options for a verdict on what is shown now. */
function draw(found, verdict) {
  const { excerpt, successor, conflicts, copies, copy_count: copyCount } = found;
  const { id, state } = excerpt.claim;
  const isUnwritten = state === "accepted" && [excerpt, ...copies].every(({ claim }) => !claim.path);
  const plain = (each) => ({ excerpt: each, also_in: [] });
  const settle = (item) => h("p", "It is in an ", h("a", { href: linkTo("inbox", { item }) }, "open conflict"), ".");
  const timeline = h("a", { href: linkTo("timeline", { question: topicOf(excerpt) }) }, "See the timeline");
  const standing = found.is_in_force
    ? chip("In force", "good")
    : [chip("Not in force", "warn"), " ", capital(found.why_not)];
  return [
    h(
      "section.card.answer",
      h("header", h("h2", standing), timeline),
      passage(excerpt),
      excerpt.claim.old && h("p.facts", "Renames", chip(`${excerpt.claim.old} → ${excerpt.claim.new}`, "violet")),
      h(
        "dl",
        h(
          "div",
          h("dt", "Source"),
          h("dd", h("p", originOf(excerpt)), placeOf(excerpt, { withId: true }), facts(excerpt)),
        ),
        h("div", h("dt", "Verdict"), h("dd", verdictOf(found.grounds), conflicts.map(settle))),
      ),
      visit.mayPropose && h("div.ruling", actions(found, verdict)),
      isUnwritten && h("p.hint", "No document has it yet. To write its record: ", h("code", `inforce export --adr ${id}`)),
    ),
    found.enforced && checkSection(found.enforced, found.is_enforced, verdict),
    asides("What replaced it", successor ? [plain(successor)] : []),
    asides("What disagrees", found.disagreeing),
    asides(found.is_in_force ? "What it replaced" : "What disagreed", found.replaced),
    found.replaced_sources.length > 0 && replacedSources(found.replaced_sources),
    asides(`Said in ${counted(copyCount, "other place")}`, copies.map(plain)),
    h("section.story", h("h2", "History, newest first"), h("ol", { reversed: true }, found.steps.map(step).reverse())),
  ];
}

function verdictOf(ruling) {
  if (!ruling) return h("p", "Nobody has ruled on it");
  const { reason } = ruling.verdict;
  return [h("p", deedOf(ruling)), h("p.hint", when(ruling.time)), reason && h("p", `“${reason}”`)];
}

function actions({ excerpt, ruling, enforced }, verdict) {
  const { claim } = excerpt;
  const button = (label, onclick) => h("button", { type: "button", onclick, "data-key": label }, label);
  const correct = () => amend({ claim: claim.id }, excerpt, verdict());
  if (!visit.mayRule) return button("Propose a correction…", correct);
  const ruled = (verb, action, done, effect) =>
    button(`${verb}…`, () => withReason(verb, effect, { action, claim: claim.id }, { ...verdict(), done }));
  const enforcement = enforced?.checks.length ? " The check on this page counts from then on." : "";
  const isOut = ["rejected", "superseded"].includes(claim.state);
  return [
    claim.state !== "accepted" &&
      ruled("Accept", "accept", "Accepted", `It then outranks whatever nobody has ruled on.${enforcement}`),
    !isOut && ruled("Reject", "reject", "Rejected", "It leaves force. No file changes."),
    button("It is actually…", correct),
    claim.old && button("Correct the names…", () => editNames(claim, verdict())),
    claim.old && ruled("Not a rename", "dismiss", "Dismissed", "It stays in force as an ordinary sentence."),
    !claim.old &&
      claim.session !== null &&
      claim.state === "proposed" &&
      ruled("Not a decision", "dismiss", "Dismissed", "It was misread, and leaves force."),
    ruling && button("Undo the last verdict…", () => undoAfterAsking(ruling, verdict())),
  ];
}

function withReason(verb, effect, motion, verdict) {
  const submit = ({ reason }) => record([motion], { ...verdict, reason });
  return openForm({ title: `${verb}?`, intro: h("p.lede", effect), fields: [reasonField()], verb, submit });
}

function replacedSources(sources) {
  const line = ({ path, title }) => h("li", h("a", { href: linkTo("source", { path }) }, title || path));
  return h("section.asides", h("h2", "Its source supersedes"), h("ul.card", sources.map(line)));
}

function step({ time, action, detail, actor, verdict }) {
  const deed = h("b", STEPS[action] ?? capital(action), verdict && detail && ":");
  return h("li", h("h3", when(time), actor && ` · ${actor}`), h("p", deed, " ", withClaimLinks(detail)));
}
