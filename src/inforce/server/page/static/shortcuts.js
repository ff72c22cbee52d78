import { byId, isTextField } from "./dom.js";

const PLACES = { i: "inbox", d: "decisions", a: "ask", t: "timeline", h: "health" };
const MAY_REPEAT = ["j", "k"]; // a key that is held down must never rule on one item after another

/** `actionFor(key)` gives the function that a key runs in the present view, if any. */
export function listenForKeys(actionFor) {
  const guide = byId("guide");
  const everywhere = { "?": () => guide.showModal(), "/": () => document.querySelector("[type=search]")?.select() };
  let isGoing = false;

  byId("show-keys").addEventListener("click", everywhere["?"]);
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const hasModifier = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (hasModifier || event.isComposing || document.querySelector("dialog[open], :popover-open")) return;
    if (isTextField(target)) {
      if (key === "Escape") leave(target, event);
      return;
    }
    if (!byId("keys-on").checked || (event.repeat && !MAY_REPEAT.includes(key))) return;
    const go = PLACES[key] && (() => document.querySelector(`nav [data-view=${PLACES[key]}]`).click());
    const action = isGoing ? go : (everywhere[key] ?? actionFor(key));
    isGoing = !isGoing && key === "g";
    if (action) {
      event.preventDefault();
      action();
    }
  });
}

/** Hands the keys back to the page, and keeps what was typed. */
export function leave(field, event) {
  event.preventDefault();
  field.closest("[tabindex='-1']").focus({ preventScroll: true });
}
