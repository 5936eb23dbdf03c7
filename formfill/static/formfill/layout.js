// Where the paste box goes: beside the fields of a wide form, and out of sight in a line item.

// In rem. The gap between the two keeps a form whose width depends on the layout from flickering.
const [WIDE, NARROW] = [54, 48];
const CONTROLS = "input:not([type=hidden]), select, textarea, button, formfill-paste";

/** The outermost element that holds the widget and its label, and no other control. @param {HTMLElement} widget */
function wrapperOf(widget) {
  let wrapper = widget;
  for (let next = widget.parentElement; next && !next.matches("form"); next = next.parentElement) {
    if ([...next.querySelectorAll(CONTROLS)].some((control) => !widget.contains(control))) break;
    wrapper = next;
  }
  return wrapper;
}

/** Hides the box of a row that its parent's text fills. @param {HTMLElement} widget */
export function tuckAway(widget) {
  const wrapper = wrapperOf(widget);
  for (const node of [widget, wrapper, ...(widget.querySelector("textarea")?.labels ?? [])]) {
    node.classList.add("formfill-tucked");
  }
  if (wrapper instanceof HTMLTableCellElement) {
    wrapper.closest("table")?.tHead?.rows[0]?.cells[wrapper.cellIndex]?.classList.add("formfill-tucked");
  }
}

/** @param {Subform} subform @param {AbortSignal} signal */
export function keepBeside({ element, form, textarea }, signal) {
  const wrapper = wrapperOf(element);
  let beside = false;

  /** @param {boolean} wanted */
  function move(wanted) {
    beside = wanted;
    form.classList.toggle("formfill-wide", wanted);
    element.classList.toggle("formfill-beside", wanted);
    if (wrapper !== element) wrapper.classList.toggle("formfill-vacated", wanted);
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
