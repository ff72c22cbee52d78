// Which sources supersede or amend which. Each box says in words what its arrows show.

import { emptyState, h, svg, unseen } from "../dom.js";
import { counted, when } from "../format.js";
import { panel } from "../panels.js";
import { linkTo } from "../routes.js";
import { registerHeading } from "./decisions.js";
import { statusChip } from "./source.js";

// In rem, so that the arrows and the boxes grow together with the text.
const [WIDTH, HEIGHT, ACROSS, DOWN, TIP] = [15, 6, 20.5, 7, 0.5];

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
  return [h("p.hint", "An arrow leads from a record to the one that took its place.", rest), families.map(family)];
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
      { style: { width: `${width}rem`, height: `${height}rem` } },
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
const verbOf = (isPartial) => (isPartial ? "amended by" : "superseded by");

function box({ source, column, row }, links, at) {
  const style = {
    left: `${column * ACROSS}rem`,
    top: `${row * DOWN}rem`,
    width: `${WIDTH}rem`,
    height: `${HEIGHT}rem`,
  };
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
    links.map((link) => unseen(`, ${verbOf(link.is_partial)} ${nameOf(at.get(link.later).source)}`)),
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
    svg("text", { x: x1 + 0.3, y: y1 + (isPartial ? 0.9 : -0.4) }, verbOf(isPartial)),
  );
}
