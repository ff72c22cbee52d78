// Which sources supersede or amend which. Each box says in words what its arrows show, and a phone has only those.

import { emptyState, h, svg } from "../dom.js";
import { capital, counted, when } from "../format.js";
import { panel } from "../panels.js";
import { linkTo } from "../routes.js";
import { registerHeading } from "./decisions.js";
import { statusChip } from "./source.js";

// In rem, so that the arrows and the boxes grow together with the text.
const [WIDTH, HEIGHT, ACROSS, DOWN, TIP] = [15, 6, 23, 7, 0.5];

export function mapView() {
  const map = panel("map", draw);
  const element = h("div.page.wide.map", registerHeading("map"), map.element);
  return { title: "Map", section: "decisions", element, show: () => map.show(), refresh: map.refresh };
}

function draw({ families, unlinked }) {
  if (!families.length) {
    return emptyState(
      "No record replaces another",
      "When one says “Supersedes” or “Amends” and names another, the two are drawn here.",
    );
  }
  const rest = unlinked > 0 && ` Not drawn, since nothing replaces or amends them: ${counted(unlinked, "source")}.`;
  const legend = "A superseded record is out of force. An amended one still counts, except where the later one disagrees.";
  return [h("p.hint", legend, rest), families.map(family)];
}

function family({ nodes, links }) {
  const at = new Map(nodes.map((node) => [node.source.path, node]));
  const width = Math.max(...nodes.map(({ column }) => column)) * ACROSS + WIDTH;
  const height = Math.max(...nodes.map(({ row }) => row)) * DOWN + HEIGHT;
  const arrows = links.map((link) => arrow(at.get(link.earlier), at.get(link.later), link.is_partial));
  return h(
    "div.card.family",
    h(
      "div",
      { style: inRem({ width, height }) },
      svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...arrows),
      nodes.map((node) =>
        box(
          node,
          links.filter(({ earlier }) => earlier === node.source.path),
          at,
        ),
      ),
    ),
  );
}

const nameOf = (source) => source.title || source.path;
const inRem = (sizes) => Object.fromEntries(Object.entries(sizes).map(([name, size]) => [`--${name}`, `${size}rem`]));

function verbOf(isPartial, later) {
  const verb = isPartial ? "amended by" : "superseded by";
  return later.source.status === "proposed" ? `to be ${verb}` : verb;
}

function box({ source, column, row }, links, at) {
  const style = inRem({ left: column * ACROSS, top: row * DOWN, width: WIDTH, height: HEIGHT });
  return h(
    "a.node",
    {
      href: linkTo("source", { path: source.path }),
      title: source.path,
      "data-status": source.status,
      "data-key": source.path,
      style,
    },
    h("b", nameOf(source)),
    h("span.facts", statusChip(source), source.effective && when(source.effective)),
    links.map(({ is_partial: isPartial, later }) =>
      h("span.relation", capital(verbOf(isPartial, at.get(later))), " ", nameOf(at.get(later).source)),
    ),
  );
}

function arrow(from, to, isPartial) {
  const [x1, y1] = [from.column * ACROSS + WIDTH, from.row * DOWN + HEIGHT / 2];
  const [x2, y2] = [to.column * ACROSS, to.row * DOWN + HEIGHT / 2];
  const bend = (ACROSS - WIDTH) / 2;
  return svg(
    "g",
    { "data-partial": isPartial },
    svg("path", { d: `M${x1} ${y1}C${x1 + bend} ${y1} ${x2 - bend} ${y2} ${x2 - TIP} ${y2}` }),
    svg("polygon", { points: `${x2},${y2} ${x2 - TIP},${y2 - TIP / 2} ${x2 - TIP},${y2 + TIP / 2}` }),
    svg("text", { x: x2 - 0.3, y: y2 + (y2 > y1 ? 1 : -0.5), "text-anchor": "end" }, verbOf(isPartial, to)),
  );
}
