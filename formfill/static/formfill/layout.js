// Where the paste box goes: beside the fields of a wide form, and out of sight in a line item.

// The page's own elements get attributes, not classes, which htmx would reset after a swap.

// In rem. The gap between the two keeps a form whose width depends on the layout from flickering.
const [WIDE, NARROW] = [54, 48];
const CONTROLS = "input:not([type=hidden]), select, textarea, button, formfill-paste";

/** The outermost element that holds the widget and its label, and no other control. @param {HTMLElement} widget */
function wrapperOf(widget) {
  let wrapper = widget;
  for (
    let next = widget.parentElement;
    next && !(next instanceof HTMLFormElement);
    next = next.parentElement
  ) {
    if ([...next.querySelectorAll(CONTROLS)].some((control) => !widget.contains(control))) break;
    wrapper = next;
  }
  return wrapper;
}

/** Hides the box of a row that its parent's text fills. @param {HTMLElement} widget */
export function tuckAway(widget) {
  // The parent has the styles, and each further copy would slow the page.
  if (widget.previousElementSibling instanceof HTMLLinkElement) widget.previousElementSibling.remove();
  const wrapper = wrapperOf(widget);
  for (const node of [widget, wrapper, ...(widget.querySelector("textarea")?.labels ?? [])]) {
    node.toggleAttribute("data-formfill-tucked", true);
  }
  if (wrapper instanceof HTMLTableCellElement) {
    const heading = wrapper.closest("table")?.tHead?.rows[0]?.cells[wrapper.cellIndex];
    heading?.toggleAttribute("data-formfill-tucked", true);
  }
}

/** @param {Subform} subform @param {AbortSignal} signal */
export function keepBeside({ element, form, textarea }, signal) {
  const wrapper = wrapperOf(element);
  let beside = false;

  /** @param {boolean} wanted */
  function move(wanted) {
    beside = wanted;
    form.toggleAttribute("data-formfill-wide", wanted);
    element.classList.toggle("formfill-beside", wanted);
    if (wrapper !== element) wrapper.toggleAttribute("data-formfill-vacated", wanted);
    for (const label of textarea.labels) label.classList.toggle("formfill-unseen", wanted);
  }

  function arrange() {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const wide = form.getBoundingClientRect().width >= (beside ? NARROW : WIDE) * rem;
    if (signal.aborted || wide === beside) return;
    move(wide);
    // A positioned element between the box and the form would hold the box in.
    if (wide && getComputedStyle(element).position === "absolute" && element.offsetParent !== form)
      move(false);
  }

  const observer = new ResizeObserver(() => requestAnimationFrame(arrange));
  observer.observe(form);
  arrange();
  signal.addEventListener("abort", () => {
    observer.disconnect();
    move(false);
  });
}
