const PAGE = 100;
const MOST = 1000;

/** What the inbox holds, and where the person is in it. It draws nothing. */
export class InboxState {
  inbox = null;
  tab = ""; // a sort of item, or "" for all that wait
  text = "";
  limit = PAGE;
  currentId = null;
  picked = new Set();
  isLookingAtOne = false; // an item was opened, and the selection waits behind it
  #textOfInbox = "";

  shown() {
    return (this.inbox?.items ?? []).filter((item) => this.#isOnTab(item.sort));
  }

  current() {
    return this.shown().find((item) => item.id === this.currentId) ?? null;
  }

  pickedItems() {
    return this.shown().filter((item) => this.picked.has(item.id) && !item.closed);
  }

  /** Those that a verdict would apply to now. */
  picksOnShow() {
    return this.isLookingAtOne ? [] : this.pickedItems();
  }

  leftOut() {
    const counts = Object.entries(this.inbox.left_out).filter(([sort]) => this.#isOnTab(sort));
    return this.limit < MOST ? counts.reduce((sum, [, count]) => sum + count, 0) : 0;
  }

  widen() {
    this.limit = Math.min(2 * this.limit, MOST);
  }

  /** Go to an item, or to the first. Whatever was closed by others leaves the list once it is left. */
  select(id) {
    if (id !== this.currentId) this.inbox.items = this.inbox.items.filter((item) => !item.closed);
    this.currentId = id;
    if (!this.current()) this.currentId = this.shown()[0]?.id ?? null;
  }

  move(step) {
    const shown = this.shown();
    const at = shown.indexOf(this.current());
    const next = shown[at + step] ?? (shown[at]?.closed ? shown[at - step] : shown[at]);
    this.select(next?.id ?? null);
  }

  /**
   * With `holdPlace`, an item that someone else has closed stays where it is, marked as closed.
   * Were the next one to slide into its place, a key meant for the one would rule on the other.
   */
  take(inbox, holdPlace) {
    const [current, before] = [this.current(), this.inbox];
    const following = this.shown().slice(this.shown().indexOf(current) + 1);
    const ids = new Set(inbox.items.map((item) => item.id));
    this.inbox = inbox;
    this.picked = new Set([...this.picked].filter((id) => ids.has(id)));
    if (current && !ids.has(current.id)) {
      if (holdPlace && this.text === this.#textOfInbox) {
        inbox.items.splice(before.items.indexOf(current), 0, { ...current, closed: fateOf(current, inbox, before) });
      } else {
        this.currentId = following.find((item) => ids.has(item.id))?.id;
      }
    }
    this.#textOfInbox = this.text;
    this.select(this.currentId);
  }

  #isOnTab(sort) {
    return this.tab ? sort === this.tab : sort !== "verdict";
  }
}

function fateOf(item, inbox, before) {
  if (item.ruling) return { isUndone: true };
  const known = new Set(before.items.map(({ id }) => id));
  const sharing = inbox.items.filter((other) => other.claims.some((claim) => item.claims.includes(claim)));
  const ruling = sharing.find((other) => other.ruling && !known.has(other.id))?.ruling ?? item.closed?.ruling;
  return { ruling, successor: ruling ? null : sharing.find((other) => !other.ruling) };
}
