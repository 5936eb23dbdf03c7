// A pop-up menu. It opens in the top layer, where no container of the page can clip it.

import { button, element, tint } from "./dom.js";

const GAP = 4;

/**
 * @param {HTMLElement} opener
 * @param {string} label
 * @param {MenuItem[]} items
 * @param {Node[]} notes shown above the items
 */
export function openMenu(opener, label, items, notes = []) {
  const list = element("span", "items", ...items.map(toButton));
  list.role = "menu";
  list.ariaLabel = label;
  const popup = element("span", "menu", ...notes, list);
  popup.popover = "manual";
  const buttons = [...list.querySelectorAll("button")];
  const closing = new AbortController();
  const { signal } = closing;

  function close() {
    if (signal.aborted) return;
    closing.abort();
    if (popup.contains(document.activeElement)) opener.focus({ preventScroll: true });
    opener.ariaExpanded = "false";
    popup.remove();
  }

  /** @param {MenuItem} item */
  function toButton({ label, detail, hue, run }) {
    const node = button("item", "", () => {
      close();
      run();
    });
    node.append(element("bdi", "name", label), element("bdi", "detail", detail ?? ""));
    node.role = "menuitem";
    if (hue !== undefined) {
      node.classList.add("formfill-hued");
      tint(node, hue);
    }
    return node;
  }

  popup.addEventListener("keydown", (event) => {
    const at = buttons.findIndex((node) => node.matches(":focus"));
    const moves = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const to = /** @type {Record<string, number | undefined>} */ (moves)[event.key];
    if (to !== undefined) buttons.at(to % buttons.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else if (event.key.trim().length === 1) {
      const after = [...buttons.slice(at + 1), ...buttons];
      after.find((node) => node.textContent.toLowerCase().startsWith(event.key.toLowerCase()))?.focus();
    }
    if (to !== undefined || event.key === "Escape") event.preventDefault();
  });
  // The opener's own click closes an open menu; it must not open a second one.
  opener.addEventListener(
    "click",
    (event) => {
      event.stopImmediatePropagation();
      close();
    },
    { signal, capture: true },
  );
  for (const type of ["pointerdown", "focusin"]) {
    const outside = (/** @type {Event} */ event) => {
      if (!event.composedPath().some((node) => node === popup || node === opener)) close();
    };
    document.addEventListener(type, outside, { signal });
  }
  for (const type of ["scroll", "resize"]) {
    window.addEventListener(type, () => place(popup, opener), { signal, capture: true });
  }

  opener.after(popup);
  opener.ariaExpanded = "true";
  popup.showPopover();
  place(popup, opener);
  buttons[0]?.focus({ preventScroll: true });
}

/** Under the opener, or above it if there is no room. @param {HTMLElement} popup @param {HTMLElement} opener */
function place(popup, opener) {
  const from = opener.getBoundingClientRect();
  const { width, height } = popup.getBoundingClientRect();
  const left = opener.matches(":dir(rtl)") ? from.right - width : from.left;
  const top = from.bottom + height + GAP > innerHeight ? from.top - height - GAP : from.bottom + GAP;
  popup.style.left = `${Math.max(GAP, Math.min(left, document.documentElement.clientWidth - width - GAP))}px`;
  popup.style.top = `${Math.max(GAP, top)}px`;
}

/** @param {string} name @param {string} label @param {(opener: HTMLElement) => void} open */
export function menuButton(name, label, open) {
  const node = button(name, label, () => open(node));
  node.ariaHasPopup = "menu";
  node.ariaExpanded = "false";
  return node;
}
