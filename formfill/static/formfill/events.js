// What the person does on the page, passed on to the review.

import { NEXT_KEY } from "./panel.js";

// Long enough that a half-typed word does not stir the other fields.
const TYPING_PAUSE = 500;

/** The panel that answers the key, where a page has several. @type {import("./panel.js").Panel | null} */
let lastUsed = null;

/** @param {import("./panel.js").Panel} panel @param {AbortSignal} signal */
export function listen(panel, signal) {
  const { review, source } = panel;
  const { form, textarea } = review.subform;

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {EventTarget} target @param {Type[]} types @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  function on(target, types, listener) {
    for (const type of types)
      target.addEventListener(type, /** @type {EventListener} */ (listener), { signal, capture: true });
  }

  // select2, the admin's calendar and its pop-ups set values with no native event, so the values
  // are compared after anything that could have changed one. The wait lets those scripts finish.
  let due = 0;
  /** @param {Event} event */
  function compareSoon(event) {
    // Leaving a field for the submit button must not change other fields on the way out.
    const submitting = form.querySelector(":is([type=submit], button:not([type])):active");
    const typing = ["input", "keyup"].includes(event.type);
    clearTimeout(due);
    due = setTimeout(() => review.notice(typing || submitting ? TYPING_PAUSE : 0));
  }
  on(form, ["input", "change", "reset"], compareSoon);
  on(document, ["keyup", "mouseup", "click", "dblclick"], compareSoon);
  window.addEventListener("focus", compareSoon, { signal });
  on(form, ["submit"], () => {
    review.notice(TYPING_PAUSE);
    review.stop();
    review.say("");
  });

  review.addEventListener("change", () => {
    if (review.busy || !lastUsed?.node.isConnected) lastUsed = panel;
  });
  on(form, ["focusin"], ({ target }) => {
    if (!review.text) return;
    const inside = target instanceof Node && panel.node.contains(target);
    const field = panel.fieldAt(target);
    if (inside || field) lastUsed = panel;
    if (!inside) panel.activate(field, true);
    if (field) review.look(field);
  });
  on(document, ["keydown"], (event) => {
    if (event.key !== NEXT_KEY || event.defaultPrevented || !review.doubtful.length) return;
    if (lastUsed !== panel && lastUsed?.review.doubtful.length) return;
    event.preventDefault();
    panel.goToNext();
  });
  on(textarea, ["selectionchange", "select", "keyup", "pointerup"], () => {
    if (document.activeElement === textarea) panel.activate(source.fieldAtCaret, false);
  });

  /** @type {Span | null} */
  let dragged = null;
  /** @type {Field | null} */
  let over = null;
  /** @param {Field | null} field */
  function hover(field) {
    if (over) panel.markOf(over).toggle("target", false);
    over = field;
    if (over) panel.markOf(over).toggle("target", true);
  }
  on(textarea, ["dragstart"], ({ dataTransfer }) => {
    dragged = source.selection;
    // The browser would otherwise move the words out of the text.
    if (dataTransfer) dataTransfer.effectAllowed = "copy";
  });
  on(textarea, ["dragend"], () => {
    dragged = null;
    hover(null);
  });
  on(form, ["dragenter", "dragover", "drop"], (event) => {
    if (!dragged) return;
    hover(panel.fieldAt(event.target));
    if (!over) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    source.deselect();
    review.point(over, dragged);
  });
}
