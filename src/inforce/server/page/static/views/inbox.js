import { latestOnly, read, visit } from "../api.js";
import { LONGEST_REASON } from "../corrections.js";
import { failure, h, kbd, redraw, reloadPage } from "../dom.js";
import { leave } from "../shortcuts.js";
import { linkTo } from "../routes.js";
import { toast } from "../toasts.js";
import { give, takeBack } from "../verdicts.js";
import { showWaiting } from "../waiting.js";
import { choicesFor, choicesForAll } from "./choices.js";
import { bulk, detail } from "./inbox_detail.js";
import { itemList, mayPick, nothingShown, tabs } from "./inbox_list.js";
import { InboxState } from "./inbox_state.js";
import { SORTS } from "./item_words.js";

export function inboxView() {
  const state = new InboxState();
  const fetchInbox = latestOnly(() => read("inbox", { text: state.text, limit: state.limit }));
  const filter = field("Filter", { type: "search", oninput: narrow });
  const reason = field("Reason (optional)", { maxlength: LONGEST_REASON });
  const reasonField = h("div.keyed.reason", { hidden: true }, reason, kbd("w"));
  const tabBar = h("nav.tabs", { "aria-label": "Kinds of item", tabindex: -1 });
  const actions = { rule, move, pick, clearPicks, showPicks, showMore };
  const list = itemList(state, actions);
  // The reason's field is never redrawn. If it lost the focus, the rest of what is being typed would run as shortcuts.
  const [above, below] = [h("div.part", h("p.loading", "Loading…")), h("div.part")];
  const pane = h("section.pane", { "aria-label": "Item", tabindex: -1 }, above, reasonField, below);
  const pickAllButton = h("button.quiet", { type: "button", onclick: pickAll }, "Select all");
  const element = h(
    "div.inbox",
    { "data-showing": "nothing" },
    h("h1.unseen", "Inbox"),
    h(
      "section.queue",
      { "aria-label": "Items", tabindex: -1 },
      h("div.queue-top", h("div.keyed", filter, kbd("/")), visit.mayRule && pickAllButton, tabBar),
      list.element,
      legend(),
    ),
    pane,
  );
  let [isBusy, hasNews] = [false, false];
  let shownAddress = "";
  let drawn = { subject: null, content: null, successor: null };

  function draw() {
    const [current, picked] = [state.current(), state.picksOnShow()];
    const subject = picked.length ? "picked" : (current?.id ?? "nothing");
    const pickCount = state.pickedItems().length;
    const content = JSON.stringify([state.tab, picked, pickCount, current ?? [state.text, state.inbox.is_blank]]);
    const isTyping = document.activeElement === reason;
    if (!isTyping) element.dataset.showing = picked.length ? "picked" : current ? "item" : "nothing";
    pickAllButton.hidden = !state.shown().some(mayPick);
    redraw(tabBar, tabs(state));
    list.draw();
    if (content !== drawn.content) {
      const shown = { ...actions, tab: state.tab, pickCount };
      const parts = picked.length ? bulk(picked, actions) : current && detail(current, shown);
      const hadFocus = pane.contains(document.activeElement);
      redraw(above, parts?.head ?? nothingShown(state));
      redraw(below, parts?.body);
      if (hadFocus && !pane.contains(document.activeElement)) pane.focus({ preventScroll: true });
    }
    if (subject !== drawn.subject) {
      if (!isTyping && subject !== drawn.successor) reason.value = "";
      pane.scrollTop = 0;
      list.currentLink()?.scrollIntoView({ block: "nearest" });
      if (isOpen() && !list.element.offsetParent) scrollTo(0, 0);
    }
    const takesReason = visit.mayRule && (picked.length > 0 || (current && mayPick(current)));
    reasonField.hidden = !(takesReason || isTyping || reason.value);
    drawn = { subject, content, successor: current?.closed?.successor?.id };
  }

  async function load({ holdPlace = false, goTo = null } = {}) {
    const { found, error } = await fetchInbox();
    if (error && !state.inbox) redraw(above, failure(error, () => load()));
    else if (error && !error.mayPass) toast(error.message, { isWarning: true });
    if (!found) return;
    // Closed items and messages outlast their claims, and an erased text must not live on in them.
    if (state.inbox && state.inbox.erased_at !== found.erased_at) reloadPage();
    state.take(found, holdPlace);
    if (goTo) state.select(goTo);
    showWaiting(state.inbox.totals);
    draw();
    keepAddress();
  }

  /** On a phone, an address that names an item shows it in place of the list. */
  function isOpen() {
    return "open" in element.dataset;
  }

  function keepAddress() {
    // The address changes a moment before the view does, and must not be put back meanwhile.
    if (!element.isConnected || !isOpen() || location.hash !== shownAddress) return;
    element.toggleAttribute("data-open", Boolean(state.currentId));
    history.replaceState(null, "", linkTo("inbox", { tab: state.tab, item: state.currentId }));
    shownAddress = location.hash;
  }

  /** Verdicts go one at a time, and news from the feed waits for the end of each. */
  async function exclusively(work) {
    if (isBusy) return;
    [isBusy, hasNews, pane.ariaBusy] = [true, false, "true"];
    try {
      await load(await work());
    } finally {
      [isBusy, pane.ariaBusy] = [false, null];
    }
    if (hasNews) refresh();
  }

  /** A choice for several items brings its own `items` and `motions`. */
  function rule({ form, done, motion, motions = [motion], items = [state.current()] }) {
    exclusively(async () => {
      const verdict = { reason: reason.value, seen: state.inbox.head, item: items[0].id, onUndo: undo };
      const isDone = await (form ? form(verdict) : give(motions, { ...verdict, done }));
      if (isDone) reason.value = "";
      return { holdPlace: !(isDone && items.some(({ id }) => id === state.currentId)) };
    });
  }

  function undo() {
    exclusively(async () => ({ goTo: await takeBack() }));
  }

  function move(step) {
    state.move(step);
    draw();
    keepAddress();
    if (list.element.contains(document.activeElement)) list.currentLink()?.focus();
  }

  function pick(item) {
    if (item && mayPick(item) && !state.picked.delete(item.id)) state.picked.add(item.id);
    showPicks();
  }

  function pickAll() {
    state.picked = new Set(state.shown().flatMap((item) => (mayPick(item) ? item.id : [])));
    showPicks();
  }

  function showPicks() {
    state.isLookingAtOne = false;
    draw();
  }

  function clearPicks() {
    state.picked.clear();
    draw();
  }

  function narrow() {
    state.text = filter.value.trim();
    load();
  }

  function showMore() {
    state.widen();
    load({ holdPlace: true });
  }

  async function refresh() {
    if (isBusy) hasNews = true;
    else await load({ holdPlace: true });
  }

  async function show({ tab, item }) {
    shownAddress = location.hash;
    const shownTab = Object.hasOwn(SORTS, tab) ? tab : "";
    if (shownTab !== state.tab) state.picked.clear();
    state.isLookingAtOne = Boolean(item);
    state.tab = shownTab;
    element.toggleAttribute("data-open", Boolean(item));
    const isAtHand = state.inbox && (!item || state.shown().some(({ id }) => id === item));
    if (isAtHand) {
      state.select(item ?? state.currentId);
      draw();
      if (item && !list.element.offsetParent) pane.focus({ preventScroll: true });
      return refresh();
    }
    if (item) filter.value = state.text = "";
    await load({ goTo: item });
    const isMissing = item && state.inbox && state.currentId !== item;
    if (isMissing) toast("That item is not in the list. It may have been ruled on.");
  }

  function actionFor(key) {
    if (!state.inbox) return null;
    const moves = { j: () => move(1), k: () => move(-1) };
    if (!visit.mayRule) return moves[key] ?? verdictFor(key);
    const others = { x: () => pick(state.current()), "*": pickAll, Escape: clearPicks, w: () => reason.focus() };
    return moves[key] ?? others[key] ?? verdictFor(key) ?? (key === "u" ? undo : null);
  }

  function verdictFor(key) {
    const [item, picked] = [state.current(), state.picksOnShow()];
    const alone = item && pane.offsetParent ? choicesFor(item) : []; // never on what is out of sight
    const choice = (picked.length ? choicesForAll(picked) : alone).find((each) => each.key === key);
    return choice && (() => rule(choice));
  }

  return { title: "Inbox", element, show, refresh, actionFor };
}

function field(label, attributes) {
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && leave(event.target, event);
  return h("input", { "aria-label": label, placeholder: label, autocomplete: "off", onkeydown, ...attributes });
}

function legend() {
  const hint = (meaning, ...keys) => h("span", keys.map((key) => h("kbd", key)), meaning);
  const owners = visit.mayRule && [hint("select", "x"), hint("undo", "u")];
  return h("p.legend", hint("move", "j", "k"), owners, hint("all keys", "?"));
}
