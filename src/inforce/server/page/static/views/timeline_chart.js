// A column for each period and a lane for each claim. The list under the chart says the same in words.

import { h } from "../dom.js";
import { DAY, toDate, when } from "../format.js";
import { originOf, valueOf, wordsOf } from "../quotes.js";

const OPEN_ENDED_DAYS = 60;
const FIRST_LANE = 2; // the grid's first row holds the dates

export function chart(periods, claims) {
  const lanes = new Map(claims.map((excerpt, at) => [excerpt.claim.id, at + FIRST_LANE]));
  const widths = periods.map((period, at) => `minmax(6.25rem, ${weight(period, periods[at + 1])}fr)`);
  const grid = h(
    "div.lanes",
    { style: { "grid-template-columns": widths.join(" "), "--lanes": claims.length } },
    periods.map(column),
    periods.map((period, at) => handovers(periods[at - 1], period, at, lanes)),
    claims.map((excerpt) => bars(excerpt, periods, lanes.get(excerpt.claim.id))),
  );
  const key = (kind, meaning) => h("span", h("i", { "data-kind": kind }), meaning);
  const legend = [key("now", "In force now"), key("other", "In force at another time"), key("contested", "Contested")];
  return h(
    "figure.card.chart",
    h("div.scroller", { tabindex: 0, role: "img", "aria-label": "A chart of the periods that are listed below" }, grid),
    h("figcaption", legend, h("span", "Longer periods are wider, but not to scale.")),
  );
}

/** By the logarithm, so that a contest of five minutes can be seen beside a policy of five years. */
function weight({ start }, next) {
  const days = start ? ((next ? toDate(next.start) : Date.now()) - toDate(start)) / DAY : 0;
  return 1 + Math.log10(1 + Math.max(days, start && next ? 0 : OPEN_ENDED_DAYS));
}

function column({ start, is_now: isNow }, at) {
  const attributes = { "data-now": isNow, style: { "grid-column": at + 1 } };
  const [day, time] = start ? when(start).split(", ") : ["Undated"];
  return h("div.period", attributes, h("b", day), h("span", [time, isNow && "Now"].filter(Boolean).join(" · ")));
}

/** One bar for each run of periods in which the claim kept the same standing. */
function bars(excerpt, periods, lane) {
  const statusIn = (period) => period?.claims.includes(excerpt.claim.id) && period.status;
  const runs = [];
  for (const [at, period] of periods.entries()) {
    const status = statusIn(period);
    if (!status) continue;
    if (status !== statusIn(periods[at - 1])) runs.push({ first: at, status });
    Object.assign(runs.at(-1), { last: at, isNow: runs.at(-1).isNow || period.is_now });
  }
  return runs.map(({ first, last, status, isNow }) =>
    h(
      "div.span",
      {
        title: wordsOf(excerpt),
        "data-kind": status === "contested" ? status : isNow ? "now" : "other",
        "data-open-start": !periods[first].start,
        "data-open-end": last === periods.length - 1,
        style: { "grid-area": `${lane} / ${first + 1} / auto / ${last + 2}` },
      },
      h("b", valueOf(excerpt) || wordsOf(excerpt)),
      h("span", originOf(excerpt)),
    ),
  );
}

/** An arrow from each claim that gave way to the one that took its place. */
function handovers(before, period, at, lanes) {
  if (!before || period.status !== "settled") return null;
  const to = lanes.get(period.claims[0]);
  return Object.keys(period.displaced).map((id) => {
    const from = lanes.get(id);
    const area = `${Math.min(from, to)} / ${at + 1} / ${Math.max(from, to) + 1}`;
    return h("div.handover", { "data-up": to < from, style: { "grid-area": area } });
  });
}
