// The line items of a text, and the formset rows that they fill.

import { rowOf } from "./formset.js";

export class Lines {
  /** @param {import("./formset.js").Formset} formset @param {Marks} posted */
  constructor(formset, posted) {
    this.formset = formset;
    const rows = new Map(formset.rows.map((row) => [rowOf(row.element)?.index, row]));
    /** @type {Slot[]} */
    this.slots = (posted.lines?.[formset.prefix] ?? []).map(([index, span]) => ({
      row: rows.get(index) ?? null,
      span,
    }));
    /** How many items found no row. */
    this.leftOut = 0;
  }

  /** The row of a slot, unless the person has removed it. @param {Slot} slot */
  #rowOf({ row }) {
    return row && this.formset.holds(row) ? row : null;
  }

  get rows() {
    return this.slots.flatMap((slot) => this.#rowOf(slot) ?? []);
  }

  get corrections() {
    const corrections = this.slots.map((slot) => this.#rowOf(slot)?.corrections ?? {});
    return corrections.slice(0, corrections.findLastIndex((each) => Object.keys(each).length) + 1);
  }

  /** @param {ItemsReply} reply @param {boolean} pointOut */
  suggest({ records: items, layout }, pointOut) {
    if (items.length) this.formset.layout = layout;
    const known = this.slots.length;
    this.#arrange(items);
    this.slots.forEach((slot, index) => {
      this.#rowOf(slot)?.suggest(items[index].fields, pointOut && index < known);
    });
  }

  /** How many of its rows were filled with what a saved row holds, as a text that is pasted again does. */
  get repeats() {
    const saved = this.formset.rows.filter((row) => row.config.editing);
    return this.rows.filter((row) => saved.some((other) => row.repeats(other))).length;
  }

  /** @returns {SlotState[]} */
  get states() {
    return this.slots.map((slot) => ({ span: slot.span, states: this.#rowOf(slot)?.states ?? null }));
  }

  /** @param {SlotState[]} items */
  restore(items) {
    this.#arrange(items);
    this.slots.forEach((slot, index) => {
      const { states } = items[index];
      if (states) this.#rowOf(slot)?.restore(states);
    });
  }

  /** Gives each item a row: the one it had, then a blank one, then a new one. @param {(Item | SlotState)[]} items */
  #arrange(items) {
    for (const { row } of this.slots.splice(items.length).reverse()) if (row) this.#release(row);
    const taken = new Set(this.slots.map((slot) => slot.row));
    const spare = this.formset.rows.filter((row) => !taken.has(row) && this.#isBlank(row));
    for (const [index, item] of items.entries()) {
      const removed = "states" in item && !item.states;
      const { slots } = this;
      const row =
        index < slots.length ? slots[index].row : removed ? null : (spare.shift() ?? this.formset.add());
      if (row === undefined) break;
      slots[index] = { row, span: item.span };
    }
    this.leftOut = items.length - this.slots.length;
  }

  /** @param {Subform} row */
  #release(row) {
    for (const field of row.fields) field.clear();
    row.textarea.value = "";
    if (this.#isBlank(row)) this.formset.remove(row);
  }

  /** @param {Subform} row */
  #isBlank(row) {
    const untouched = row.fields.every((field) => field.state.origin === "default" && !field.edited);
    return untouched && !row.config.editing && this.formset.holds(row);
  }

  /** Gives each row its own part of the text. @param {string} text */
  shareOut(text) {
    for (const { row, span } of this.slots) if (row) row.textarea.value = text.slice(...span);
  }

  /** @param {boolean} keep @returns {[number | null, Span][]} what the parent posts to find the rows again */
  post(keep) {
    for (const row of this.formset.rows) row.post({ keep });
    return this.slots.map(({ row, span }) => [
      row?.element.isConnected ? (rowOf(row.element)?.index ?? null) : null,
      span,
    ]);
  }
}
