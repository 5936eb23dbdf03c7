// The review table works as a plain form. This checks it after each edit, without leaving the page.

import { fetchElement } from "./pages.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("formfill-review"));
// The admin's autocomplete and raw-id widgets tell of a change through jQuery alone.
const $ = /** @type {any} */ (window).django.jQuery;

/** @type {AbortController | null} */
let request = null;
let edited = false;
let leaving = false;
/** The cell that last had the focus. @type {Element | null} */
let visited = null;
/** Each part as the server last drew it. Scripts change the live ones. */
let drawn = partsOf(form).map((part) => part.outerHTML);

/** @param {Element} root */
function partsOf(root) {
  return [...root.querySelectorAll("[data-part]")];
}

/** @param {string} message */
function say(message = "") {
  const progress = document.getElementById("formfill-progress");
  if (progress) progress.textContent = message;
}

/** Drops the reply under way. Nothing is lost, since the next request holds every edit since the last reply. */
function cancel() {
  request?.abort();
  request = null;
  say();
}

async function check() {
  cancel();
  request = new AbortController();
  const { signal } = request;
  const body = new FormData(form);
  say(form.dataset.busy);
  const fresh = await fetchElement(form.id, form.action, { method: "POST", body, signal });
  if (signal.aborted) return;
  request = null;
  if (!fresh) return say(form.dataset.failed);
  edited = false;
  for (const pick of form.querySelectorAll("input[name=pick]")) pick.remove();
  say();
  show(fresh);
}

/** Swaps in the parts that changed, so that open menus and the caret stay where they are. @param {Element} fresh */
function show(fresh) {
  const cell = document.activeElement?.closest("td[data-field]");
  const focused = cell && `#${cell.closest("tbody")?.id} td[data-field="${cell.getAttribute("data-field")}"]`;
  const [parts, news] = [partsOf(form), partsOf(fresh)];
  const before = drawn;
  drawn = news.map((part) => part.outerHTML);
  if (layoutOf(form) !== layoutOf(fresh)) form.replaceChildren(...fresh.childNodes);
  else {
    parts.forEach((part, index) => {
      const control = part.matches(".formfill-control");
      if (control && valuesOf(part) === valuesOf(news[index])) refresh(part, news[index]);
      else if (control || before[index] !== drawn[index]) part.replaceWith(news[index]);
    });
  }
  $(form).find(".admin-autocomplete:not(.select2-hidden-accessible)").djangoAdminSelect2?.();
  if (focused && document.activeElement === document.body) enter(form.querySelector(focused));
}

/** @param {Element} root */
function layoutOf(root) {
  return Array.from(root.querySelectorAll(".formfill-remarks"), (remarks) => remarks.id).join();
}

/** @param {Element} control */
function valuesOf(control) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const inputs = control.querySelectorAll(":checked, textarea, input:not([type=checkbox])");
  return JSON.stringify(Array.from(inputs, (input) => input.value).filter(Boolean));
}

/** What may differ between two controls that hold the same value. @param {Element} control @param {Element} fresh */
function refresh(control, fresh) {
  const invalid = fresh.querySelector("[aria-invalid]") ? "true" : null;
  for (const input of control.querySelectorAll("[aria-describedby]")) input.ariaInvalid = invalid;
  control.querySelector("summary")?.replaceChildren(...(fresh.querySelector("summary")?.childNodes ?? []));
  // The name of the row that a raw id stands for.
  control.querySelector("strong")?.remove();
  control.querySelector(".related-lookup")?.after(...fresh.querySelectorAll("strong"));
}

/** A long list of options is sent once, and copied into a cell when it is used. @param {Event} event */
function completeOptions({ target }) {
  const list = /** @type {Element} */ (target).closest(".formfill-control")?.querySelector("[data-options]");
  const template = document.getElementById(list?.getAttribute("data-options") ?? "");
  if (!list || !(template instanceof HTMLTemplateElement)) return;
  list.removeAttribute("data-options");
  const options = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  if (list instanceof HTMLSelectElement) {
    const { value } = list;
    list.replaceChildren(options);
    list.value = value;
    return;
  }
  const chosen = new Set(Array.from(list.querySelectorAll("input"), (box) => box.value));
  for (const box of options.querySelectorAll("input")) {
    box.name = list.getAttribute("data-name") ?? "";
    if (chosen.has(box.value)) box.parentElement?.remove();
  }
  list.append(options);
}

/** @param {Event} event */
function pointOutSource({ target }) {
  const cell = /** @type {Element} */ (target).closest("td[data-field]");
  visited?.classList.remove("formfill-dismissed");
  visited = cell ?? visited;
  for (const mark of form.querySelectorAll(".formfill-current")) mark.classList.remove("formfill-current");
  const source = `mark[data-field="${cell?.getAttribute("data-field")}"]`;
  for (const mark of cell?.closest("tbody")?.querySelectorAll(source) ?? []) {
    mark.classList.add("formfill-current");
  }
}

/** Goes to the next cell with an error or a doubt, or else to a page that has one. */
function checkNext() {
  const cells = [
    ...form.querySelectorAll(
      "tbody:has(.formfill-notes .formfill-tag-error) td[data-field]:first-child, td:has(> .formfill-remarks :is(.formfill-tag-error, .formfill-tag-check))",
    ),
  ];
  const here = visited?.isConnected ? visited : form;
  const later = cells.find((cell) => here.compareDocumentPosition(cell) & Node.DOCUMENT_POSITION_FOLLOWING);
  const page =
    form.querySelector("[aria-current] ~ [data-unchecked]") ?? form.querySelector("[data-unchecked]");
  if (!later && page instanceof HTMLElement) page.click();
  else enter(later ?? cells[0]);
}

/** @param {Element | null | undefined} cell */
function enter(cell) {
  const input = cell?.querySelector("summary, .select2-selection, [name]:not(.select2-hidden-accessible)");
  if (!(input instanceof HTMLElement)) return;
  input.focus({ preventScroll: true });
  input.scrollIntoView({ block: "nearest", inline: "center" });
}

form.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".formfill-next")) checkNext();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") visited?.classList.add("formfill-dismissed");
  if (event.key !== "F8") return;
  event.preventDefault();
  checkNext();
});
form.addEventListener("pointerdown", completeOptions);
form.addEventListener("focusin", completeOptions);
form.addEventListener("focusin", pointOutSource);
$(form).on("input", () => {
  edited = true;
  cancel();
});
$(form).on("change", () => check());
// Typing that was taken back fires no change, but it may have cancelled an earlier edit's check.
form.addEventListener("focusout", () => edited && !request && !leaving && check());
form.addEventListener("submit", (event) => {
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (leaving) return event.preventDefault();
  if (button?.matches("[name=pick], [value=check]")) {
    event.preventDefault();
    // Like an edit, a pick stays in the form until a reply shows it.
    if (button.name === "pick") {
      form.append(
        Object.assign(document.createElement("input"), { type: "hidden", name: "pick", value: button.value }),
      );
    }
    edited = true;
    check();
  } else {
    cancel();
    leaving = true;
    say(form.dataset.busy);
  }
});
window.addEventListener("pageshow", () => {
  leaving = false;
  say();
});
