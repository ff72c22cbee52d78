// What Ask and the timeline share: a form whose values live in the address, and the result beneath it.

import { latestOnly, read } from "../api.js";
import { failure, h, redraw } from "../dom.js";
import { carryQuestion, linkTo } from "../routes.js";

const LONGEST_QUESTION = 2000;

export const SCOPE = { name: "scope", label: "For whom or where", placeholder: "Germany, a role, a path" };
export const RULES = {
  uncontested: "Nothing in force disagrees.",
  verdict: "A person ruled on it.",
  supersession: "It replaced what disagrees.",
  authority: "It outranks what disagrees.",
  scope: "It is the narrowest rule that covers the question.",
  date: "It is the latest to have taken effect and not expired.",
};

/** `fields` are the optional ones under the question. `draw(found, asked)` and `blank()` give the result's content. */
export function inquiryView({ view, title, heading, verb, source, fields, draw, blank }) {
  const fetchResult = latestOnly((parameters) => read(source, parameters));
  const question = h("input", {
    type: "search",
    name: "question",
    "aria-label": "Question",
    placeholder: "How long do we keep logs?",
    maxlength: LONGEST_QUESTION,
    autocomplete: "off",
    required: true,
  });
  const form = h(
    "form.inquiry",
    { onsubmit: submit, role: "search" },
    h("div.question", question, h("button.primary", verb)),
    h("div.options", fields.map(({ label, ...attributes }) => h("label", label, h("input", attributes)))),
  );
  const result = h("div.result", { tabindex: -1, "aria-live": "polite" });
  const inputs = [...form.querySelectorAll("input")];
  const entered = () => Object.fromEntries(inputs.map((input) => [input.name, input.value.trim()]));
  let [asked, drawn] = [{}, null];

  function submit(event) {
    event.preventDefault();
    result.focus({ preventScroll: true });
    history.pushState(null, "", linkTo(view, entered()));
    carryQuestion(entered());
    show(entered());
  }

  function show(parameters) {
    for (const input of inputs) input.value = parameters[input.name] ?? "";
    [asked, drawn] = [entered(), null];
    result.ariaBusy = String(Boolean(asked.question));
    redraw(result, asked.question ? h("p.loading", "Reading the record…") : blank());
    if (asked.question) refresh();
    else question.focus();
  }

  async function refresh() {
    if (!asked.question) return;
    const { found, error } = await fetchResult(asked);
    if (!asked.question || !(found || error)) return;
    result.ariaBusy = "false";
    if (error && !drawn) redraw(result, failure(error, error.mayPass && refresh));
    if (found && JSON.stringify(found) !== drawn) {
      drawn = JSON.stringify(found);
      redraw(result, draw(found, asked));
    }
  }

  return { title, element: h("div.page", h("h1", heading), form, result), show, refresh };
}
