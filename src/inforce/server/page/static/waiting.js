import { byId } from "./dom.js";

let [viewTitle, waiting] = ["", 0];

export function waitingIn(totals) {
  return Object.entries(totals).reduce((sum, [sort, count]) => (sort === "verdict" ? sum : sum + count), 0);
}

/** The number of items that wait for a verdict, beside "Inbox" and in the title of the tab. */
export function showWaiting(totals) {
  waiting = waitingIn(totals);
  Object.assign(byId("waiting"), { textContent: waiting.toLocaleString("en"), hidden: !waiting });
  showTitle(viewTitle);
}

export function showTitle(title) {
  viewTitle = title;
  document.title = `${waiting ? `(${waiting}) ` : ""}${title} · inforce`;
}
