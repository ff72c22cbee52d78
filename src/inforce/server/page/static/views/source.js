// A source as inforce read it, scrolled to one sentence.

import { chip, h } from "../dom.js";
import { capital, when } from "../format.js";
import { panel } from "../panels.js";
import { authorityChip } from "../quotes.js";
import { linkTo } from "../routes.js";

const STATUSES = {
  standing: ["Standing", "good", "Adopted, and not replaced as a whole"],
  proposed: ["Proposed", "blue", "A draft: nothing in it is in force yet"],
  retired: ["Retired", "warn", "Superseded, deprecated or archived"],
};

export function sourceView() {
  const text = panel("source", draw);
  async function show(parameters) {
    await text.show(parameters);
    const target = text.element.querySelector("[aria-current]");
    target?.scrollIntoView({ block: "center" });
    target?.focus({ preventScroll: true });
  }
  return { title: "Source", section: "decisions", element: h("div.page", text.element), show, refresh: text.refresh };
}

export const statusChip = (source) => (source.rejected ? chip("Rejected", "bad") : chip(...STATUSES[source.status]));

function draw({ source, sentences, code, earlier_line: earlier, later_line: later }, { claim, line }) {
  const { path } = source;
  const exact = sentences.find(({ id }) => id === claim);
  const target = exact ?? (line && (sentences.find((each) => each.line >= Number(line)) ?? sentences.at(-1)));
  const onward = (words, to) => to && h("a", { href: linkTo("source", { path, line: to }) }, words);
  const successor = (words, other) => h("p", words, h("a", { href: linkTo("source", { path: other }) }, other));
  const prose = sentences.filter((sentence) => !sentence.is_in_code);
  const lines = [...Map.groupBy(prose, (sentence) => sentence.line).values()];
  const paragraphs = lines.map((its) => ({ line: its[0].line, headings: its[0].headings, sentences: its }));
  const blocks = [...paragraphs, ...(code ?? [])].sort((one, other) => one.line - other.line);
  const isOut = ({ state }) => state === "rejected" || (state === "superseded" && source.status === "standing");
  return [
    h("p.place.whereabouts", path, " ", source.status !== "standing" && statusChip(source)),
    h(
      "header.source",
      h("h1", { dir: "auto" }, source.title || path),
      h(
        "p.facts",
        statusChip(source),
        authorityChip(source),
        source.effective && h("span", `from ${when(source.effective)}`),
        source.expires && h("span", `until ${when(source.expires)}`),
        source.scope && h("span", `for ${source.scope}`),
      ),
      source.superseded_by && successor("Superseded by ", source.superseded_by),
      source.partly_superseded_by.map((other) => successor("Amended by ", other)),
      h(
        "p.hint",
        "This is the text as it was last read, without images. An underlined sentence is a rule, and leads to its page.",
        !code && " Of its code blocks only the commands are here, since this server does not have that version of the file.",
      ),
    ),
    claim &&
      !exact &&
      h("p.notice", { role: "status" }, "The source no longer has that sentence. Its nearest line is marked."),
    onward("← Earlier in this source", earlier),
    h(
      "article.card.text",
      blocks.map((block, at) => [
        headings(block, blocks[at - 1]),
        block.sentences ? paragraph(block.sentences, target, isOut) : codeBlock(block, target),
      ]),
    ),
    onward("Later in this source →", later),
  ];
}

/** Those that the block before it was not under. */
function headings({ headings: own }, before) {
  const first = own.findIndex((heading, depth) => heading !== before?.headings[depth]);
  return first >= 0 && own.slice(first).map((heading, at) => h(first + at ? "h3" : "h2", { dir: "auto" }, heading));
}

function codeBlock({ line, text }, target) {
  const isTarget = (at) => target?.is_in_code && target.line === line + at;
  const row = (words, at) => (isTarget(at) ? h("span", { "aria-current": "location", tabindex: -1 }, words) : words);
  return h("div.line", h("span.place", line), h("pre", text.split(/(?<=\n)/).map(row)));
}

function paragraph(sentences, target, isOut) {
  return h(
    "div.line",
    h("span.place", sentences[0].line),
    h(
      "p",
      { dir: "auto" },
      sentences.map((each) => [sentence(each, each === target, isOut(each)), " "]),
    ),
  );
}

function sentence({ id, parts, cells, is_rule: isRule, state }, isTarget, isOut) {
  const words = cells.length
    ? h(
        "span.cells",
        cells.map((cell) => h("span", cell)),
      )
    : parts.map((part) => (part.marked ? h("code", part.text) : part.text));
  const attributes = { "aria-current": isTarget && "location", "data-state": state, "data-key": id };
  if (isRule)
    return h(
      "a",
      { href: linkTo("decision", { id }), ...attributes },
      words,
      isOut && [" ", chip(capital(state), "bad")],
    );
  return h("span", { tabindex: isTarget && -1, ...attributes }, words);
}
