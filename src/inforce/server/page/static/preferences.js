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

export function recall(name, storage = "localStorage") {
  try {
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(name, value);
  } catch {
    // Storage is blocked, so it lasts until the page is closed.
  }
}
