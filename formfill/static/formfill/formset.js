// A formset's rows on the page: finding, adding and removing them.

import { configOf, prefixOf, Subform } from "./subform.js";

const TAG = "formfill-paste";
const PLACEHOLDER = "__prefix__";

/** The formset that a widget is a row of, and its number there. @param {Element} element */
export function rowOf(element) {
  const match = /^(.+)-(\d+|__prefix__)-$/.exec(prefixOf(element));
  return match && { formset: match[1], index: match[2] === PLACEHOLDER ? null : Number(match[2]) };
}

/** The widget that fills this row as a line item: the nearest before it, if any. @param {HTMLElement} row */
export function parentOf(row) {
  return configOf(row).manyUrl ? parentAt(row) : undefined;
}

/** @param {Element} place */
function parentAt(place) {
  const parents = widgetsIn(place.closest("form")).filter((widget) => !rowOf(widget));
  const before = parents.findLast(
    (parent) => parent.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return before ?? parents[0];
}

/** @param {ParentNode | null} root */
function widgetsIn(root) {
  return /** @type {HTMLElement[]} */ ([...(root?.querySelectorAll(TAG) ?? [])]);
}

export class Formset {
  /** The formsets that a parent's text fills. @param {Subform} parent */
  static under({ form, element }) {
    /** @type {Map<string, Formset>} */
    const found = new Map();
    /** @type {NodeListOf<HTMLElement>} */
    const places = form.querySelectorAll(`${TAG}, template`);
    for (const place of places) {
      const [widget] = place instanceof HTMLTemplateElement ? widgetsIn(place.content) : [place];
      const prefix = widget && rowOf(widget)?.formset;
      if (!prefix || found.has(prefix) || parentAt(place) !== element) continue;
      const config = configOf(widget);
      if (config.manyUrl) found.set(prefix, new Formset(form, prefix, config));
    }
    return [...found.values()];
  }

  /** @type {WeakMap<Subform, ChildNode[]>} */
  #added = new WeakMap();

  /** @param {HTMLFormElement} form @param {string} prefix @param {Config} config */
  constructor(form, prefix, config) {
    this.form = form;
    this.prefix = prefix;
    this.config = config;
    /** The fields of each row, as the last reply gave them. @type {FieldConfig[]} */
    this.layout = [];
    // After a validation error, the rows remember.
    this.layout = this.rows.find((row) => row.fields.length)?.layout ?? [];
  }

  get rows() {
    return this.#widgets(this.form, true).map((widget) => this.#row(widget));
  }

  /** @param {HTMLElement} widget */
  #row(widget) {
    const row = Subform.of(widget);
    row.adopt(this.layout);
    return row;
  }

  /** @param {ParentNode} root @param {boolean} numbered */
  #widgets(root, numbered) {
    return widgetsIn(root).filter((widget) => {
      const row = rowOf(widget);
      return row?.formset === this.prefix && (row.index !== null) === numbered;
    });
  }

  /** @param {string} name */
  #input(name) {
    // Through the prototype, since a field named "elements" would hide the property.
    const input = Reflect.get(HTMLFormElement.prototype, "elements", this.form).namedItem(name);
    return input instanceof HTMLInputElement ? input : null;
  }

  /** The admin's inline, if this is one. */
  get #inline() {
    return this.form.querySelector(`.inline-group#${CSS.escape(this.prefix)}-group`);
  }

  /** Whether the row is still on the page, and not ticked for deletion. @param {Subform} row */
  holds(row) {
    return row.element.isConnected && !this.#input(`${row.prefix}DELETE`)?.checked;
  }

  /** A new row, unless the formset is full or takes none. */
  add() {
    const total = this.#input(`${this.prefix}-TOTAL_FORMS`);
    const limit = this.#input(`${this.prefix}-MAX_NUM_FORMS`)?.value;
    if (!total || (limit && Number(total.value) >= Number(limit))) return undefined;
    const index = Number(total.value);
    /** @type {ChildNode[]} */
    let nodes = [];
    if (this.#inline) {
      // The admin draws its template row only for those who may add.
      if (this.#widgets(this.form, false).length) click(this.#inline.querySelector(".add-row a"));
    } else {
      nodes = this.#insert(index);
      if (!nodes.length) return undefined;
      total.value = String(index + 1);
      this.#announce("formset:added", nodes.find((node) => node instanceof Element) ?? this.form);
    }
    const name = CSS.escape(`${this.prefix}-${index}-formfill_text`);
    const widget = this.form.querySelector(`[name="${name}"]`)?.closest(TAG);
    if (!(widget instanceof HTMLElement)) return undefined;
    const row = this.#row(widget);
    this.#added.set(row, nodes);
    return row;
  }

  /** Copies the empty form in before the element that holds it. @param {number} index */
  #insert(index) {
    const templates = [...this.form.querySelectorAll("template")];
    const template = templates.find(({ content }) => this.#widgets(content, false).length);
    const holder = template ?? this.#widgets(this.form, false)[0]?.closest("[data-formfill-empty]");
    if (!holder) return [];
    const copy = document.createDocumentFragment();
    copy.append(...Array.from((template?.content ?? holder).childNodes, (node) => node.cloneNode(true)));
    for (const node of copy.querySelectorAll("*")) {
      for (const attribute of node.attributes) {
        attribute.value = attribute.value.replaceAll(PLACEHOLDER, String(index));
      }
    }
    const nodes = [...copy.childNodes];
    holder.before(copy);
    return nodes;
  }

  /** Removes a row that `add` made. One from the middle stays, blank, since rows are numbered. @param {Subform} row */
  remove(row) {
    const nodes = this.#added.get(row);
    const total = this.#input(`${this.prefix}-TOTAL_FORMS`);
    if (!nodes || !total || rowOf(row.element)?.index !== Number(total.value) - 1) return;
    if (this.#inline) {
      click(row.element.closest(`.dynamic-${CSS.escape(this.prefix)}`)?.querySelector(".inline-deletelink"));
    } else {
      for (const node of nodes) node.remove();
      total.value = String(Number(total.value) - 1);
      this.#announce("formset:removed", document);
    }
  }

  /** The events of the admin's inlines, which other scripts know. @param {string} type @param {Node} target */
  #announce(type, target) {
    target.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { formsetName: this.prefix } }));
  }
}

/** @param {Element | null | undefined} link */
function click(link) {
  if (link instanceof HTMLElement) link.click();
}
