// The pasted text. It stays in a real text area, so that selecting works by mouse, keyboard and
// touch; the colours are painted on a copy that lies behind it.

import { element, same, tint } from "./dom.js";

export class Source {
  /** @type {{field: Field, span: Span, status: string}[]} */
  #marked = [];
  /** @type {HTMLElement[]} */
  #marks = [];
  #text = "";

  /** @param {HTMLTextAreaElement} textarea */
  constructor(textarea) {
    this.textarea = textarea;
    this.backdrop = element("span", "backdrop");
    this.backdrop.ariaHidden = "true";
    this.backdrop.dir = "auto";
    this.node = element("span", "source", element("span", "sheet", this.backdrop, textarea));
  }

  /** @param {string} text @param {Field[]} fields */
  draw(text, fields) {
    let end = 0;
    const marked = fields
      .flatMap((field) => field.spans.map((span) => ({ field, span, status: field.status })))
      .sort((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1])
      .filter(({ span }) => {
        const fits = span[0] >= end;
        if (fits) end = span[1];
        return fits;
      });
    const spans = (/** @type {typeof marked} */ list) => list.map(({ span }) => span);
    // Laying out a long text is the slowest thing on the page, so it is done only when it must be.
    if (text !== this.#text || !same(spans(marked), spans(this.#marked))) this.#write(text, spans(marked));
    this.#marked = marked;
    marked.forEach(({ field, status }, index) => {
      tint(this.#marks[index], field.hue);
      this.#marks[index].dataset.status = status;
    });
  }

  /** @param {string} text @param {Span[]} spans */
  #write(text, spans) {
    const pieces = document.createDocumentFragment();
    let position = 0;
    this.#marks = spans.map(([start, end]) => {
      const mark = element("mark", "span", text.slice(start, end));
      pieces.append(text.slice(position, start), mark);
      position = end;
      return mark;
    });
    // A text area gives a final line break a line of its own.
    pieces.append(`${text.slice(position)}\n`);
    this.backdrop.replaceChildren(pieces);
    this.#text = text;
  }

  /** Outlines a field's spans. @param {Field | null} field @param {boolean} scroll */
  highlight(field, scroll) {
    const own = this.#marks.filter((mark, index) =>
      mark.classList.toggle("formfill-active", this.#marked[index].field === field),
    );
    if (!scroll || !own.length) return;
    // Not scrollIntoView, which would also scroll the page away from the field.
    const [box, view] = [own[0].getBoundingClientRect(), this.node.getBoundingClientRect()];
    if (box.top < view.top || box.bottom > view.bottom) {
      this.node.scrollTop += box.top - view.top - view.height / 3;
    }
  }

  /** The selection, less the white space around it. @returns {Span | null} */
  get selection() {
    const { value, selectionStart, selectionEnd } = this.textarea;
    const selected = value.slice(selectionStart, selectionEnd);
    const start = selectionEnd - selected.trimStart().length;
    return selected.trim() ? [start, start + selected.trim().length] : null;
  }

  deselect() {
    this.textarea.selectionEnd = this.textarea.selectionStart;
  }

  get fieldAtCaret() {
    const caret = this.textarea.selectionStart;
    return this.#marked.find(({ span }) => span[0] <= caret && caret <= span[1])?.field ?? null;
  }
}
