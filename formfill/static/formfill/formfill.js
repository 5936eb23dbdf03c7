// The entry point: the <formfill-paste> element. Being a custom element, it starts by itself
// wherever it appears, be that the first page, an htmx swap or a formset's new row.

import { listen } from "./events.js";
import { parentOf, rowOf } from "./formset.js";
import { takeText } from "./intake.js";
import { keepBeside, tuckAway } from "./layout.js";
import { Panel } from "./panel.js";
import { Review } from "./review.js";
import { Subform } from "./subform.js";

class PasteElement extends HTMLElement {
  /** @type {Panel | null} */
  #panel = null;
  /** @type {AbortController | null} */
  #connection = null;

  connectedCallback() {
    const form = this.querySelector("textarea")?.form;
    if (!form) return;
    const row = rowOf(this);
    if (row && parentOf(this)) return tuckAway(this);
    if (row?.index === null) return;

    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#panel ??= this.#build();
    const { review } = this.#panel;
    this.classList.toggle("formfill-compact", Boolean(row));
    listen(this.#panel, signal);
    takeText(review, this.#panel.node, signal);
    const alone = [...form.querySelectorAll(this.localName)].every((other) => other === this || rowOf(other));
    if (!row && alone && form.getAttribute("data-formfill-layout") !== "stacked")
      keepBeside(review.subform, signal);
    review.say("");
    // A text that came with the page fills the form, once the page's scripts have set up their widgets.
    if (document.readyState === "complete") setTimeout(() => signal.aborted || review.notice(0));
    else window.addEventListener("load", () => setTimeout(() => review.notice(0)), { signal });
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#panel?.review.stop();
  }

  #build() {
    // A copy of a started widget, from a formset script or htmx's history, brings a dead panel along.
    const [textarea, dead] = [this.querySelector("textarea"), this.querySelector(".formfill-panel")];
    if (textarea && dead) dead.replaceWith(textarea);
    const review = new Review(Subform.of(this));
    const panel = new Panel(review);
    review.addEventListener("change", () => panel.draw());
    return panel;
  }
}

if (!customElements.get("formfill-paste")) customElements.define("formfill-paste", PasteElement);
