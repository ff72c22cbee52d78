// Every element of the page is made here. Strings only ever become text nodes, so no quote can be read as HTML.

/** `h("p.note.quiet", { title }, ...children)`. The attributes are optional, and `on…` ones are listeners. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
    else if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(rest));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Replace the children. The focus, and what was unfolded, go back by `data-key`; else the container has the focus. */
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...container.querySelectorAll("[open] > summary[data-key]")].map(({ dataset }) => dataset.key);
  const keyed = (key) => key && container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  container.replaceChildren(...present(children));
  for (const key of opened) keyed(key)?.parentElement.setAttribute("open", "");
  if (focused) {
    (keyed(focused.dataset.key) || (focused.isConnected ? focused : container)).focus({ preventScroll: true });
  }
}

export const isTextField = (element) => element.matches("textarea, select, input:not([type=checkbox], [type=radio])");

/** Waits for whoever is typing to leave the field, since their next letters would be shortcuts on the new page. */
export function reloadPage() {
  const field = document.activeElement;
  if (isTextField(field)) field.addEventListener("blur", () => location.reload(), { once: true });
  else location.reload();
}

export const byId = (id) => document.getElementById(id);
export const kbd = (key) => h("kbd", { "aria-hidden": true }, key);
export const chip = (text, tone, meaning) => h("span.chip", { "data-tone": tone, title: meaning }, text);
export const unseen = (text) => h("span.unseen", text);

export function emptyState(title, ...advice) {
  return h("div.empty", h("h2", title), h("p", ...advice));
}

export function failure(error, retry) {
  const again = retry && h("button", { type: "button", onclick: retry }, "Try again");
  return h("div.empty.failed", { role: "alert" }, h("h2", "That did not work"), h("p", error.message), again);
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null && child !== "");
}
