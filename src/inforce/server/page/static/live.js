import { connect, pause, visit } from "./api.js";
import { byId } from "./dom.js";

const GATHER_MS = 200;
const RETRY_MS = 3000;

/** Calls `onChange` soon after anything is recorded. */
export function follow(onChange) {
  const changed = paced(onChange);
  let feed, retrying;
  let wasAway = false;

  function close() {
    wasAway = true;
    feed?.close();
    clearTimeout(retrying);
  }

  function open() {
    feed?.close();
    feed = new EventSource(`${visit.base}/events?after=${visit.head}`);
    feed.onmessage = changed;
    feed.onerror = lost;
    feed.onopen = () => {
      show("live", "Live");
      if (wasAway) changed();
    };
  }

  function lost() {
    close();
    show("away", "Reconnecting");
    retrying = setTimeout(resume, RETRY_MS);
  }

  // Connecting afresh, not resuming, also finds a revoked token and a log that was restored from a backup.
  const resume = () => connect().then(() => document.hidden || open(), lost);

  // A browser allows six connections to one server, so tabs in the background give theirs up.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : resume()));
  if (document.hidden) close();
  else open();
}

/** One run for each burst of calls, then a rest as long as the run, so an open page cannot keep a server busy. */
function paced(work) {
  let [isDue, isRunning] = [false, false];
  return async () => {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    await pause(GATHER_MS);
    while (isDue) {
      isDue = false;
      const began = performance.now();
      await work().catch(reportError);
      await pause(Math.max(GATHER_MS, performance.now() - began));
    }
    isRunning = false;
  };
}

function show(state, text) {
  Object.assign(byId("live"), { textContent: text }).dataset.state = state;
}
