// Giving verdicts and taking them back.

import { sendVerdict } from "../api.js";
import { h, kbd } from "../dom.js";
import { counted } from "../format.js";
import { toast } from "../toasts.js";

const PROGRESS_STEP = 10; // a screen reader speaks each message

const given = []; // a list of { id, item } for each press of a key, the latest last

/** Sends each { item, motion, done }. One that someone else ruled on first does not stop the rest. */
export async function give(rulings, { reason, seen, onUndo }) {
  const [recorded, beaten] = [[], []];
  let problem = null;
  for (const [at, { item, motion }] of rulings.entries()) {
    if (rulings.length > 1 && at % PROGRESS_STEP === 0) toast(`Ruling: ${rulings.length - at} to go…`);
    try {
      const { id } = await sendVerdict({ ...motion, reason, seen });
      recorded.push({ id, item, motion });
    } catch (error) {
      if (error.code === "already_ruled") beaten.push(error.message);
      else problem = error.message;
    }
    if (problem) break;
  }
  const undoable = recorded.filter(({ motion }) => motion.action !== "undo");
  if (undoable.length) given.push(undoable);
  const action = undoable.length > 0 && h("button", { type: "button", onclick: onUndo }, "Undo", kbd("u"));
  toast(outcome(rulings, recorded.length, beaten, problem), { isWarning: recorded.length < rulings.length, action });
  return recorded.map(({ item }) => item);
}

/** Takes back all that the last press of a key gave. Returns the first item that waits again. */
export async function takeBack() {
  const batch = given.pop();
  if (!batch) return toast("You have given no verdict on this visit. Earlier ones can be undone under Ruled.");
  const [{ item }, size] = [batch[0], batch.length];
  while (batch.length) {
    try {
      await sendVerdict({ action: "undo", verdict: batch.at(-1).id });
    } catch (error) {
      const isUndoneAlready = error.code === "not_found";
      if (!isUndoneAlready) {
        given.push(batch);
        return toast(`Not undone. ${error.message}`, { isWarning: true });
      }
    }
    batch.pop();
  }
  toast(`Undid ${counted(size, "verdict")}.`);
  return item;
}

function outcome(rulings, recorded, beaten, problem) {
  const lost = beaten.slice(0, 1).map((message) => `${message.split("; `")[0]}.`); // its cure is a terminal command
  if (rulings.length === 1) return problem ?? lost[0] ?? `${rulings[0].done}.`;
  const others = beaten.length > 0 && `${beaten.length} had been ruled on first.`;
  return [`Ruled on ${recorded} of ${rulings.length}.`, others, ...lost, problem].filter(Boolean).join(" ");
}
