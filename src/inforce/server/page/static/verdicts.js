// Giving verdicts and taking them back, in every view.

import { read, visit, write } from "./api.js";
import { h, kbd } from "./dom.js";
import { recall, remember } from "./preferences.js";
import { toast } from "./toasts.js";

const MOST_REMEMBERED = 100;

/** This tab's verdicts as { id, item }, the latest last. They outlast a reload. */
let given = null;

function keepGiven(change) {
  const key = `verdicts ${visit.base} ${visit.name}`;
  given = change(given ?? JSON.parse(recall(key, "sessionStorage") ?? "[]")).slice(-MOST_REMEMBERED);
  remember(key, JSON.stringify(given), "sessionStorage");
  return given;
}

/** Records the motions as one verdict, and offers to undo it. `item` is where an undo leads. It throws a refusal. */
export async function record(motions, { reason = "", seen, done, item, onUndo = takeBack }) {
  const [path, body] = motions.length === 1 ? ["verdicts", motions[0]] : ["verdicts/bulk", { motions }];
  const { id, verdict } = await write(path, { ...body, reason, seen });
  keepGiven((list) => (verdict.undoes ? list.filter((each) => each.id !== verdict.undoes) : [...list, { id, item }]));
  const undo = h("button", { type: "button", onclick: () => onUndo() }, "Undo", kbd("u"));
  toast(`${done}.`, { action: !verdict.undoes && undo });
}

/** As `record`, but a refusal is shown. Returns whether the verdict was recorded. */
export function give(motions, options) {
  const refused = (error) => {
    toast(wordsOfRefusal(error), { isWarning: true });
    return false;
  };
  return record(motions, options).then(() => true, refused);
}

/** Takes back this tab's latest verdict, unless someone has changed it since. Returns the item that waits again. */
export async function takeBack() {
  const latest = keepGiven((list) => list).at(-1);
  if (!latest) return toast("You have given no verdict in this tab. Earlier ones can be undone under Ruled.");
  const fate = await read("verdict", { id: latest.id }).catch((error) => ({ error }));
  if (fate.error && fate.error.code !== "not_found")
    return toast(`Not undone. ${fate.error.message}`, { isWarning: true });
  if (fate.error || fate.undone_by || fate.changed_by) {
    keepGiven((list) => list.slice(0, -1));
    const news = fate.changed_by
      ? `${fate.changed_by} has ruled on this since`
      : `${fate.undone_by ?? "Someone"} has already undone it`;
    return toast(`Nothing was undone: ${news}.`, { isWarning: true });
  }
  const isUndone = await give([{ action: "undo", verdict: latest.id }], {
    seen: fate.head,
    done: "Undid your verdict",
  });
  return isUndone ? latest.item : null;
}

/** Without the cure that follows, when that is a command for a terminal. */
export function wordsOfRefusal({ code, message }) {
  return code === "already_ruled" ? `${message.split("; `")[0]}.` : message;
}
