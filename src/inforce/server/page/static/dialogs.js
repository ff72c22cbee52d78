// Forms that open over the page. While one is open, no key is a shortcut.

import { byId, h } from "./dom.js";
import { wordsOfRefusal } from "./verdicts.js";

/**
 * `submit(values)` does the work. If it throws, the form stays open with what was typed, and says why.
 * Resolves to whether it was done.
 */
export function openForm({ title, intro, fields = [], verb, submit }) {
  const problem = h("p.problem", { role: "alert", hidden: true });
  const send = h("button.primary", verb);
  const cancel = h("button", { type: "button", onclick: () => dialog.close(), autofocus: !fields.length }, "Cancel");
  const form = h(
    "form",
    { onsubmit },
    h("h2", { id: "form-title" }, title),
    intro,
    fields,
    problem,
    h("footer", cancel, send),
  );
  const dialog = h("dialog.form", { "aria-labelledby": "form-title" }, form);

  async function onsubmit(event) {
    event.preventDefault();
    if (send.ariaDisabled) return;
    send.ariaDisabled = "true";
    try {
      await submit(Object.fromEntries(new FormData(form)));
      dialog.close("done");
    } catch (error) {
      Object.assign(problem, { textContent: wordsOfRefusal(error), hidden: false });
    }
    send.ariaDisabled = null;
  }

  byId("view").after(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    }),
  );
}

export function labelled(label, control, hint) {
  return h("div.labelled", h("label", label, control), hint && h("p.hint", hint));
}

export const textField = (name, value, attributes) => h("input", { name, value, autocomplete: "off", ...attributes });

/** For one sentence, so Enter sends the form. */
export function sentenceField(name, value, maxlength) {
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  return h("textarea", { name, maxlength, rows: 3, required: true, dir: "auto", onkeydown }, value);
}
