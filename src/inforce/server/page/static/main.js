// A view is a function that returns { title, element, show(parameters), refresh() }.
// It may add actionFor(key), and the `section` of the bar that it belongs under.

import { connect, read, visit } from "./api.js";
import { byId, failure, h, redraw } from "./dom.js";
import { keepAgesFresh } from "./format.js";
import { listenForKeys } from "./shortcuts.js";
import { follow } from "./live.js";
import { keepPreferences } from "./preferences.js";
import { carryQuestion, presentRoute } from "./routes.js";
import { takeBack } from "./verdicts.js";
import { askView } from "./views/ask.js";
import { decisionView } from "./views/decision.js";
import { decisionsView } from "./views/decisions.js";
import { healthView } from "./views/health.js";
import { inboxView } from "./views/inbox.js";
import { mapView } from "./views/map.js";
import { sourceView } from "./views/source.js";
import { timelineView } from "./views/timeline.js";
import { showTitle, showWaiting } from "./waiting.js";

const VIEWS = {
  inbox: inboxView,
  decisions: decisionsView,
  decision: decisionView,
  source: sourceView,
  map: mapView,
  ask: askView,
  timeline: timelineView,
  health: healthView,
};
const ROLES = {
  reader: "A reader can look and ask. Owners rule.",
  writer: "A writer can look, ask and propose. Owners rule.",
  owner: "An owner's verdicts are recorded under this name.",
};

const main = byId("view");
const views = new Map();
let present;

function route() {
  const { view, parameters } = presentRoute();
  const name = views.has(view) ? view : "inbox";
  if (present !== views.get(name)) {
    if (present) main.focus({ preventScroll: true });
    present = views.get(name);
    redraw(main, present.element);
    scrollTo(0, 0);
    showTitle(present.title);
    for (const link of document.querySelectorAll("nav [data-view]")) {
      link.ariaCurrent = link.dataset.view === (present.section ?? name) ? "page" : null;
    }
  }
  if (present.section || name === "decisions") scrollTo(0, 0);
  carryQuestion(parameters);
  present.show(parameters);
}

function refresh() {
  return Promise.all([present.refresh(), countWaiting()]);
}

/** The inbox counts for itself. A failure needs no message, since the feed already says when the server is away. */
async function countWaiting() {
  const inbox = present !== views.get("inbox") && (await read("inbox", { limit: 0 }).catch(() => null));
  if (inbox) showWaiting(inbox.totals);
}

function showAccount() {
  redraw(byId("you"), h("span.name", visit.name), h("span.role", visit.role));
  byId("role").textContent = ROLES[visit.role];
  if (!visit.mayRule) document.querySelector("[data-owners-only]").remove();
}

/** Each new tab has the others ask again who is signed in. */
function noticeOtherSignIns() {
  const tabs = new BroadcastChannel("sign-in");
  tabs.onmessage = () => connect().catch(() => null);
  tabs.postMessage(null);
}

async function start() {
  try {
    await connect();
  } catch (error) {
    return redraw(main, failure(error, start));
  }
  for (const [name, make] of Object.entries(VIEWS)) views.set(name, make());
  showAccount();
  addEventListener("hashchange", route);
  route();
  countWaiting();
  listenForKeys((key) => present.actionFor?.(key) ?? (key === "u" && visit.mayRule && takeBack));
  follow(refresh);
  noticeOtherSignIns();
}

byId("skip").addEventListener("click", (event) => {
  event.preventDefault(); // the address belongs to the views
  main.focus();
});
keepPreferences();
keepAgesFresh();
start();
