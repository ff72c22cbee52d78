// Saying what is right: a new decision, an amendment, or a rename's names. Writers propose, and owners rule.
// `verdict` holds the options of `record`, and each function resolves to whether something was recorded.

import { visit, write } from "./api.js";
import { labelled, openForm, sentenceField, textField } from "./dialogs.js";
import { h } from "./dom.js";
import { linkTo } from "./routes.js";
import { toast } from "./toasts.js";
import { give, record } from "./verdicts.js";

export const LONGEST_REASON = 2000;
const LONGEST_DECISION = 600;

export const reasonField = (reason) =>
  labelled("Why (optional)", textField("reason", reason, { maxlength: LONGEST_REASON }));
const decisionField = (text) =>
  labelled("The decision", sentenceField("text", text, LONGEST_DECISION), "One sentence that can be understood alone.");

export function recordDecision({ title = "Record a decision", text = "" } = {}) {
  const next = visit.mayRule ? "You can accept it on the next page." : "It waits in the inbox for an owner.";
  return openForm({
    title,
    intro: h("p.lede", `It is compared with everything in force, and held if it disagrees. ${next}`),
    fields: [decisionField(text)],
    verb: visit.mayRule ? "Record" : "Propose",
    async submit(decision) {
      const { id, held } = await write("decisions", decision);
      const withdraw = () => give([{ action: "dismiss", claim: id }], { done: "Taken back" });
      const action = visit.mayRule && h("button", { type: "button", onclick: withdraw }, "Take it back");
      toast(held ? "Recorded, and held: it disagrees with another claim." : "Recorded.", { action });
      location.hash = linkTo("decision", { id });
    },
  });
}

/** `target` is { claim } or { conflict }. The form starts from the excerpt, with the code spans that checks go by. */
export function amend(target, { claim, meaning }, verdict) {
  const text = meaning || claim.quote;
  if (!visit.mayRule) return recordDecision({ title: "Propose a correction", text });
  return openForm({
    title: "It is actually…",
    intro: h(
      "p.lede",
      `This is accepted in place of ${target.conflict ? "every side" : "the claim"}. No file changes.`,
    ),
    fields: [decisionField(text), reasonField(verdict.reason)],
    verb: "Amend",
    submit: ({ text, reason }) =>
      record([{ action: "amend", ...target, text }], { ...verdict, reason, done: "Amended" }),
  });
}

export function editNames(claim, verdict) {
  const name = (label, field) => labelled(label, textField(field, claim[field], { required: true }));
  return openForm({
    title: "Correct the names",
    intro: h("p.lede", "The rename is accepted with these names, and the old one is flagged from now on."),
    fields: [name("Old name", "old"), name("New name", "new"), reasonField(verdict.reason)],
    verb: "Accept the rename",
    submit: ({ reason, ...names }) =>
      record([{ action: "amend", claim: claim.id, ...names }], { ...verdict, reason, done: "Accepted the rename" }),
  });
}

/** An undo has no redo, so another owner's verdict is not undone by one key. */
export function undoAfterAsking({ id, actor }, verdict) {
  return openForm({
    title: actor === visit.name ? "Undo your verdict?" : `Undo the verdict of ${actor}?`,
    intro: h("p.lede", "What it settled waits for a verdict again. An undo cannot itself be undone."),
    verb: "Undo it",
    submit: () => record([{ action: "undo", verdict: id }], { ...verdict, done: "Undone" }),
  });
}
