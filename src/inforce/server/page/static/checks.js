// A rule's checks: what they deny, in plain words, and the form that changes them.

import { visit } from "./api.js";
import { reasonField } from "./corrections.js";
import { labelled, openForm, textField } from "./dialogs.js";
import { h } from "./dom.js";
import { record } from "./verdicts.js";

const KINDS = {
  command: [
    "Running a command",
    "git push --force",
    "With ^ in front, only when it is run directly and not through a wrapper.",
  ],
  dependency: ["Using a dependency", "lodash"],
  call: ["A call in code", "console.log"],
  path: ["An agent’s edit of a path", "vendor/**"],
  value: ["Going against a value", "upload size <= 10 MB"],
  pattern: ["A line that matches a regular expression", "TODO\\(\\w+\\)"],
  name: ["The old name of this rename", ""],
};

export function describedChecks({ descriptions }) {
  const withCode = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", part) : part));
  return h(
    "ul.denials",
    descriptions.map((text) => h("li", withCode(text))),
  );
}

/** For a decision's own page. Until the claim is accepted, `enforced` is what accepting it would attach. */
export function checkSection(enforced, counts, verdict) {
  const { checks } = enforced;
  const standing = counts ? "It is enforced now." : "It counts once an owner accepts it.";
  const edit = h(
    "button",
    { type: "button", onclick: () => editChecks(enforced, verdict()), "data-key": "check" },
    checks.length ? "Edit the check…" : "Add a check…",
  );
  return h(
    "section.checks",
    h("h2", checks.length && !counts ? "Check on offer" : "Check"),
    h(
      "div.card",
      checks.length
        ? [describedChecks(enforced), h("p.hint", standing)]
        : h("p", "None, so no write is denied for going against this."),
      visit.mayRule && edit,
    ),
  );
}

export function editChecks({ claim, checks }, verdict) {
  const list = h("div.check-list");
  const append = (check) => list.append(checkFields(check, Boolean(claim.old)));
  const blank = { kind: "command", pattern: "", paths: [], warns: false };
  (checks.length ? checks : [blank]).forEach(append);
  const effect = claim.state === "accepted" ? "" : " Saving also accepts the rule.";
  return openForm({
    title: "What goes against this rule?",
    intro: h("p.lede", `Remove every check to leave the rule unenforced.${effect}`),
    fields: [
      list,
      h("button", { type: "button", onclick: () => append(blank) }, "Add another"),
      reasonField(verdict.reason),
    ],
    verb: "Save",
    submit({ reason }) {
      const motion = { action: "accept", claim: claim.id, checks: [...list.children].map(entered) };
      return record([motion], {
        ...verdict,
        reason,
        done: motion.checks.length ? "Saved the check" : "Left unenforced",
      });
    },
  });
}

function checkFields({ kind, pattern, paths, warns }, isRename) {
  const kinds = Object.keys(KINDS).filter((each) => isRename || each !== "name");
  const what = textField("pattern", pattern, { required: true, placeholder: KINDS[kind][1], spellcheck: "false" });
  const hint = h("span", KINDS[kind][2]);
  const onchange = ({ target }) => ([, what.placeholder, hint.textContent = ""] = KINDS[target.value]);
  const choice = h(
    "select",
    { name: "kind", onchange },
    kinds.map((value) => h("option", { value, selected: value === kind }, KINDS[value][0])),
  );
  const where = h("textarea.globs", { name: "paths", rows: 2, spellcheck: "false" }, paths.join("\n"));
  const remove = () => {
    fields.parentElement.nextElementSibling.focus();
    fields.remove();
  };
  const fields = h(
    "fieldset",
    { "aria-label": "A check" },
    labelled("Kind", choice),
    labelled("What", what, hint),
    labelled("Where (optional)", where, "One glob to a line, such as src/**. One that starts with ! exempts."),
    h("label", h("input", { type: "checkbox", name: "warns", checked: warns }), " Only warn"),
    h("button", { type: "button", onclick: remove }, "Remove this check"),
  );
  return fields;
}

function entered({ elements: { kind, pattern, paths, warns } }) {
  const globs = paths.value.split("\n").map((glob) => glob.trim());
  return { kind: kind.value, pattern: pattern.value, paths: globs.filter(Boolean), warns: warns.checked };
}
