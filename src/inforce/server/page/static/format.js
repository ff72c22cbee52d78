import { h } from "./dom.js";

export const [MINUTE, HOUR, DAY] = [60e3, 3600e3, 86400e3];

const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const TIMES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

const isDay = (iso) => !iso.includes("T");

/** A bare date is a day on the reader's calendar; `new Date` alone would take it for midnight in Greenwich. */
export const toDate = (iso) => new Date(isDay(iso) ? `${iso}T00:00` : iso);
export const when = (iso) => (isDay(iso) ? DAYS : TIMES).format(toDate(iso));
export const ageOf = (iso) => Date.now() - toDate(iso);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const capital = (text) => text.replace(/^[a-z]/, (letter) => letter.toUpperCase());

export function ago(iso) {
  return iso && h("time", { datetime: iso, title: when(iso) }, elapsed(iso));
}

/** Keeps every `ago` on the page true as time passes. */
export function keepAgesFresh() {
  const refresh = (time) => (time.textContent = elapsed(time.dateTime));
  setInterval(() => document.querySelectorAll("time[title]").forEach(refresh), MINUTE / 2);
}

function elapsed(iso) {
  const age = ageOf(iso);
  if (age < MINUTE) return "just now";
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  return `${age < DAY ? counted(Math.floor(age / HOUR), "hour") : counted(Math.floor(age / DAY), "day")} ago`;
}
