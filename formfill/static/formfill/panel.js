// The paste box with its summary and buttons, and the marks that go with it.

import { button, element, format, setText, shorten } from "./dom.js";
import { Mark } from "./mark.js";
import { menuButton, openMenu } from "./menu.js";
import { Source } from "./source.js";

export const NEXT_KEY = "F8";

export class Panel {
  /** @type {Map<Field, Mark>} */
  #marks = new Map();
  /** @type {Field | null} */
  #active = null;

  /** @param {import("./review.js").Review} review */
  constructor(review) {
    const { strings, subform } = review;
    this.review = review;
    this.source = new Source(subform.textarea);
    subform.textarea.placeholder ||= strings.placeholder;
    if (!subform.textarea.labels.length) subform.textarea.ariaLabel = strings.title;

    this.summary = element("span", "summary");
    this.message = element("span", "message");
    const live = element("span", "live", this.summary, " ", this.message);
    live.role = "status";

    this.next = button("next", strings.next, () => this.goToNext());
    this.next.ariaKeyShortcuts = NEXT_KEY;
    this.next.append(" ", element("kbd", "key", NEXT_KEY));
    this.acceptAll = button("button", strings.acceptAll, () => review.acceptAll());
    this.undo = button("button", strings.undo, () => review.undo());
    this.clear = button("button", strings.clear, () => review.clear());
    this.retry = button("next", strings.retry, () => review.retry());
    this.actions = element("span", "actions", this.retry, this.next, this.acceptAll, this.undo, this.clear);

    this.hint = element("span", "hint", strings.hint);
    this.send = menuButton("button", strings.send, (opener) => this.#openSendMenu(opener));
    this.goTo = button("button", "", () => this.#active && this.markOf(this.#active).focus());
    this.tools = element("span", "tools", this.hint, this.send, this.goTo);

    const keep = element("input", "box");
    keep.type = "checkbox";
    keep.checked = review.keep;
    keep.addEventListener("change", () => review.setKeep(keep.checked));
    const consent = element("label", "keep", keep, strings.keep);
    consent.hidden = !subform.config.keeps;

    // Shown in place of the form's own label when the panel moves beside the fields.
    const title = element("span", "title", strings.title);
    title.ariaHidden = "true";
    this.node = element("span", "panel", title, this.source.node, this.tools, live, this.actions, consent);
    subform.element.append(this.node);
  }

  /** @param {Field} field */
  markOf(field) {
    const mark = this.#marks.get(field) ?? new Mark(field, this.review, this.source);
    this.#marks.set(field, mark);
    return mark;
  }

  /** The field that an event's target is part of. @param {EventTarget | null} target */
  fieldAt(target) {
    if (!(target instanceof Node) || this.node.contains(target)) return null;
    return this.review.fields.find((field) => this.markOf(field).contains(target)) ?? null;
  }

  draw() {
    const { review } = this;
    const { fields, strings, text, busy, failed } = review;
    const current = new Set(fields);
    for (const [field, mark] of this.#marks) {
      if (current.has(field)) continue;
      mark.remove();
      this.#marks.delete(field);
    }
    for (const field of fields) this.markOf(field).draw();
    this.source.draw(text, fields);
    this.source.highlight(this.#active, false);

    const left = review.doubtful.length;
    const filled = fields.filter(({ state }) => ["filled", "accepted", "chosen"].includes(state.origin));
    const counts = [
      format(strings.filled, { count: filled.length }),
      left ? format(strings.left, { count: left }) : strings.done,
    ];
    setText(this.summary, filled.length || left ? counts.join(" ") : busy ? strings.busy : "");
    setText(this.message, review.message);
    review.subform.element.dataset.state = busy ? "busy" : failed ? "failed" : text ? "filled" : "empty";

    const focused = document.activeElement;
    this.retry.hidden = !failed;
    this.next.hidden = !left;
    this.acceptAll.hidden = !fields.some(({ state }) => state.origin === "filled");
    this.undo.hidden = !review.canUndo;
    this.clear.hidden = this.tools.hidden = !text;
    this.#drawTools();
    // A button that has done its work goes away, and must not take the focus with it.
    if (focused instanceof HTMLElement && focused.hidden && this.actions.contains(focused)) {
      (this.undo.hidden ? this.source.textarea : this.undo).focus();
    }
  }

  #drawTools() {
    const field = this.#active;
    const here = this.node.contains(document.activeElement);
    this.send.hidden = !this.source.selection;
    this.goTo.hidden = !field || !here || !this.send.hidden;
    this.hint.hidden = !this.send.hidden || !this.goTo.hidden;
    if (field) setText(this.goTo, format(this.review.strings.goTo, { field: this.review.label(field) }));
  }

  /** Shows a field and its source together. @param {Field | null} field @param {boolean} scroll the text */
  activate(field, scroll) {
    if (this.#active) this.#marks.get(this.#active)?.toggle("active", false);
    this.#active = field;
    if (field) this.markOf(field).toggle("active", true);
    this.source.highlight(field, scroll);
    this.#drawTools();
  }

  goToNext() {
    const [field] = this.review.doubtful;
    if (!field) return;
    this.markOf(field).focus();
    this.review.look(field);
  }

  /** @param {HTMLElement} opener */
  #openSendMenu(opener) {
    const { review } = this;
    const { selection } = this.source;
    if (!selection) return;
    const items = review.fields
      .filter((field) => field.controls.every(Boolean))
      .map((field) => ({
        label: review.label(field),
        detail: field.state.origin === "filled" ? shorten(field.state.suggestion?.display ?? "", 20) : "",
        hue: field.hue,
        run: () => {
          this.source.deselect();
          this.source.textarea.focus({ preventScroll: true });
          review.point(field, selection);
        },
      }));
    openMenu(opener, review.strings.send, items);
  }
}
