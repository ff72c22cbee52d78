import { queryText } from "./api.js";

/** The address holds the view and its parameters, so any of them can be bookmarked or sent to a teammate. */
export function linkTo(view, parameters = {}) {
  const query = queryText(parameters);
  return `#/${view}${query && `?${query}`}`;
}

export function presentRoute() {
  const [, view, query] = location.hash.match(/^#\/(\w*)\??(.*)/) ?? [];
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** The bar's links to Ask and the timeline keep the question that either one is showing. */
export function carryQuestion({ question, scope }) {
  for (const view of ["ask", "timeline"]) {
    document.querySelector(`nav [data-view=${view}]`).href = linkTo(view, question ? { question, scope } : {});
  }
}
