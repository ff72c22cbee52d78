import { byId } from "./dom.js";

/** Wires up the two settings, which this browser remembers. */
export function keepPreferences() {
  const root = document.documentElement;
  for (const choice of byId("theme").elements) {
    choice.checked = choice.value === (root.dataset.theme ?? "");
    choice.addEventListener("change", () => remember("theme", (root.dataset.theme = choice.value)));
  }
  const keys = byId("keys-on");
  keys.checked = recall("keys") !== "off";
  keys.addEventListener("change", () => remember("keys", keys.checked ? "on" : "off"));
}

function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // Storage is blocked, so the choice lasts until the page is closed.
  }
}
