// The mark beside a field: its status, its offer, and its menu of alternatives.

import { button, element, format, percent, setText, shorten, tint } from "./dom.js";
import { isBlank } from "./field.js";
import { menuButton, openMenu } from "./menu.js";

const CONTEXT = 36;
// Widgets of several parts, which a mark must follow rather than split.
const WRAPPERS = ".related-widget-wrapper, .selector, .datetime, .input-group, label";
let count = 0;

export class Mark {
  /** The state that is on show. @type {FieldState | null} */
  #drawn = null;

  /**
   * @param {Field} field
   * @param {import("./review.js").Review} review
   * @param {import("./source.js").Source} source
   */
  constructor(field, review, source) {
    this.field = field;
    this.review = review;
    this.source = source;
    this.name = element("span", "unseen");
    this.status = element("span", "status");
    this.status.id = `formfill-status-${++count}`;
    this.chip = menuButton("chip", "", () => this.#open());
    this.chip.append(this.name, this.status);
    this.changed = element("span", "changed", review.strings.changed);
    this.offer = button("offer", "", () => {
      review.choose(field, field.state.suggestion ?? null);
      this.chip.focus();
    });
    this.meaning = element("bdi", "meaning");
    this.node = element("span", "mark", this.meaning, this.chip, this.offer, this.changed);
    tint(this.node, field.hue);
  }

  get #controls() {
    return this.field.controls.filter((control) => control !== null);
  }

  /** Whether a node is part of this field: a control, a label or the mark. @param {Node} node */
  contains(node) {
    const parts = this.#controls.flatMap(({ face, inputs }) => [
      face.closest(".selector") ?? face,
      ...inputs.flatMap((input) => [input, ...(input.labels ?? [])]),
    ]);
    return [this.node, ...parts].some((part) => part.contains(node));
  }

  draw() {
    const { state, status } = this.field;
    if (state === this.#drawn && (this.node.isConnected || !status)) return;
    this.#drawn = state;
    this.#decorate(status);
    if (!status && !state.changed) return this.node.remove();
    const { strings } = this.review;
    const { suggestion } = state;
    const confidence = status === "check" && percent(suggestion?.confidence ?? 0);
    setText(this.name, `${this.review.label(this.field)}: `);
    setText(this.status, strings[status || "empty"] + (confidence ? ` ${confidence}` : ""));
    this.node.dataset.status = status || "empty";
    this.node.classList.toggle("formfill-due", this.field.needsCheck);
    this.changed.hidden = !state.changed;
    // A raw id says nothing to the person who has to check it.
    this.meaning.hidden = !this.field.isRawId || !suggestion?.display || !this.field.holds(suggestion);
    setText(this.meaning, this.meaning.hidden ? "" : (suggestion?.display ?? ""));
    this.offer.hidden = !["candidate", "offered"].includes(status);
    setText(this.offer, this.offer.hidden || !suggestion ? "" : this.#verb(suggestion, 28));
    if (!this.node.isConnected) this.#anchor()?.after(this.node);
  }

  remove() {
    this.#drawn = null;
    this.#decorate("");
    this.node.remove();
  }

  /** @param {string} name a class, less the `formfill-` @param {boolean} on */
  toggle(name, on) {
    for (const node of [this.node, ...this.#controls.map(({ face }) => face)]) {
      node.classList.toggle(`formfill-${name}`, on);
    }
  }

  /** Moves the focus to the field. */
  focus() {
    const [control] = this.#controls;
    if (!control) return;
    for (
      let fold = control.face.closest("details");
      fold;
      fold = fold.parentElement?.closest("details") ?? null
    ) {
      fold.open = true;
    }
    control.focus();
    control.face.scrollIntoView({ block: "center" });
  }

  /** @param {string} status */
  #decorate(status) {
    for (const { face, inputs } of this.#controls) {
      for (const node of new Set([face, ...inputs])) {
        tint(node, this.field.hue);
        if (status) node.dataset.formfillStatus = status;
        else delete node.dataset.formfillStatus;
      }
      for (const input of inputs) {
        const ids = (input.getAttribute("aria-describedby") ?? "").split(" ");
        const described = [...ids.filter((id) => id !== this.status.id), status && this.status.id];
        if (described.some(Boolean)) input.setAttribute("aria-describedby", described.join(" ").trim());
        else input.removeAttribute("aria-describedby");
      }
    }
  }

  /** The element that the mark follows. @returns {Element | undefined} */
  #anchor() {
    const control = this.#controls.at(-1);
    if (!control) return undefined;
    const last = control.inputs.length > 1 ? control.inputs[control.inputs.length - 1] : control.face;
    let anchor = last.closest(".related-widget-wrapper") ?? last.closest(WRAPPERS) ?? last;
    // A group's mark follows the list of its options, or the last option if the list holds more.
    if (control.inputs.length > 1) {
      while (anchor.parentElement && !anchor.parentElement.contains(control.input))
        anchor = anchor.parentElement;
      const list = anchor.parentElement;
      if (list && (anchor.matches("li") || list.childElementCount === control.inputs.length)) return list;
    }
    while (
      anchor.nextElementSibling?.matches(
        `.datetimeshortcuts, .related-lookup, label[for="${CSS.escape(last.id)}"]`,
      )
    ) {
      anchor = anchor.nextElementSibling;
    }
    return anchor;
  }

  /** @param {Choice} choice @param {number} length */
  #verb(choice, length) {
    const { add, use } = this.review.strings;
    return format(this.field.config.many ? add : use, { value: shorten(choice.display, length) });
  }

  #open() {
    const { field, review } = this;
    const { strings } = review;
    const { origin, suggestion, value } = field.state;
    const { selection } = this.source;
    /** @type {(MenuItem | false | null)[]} */
    const items = [
      selection && {
        label: strings.useSelection,
        detail: shorten(review.text.slice(...selection), 20),
        run: () => {
          this.source.deselect();
          review.point(field, selection);
        },
      },
      origin === "filled" && {
        label: strings.accept,
        detail: percent(suggestion?.confidence ?? 0),
        run: () => review.accept(field),
      },
      ...field.choices.map((choice) => ({
        label: this.#verb(choice, 80),
        detail: field.pinned ? "" : percent(choice.confidence),
        run: () => review.choose(field, choice),
      })),
      { label: isBlank(value) ? strings.leaveEmpty : strings.clear, run: () => review.choose(field, null) },
    ];
    const note = field.status === "inferred" ? strings.implied : suggestion?.note;
    const notes = [...this.#excerpt(), ...(note ? [element("span", "note", note)] : [])];
    openMenu(
      this.chip,
      review.label(field),
      items.flatMap((item) => item || []),
      notes,
    );
  }

  /** The source in its own line, for screens on which the text has scrolled away. */
  #excerpt() {
    const [span] = this.field.spans;
    if (!span) return [];
    const { text } = this.review;
    const before = text.slice(Math.max(0, span[0] - CONTEXT), span[0]).split("\n");
    const [after] = text.slice(span[1], span[1] + 2 * CONTEXT).split("\n");
    const cut = before.length === 1 && span[0] > CONTEXT;
    const excerpt = element(
      "span",
      "note",
      cut ? before[0].replace(/^\S*\s?/, "…") : before[before.length - 1],
      element("mark", "span", shorten(text.slice(...span), 2 * CONTEXT)),
      shorten(after, CONTEXT),
    );
    excerpt.dir = "auto";
    return [excerpt];
  }
}
