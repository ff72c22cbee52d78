import { latestOnly, pause, read } from "../api.js";
import { chip, emptyState, failure, h, redraw } from "../dom.js";
import { ageOf, ago, counted, DAY } from "../format.js";
import { linkTo } from "../routes.js";
import { sessionTable } from "./health_sessions.js";

const OLDEST_SHOWN = 6;
const FILES_SHOWN = 8;
const LEAST_REST_MS = 4000;
const REST_FOR_EACH_MS = 10;
const AGES = [
  { label: "Under a day", below: DAY },
  { label: "1 to 7 days", below: 7 * DAY },
  { label: "1 to 4 weeks", below: 28 * DAY },
  { label: "Older", below: Infinity },
];

export function healthView() {
  const panel = () => h("div", { tabindex: -1 }, h("p.loading", "Loading…"));
  const [conflicts, names, sessions] = [panel(), panel(), panel()];
  const section = (title, body) => h("section.card", h("h2", title), body);
  const loaders = [
    loader("health", [conflicts, conflictsByAge], [sessions, sessionTable]),
    loader("retired-names", [names, retiredNames]),
  ];
  const refresh = () => Promise.all(loaders.map((load) => load()));
  const element = h(
    "div.page.wide",
    h("h1", "What needs attention?"),
    h(
      "div.health",
      section("Open conflicts", conflicts),
      section("Uses of retired names", names),
      section("Sessions", sessions),
    ),
  );
  for (const load of loaders) keepLoading(load, () => element.isConnected && !document.hidden);
  return { title: "Health", element, show: refresh, refresh };
}

/** Files and journals change with no event to say so. A slow search is repeated less often. */
async function keepLoading(load, isInSight) {
  for (let took = 0; ;) {
    await pause(Math.max(LEAST_REST_MS, REST_FOR_EACH_MS * took));
    const began = performance.now();
    if (isInSight()) await load();
    took = performance.now() - began;
  }
}

/** Fills each [panel, draw] from one source. */
function loader(source, ...panels) {
  const fetchLatest = latestOnly(() => read(source));
  let drawn = null;
  return async function load() {
    const { found, error } = await fetchLatest();
    const isNews = found ? JSON.stringify(found) !== drawn : error && !drawn;
    if (!isNews) return;
    drawn = JSON.stringify(found);
    for (const [panel, draw] of panels) redraw(panel, found ? draw(found) : failure(error, load));
  };
}

function conflictsByAge({ conflicts }) {
  if (!conflicts.length) return emptyState("None", "No two claims in force disagree.");
  const bands = conflicts.map(({ opened }) => AGES.find(({ below }) => ageOf(opened) < below));
  const counts = AGES.map((band) => [band.label, bands.filter((each) => each === band).length]);
  const held = conflicts.reduce((sum, conflict) => sum + conflict.held, 0);
  const line = ({ id, about, opened }) =>
    h("li", h("a", { href: linkTo("inbox", { item: id }), "data-key": id }, about), ago(opened));
  return [
    headline(conflicts.length, `open${held ? `, holding ${counted(held, "decision")}` : ""}`),
    meters(counts),
    h("h3", "Waiting longest"),
    h("ul.lines", conflicts.slice(0, OLDEST_SHOWN).map(line)),
  ];
}

function retiredNames({ renames, files, file_count: fileCount, use_count: useCount, from_folder: fromFolder }) {
  if (!renames.length) {
    return emptyState("None yet", "Once a rename is accepted, the files that still use the old name are listed here.");
  }
  const searched = fromFolder ? "The server’s folder was searched." : "Only the stored sources were searched.";
  const rest = files.slice(FILES_SHOWN);
  const more = h("summary", `The next ${counted(rest.length, "file")}`);
  return [
    headline(useCount, useCount ? `left, in ${counted(fileCount, "file")}` : "left"),
    files.slice(0, FILES_SHOWN).map(fileUses),
    rest.length > 0 && h("details", more, rest.map(fileUses)),
    h("h3", "Accepted renames"),
    h(
      "p.facts",
      renames.map(([old, name]) => chip(`${old} → ${name}`, "violet")),
    ),
    h("p.hint", searched, useCount > 0 && [" ", h("code", "inforce check --fix"), " rewrites the prose."]),
  ];
}

function fileUses({ path, count, lines, is_source: isSource }) {
  const number = (line) =>
    isSource ? h("a", { href: linkTo("source", { path, line }) }, `line ${line}`) : `line ${line}`;
  return h(
    "details.uses",
    h("summary", { "data-key": path }, h("span.place", path), " ", h("b", counted(count, "use"))),
    h(
      "ul",
      lines.map(([line, text]) => h("li", h("span.place", number(line)), " ", h("code", text))),
    ),
  );
}

function headline(number, meaning) {
  return h("p.headline", h("b", number.toLocaleString("en")), ` ${meaning}`);
}

function meters(rows) {
  const most = Math.max(...rows.map(([, count]) => count));
  const meter = ([label, count]) =>
    h("div", h("dt", label), h("dd", h("i", { style: { "--share": count / most } }), count.toLocaleString("en")));
  return h("dl.meters", rows.map(meter));
}
