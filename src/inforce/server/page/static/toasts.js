import { byId, h } from "./dom.js";

const LINGER_MS = 8000;

/** Shows one message at a time. A warning stays until it is dismissed or replaced. */
export function toast(message, { isWarning = false, action = null } = {}) {
  const dismiss = h("button", { type: "button", "aria-label": "Dismiss", onclick: () => box.remove() }, "×");
  const box = h("div.toast", { "data-tone": isWarning && "warn" }, h("p", message), action, dismiss);
  byId("toasts").replaceChildren(box);
  if (!isWarning) setTimeout(() => box.matches(":hover, :focus-within") || box.remove(), LINGER_MS);
}
