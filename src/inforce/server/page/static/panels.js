import { latestOnly, read } from "./api.js";
import { failure, h, redraw } from "./dom.js";

/**
 * An element that shows `draw(found, asked)` for one of the page's sources of data.
 * It is drawn again only when the data has changed, so news elsewhere moves neither the focus nor the scroll.
 */
export function panel(source, draw) {
  const element = h("div.result", { tabindex: -1 });
  const fetchLatest = latestOnly((asked) => read(source, asked));
  let [asked, drawn] = [{}, null];

  /** With `keepOld`, what is there stays until the answer comes, as while a search is typed. */
  function show(parameters = {}, { keepOld = false } = {}) {
    [asked, drawn] = [parameters, null];
    element.ariaBusy = "true";
    if (!keepOld || !element.firstChild) redraw(element, h("p.loading", "Loading…"));
    return refresh();
  }

  async function refresh() {
    const { found, error } = await fetchLatest(asked);
    if (!found && !error) return;
    element.ariaBusy = null;
    if (error && (!drawn || error.code === "not_found")) redraw(element, failure(error, error.mayPass && refresh));
    const content = found && JSON.stringify({ ...found, head: null });
    if (found && content !== drawn) redraw(element, draw(found, asked));
    if (found) [drawn, made.head] = [content, found.head];
  }

  const made = { element, show, refresh, head: null };
  return made;
}
