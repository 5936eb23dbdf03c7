// One Django form inside a <form>: a whole form, or a row of a formset.

import { Field } from "./field.js";

/** @type {WeakMap<Element, Subform>} */
const SUBFORMS = new WeakMap();

export class Subform {
  /** @param {HTMLElement} element a <formfill-paste> inside a <form> */
  static of(element) {
    const subform = SUBFORMS.get(element) ?? new Subform(element);
    SUBFORMS.set(element, subform);
    return subform;
  }

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.config = configOf(element);
    this.textarea = /** @type {HTMLTextAreaElement} */ (element.querySelector("textarea"));
    this.form = /** @type {HTMLFormElement} */ (this.textarea.form);
    this.marksInput = /** @type {HTMLInputElement} */ (element.querySelector("input[type=hidden]"));
    this.fields = this.config.fields.map((config, position) => new Field(this, config, position));
    /** What the page posted before it came back with errors. */
    this.posted = readMarks(this.marksInput.value);
    for (const field of this.fields) field.state = this.posted.states?.[field.config.name] ?? field.state;
  }

  get prefix() {
    return prefixOf(this.element);
  }

  /** @returns {States} */
  get states() {
    return Object.fromEntries(this.fields.map((field) => [field.config.name, field.state]));
  }

  /** @param {States} states */
  restore(states) {
    for (const field of this.fields) field.restore(states[field.config.name]);
  }

  /** @returns {Corrections} */
  get corrections() {
    const pinned = this.fields.filter((field) => field.pinned);
    return Object.fromEntries(pinned.map((field) => [field.config.name, field.correction]));
  }

  /** @param {Suggestions} suggestions @param {boolean} pointOut */
  suggest(suggestions, pointOut) {
    for (const field of this.fields) field.suggest(suggestions[field.config.name], pointOut);
  }

  /** Writes what the server learns from, and what this page needs to come back as it was. @param {Marks} marks */
  post(marks) {
    const unreviewed = this.fields.filter((field) => field.unreviewed).map((field) => field.config.name);
    this.marksInput.value = JSON.stringify({ ...marks, unreviewed, states: this.states });
  }
}

/** @param {HTMLElement} element @returns {Config} */
export function configOf(element) {
  const { config = "", fields = "", strings = "" } = element.dataset;
  /** @type {[string, string, boolean, ...string[]][]} */
  const rows = JSON.parse(fields);
  return {
    ...JSON.parse(config),
    // Most fields have one input, of their own name, which the page leaves unsaid.
    fields: rows.map(([name, label, many, ...inputs]) => ({
      name,
      label,
      many,
      inputs: inputs.length ? inputs : [name],
    })),
    strings: JSON.parse(strings),
  };
}

/** From the text area's name, the one thing that formset scripts keep up to date. @param {Element} element */
export function prefixOf(element) {
  return element.querySelector("textarea")?.name.replace(/formfill_text$/, "") ?? "";
}

/** @param {string} json @returns {Marks} */
function readMarks(json) {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}
