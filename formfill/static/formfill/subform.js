// One Django form inside a <form>: a whole form, or a row of a formset.

import { findControl } from "./controls.js";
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
    /** By unprefixed input name. Read at once, since other scripts may make a later value the default. */
    this.served = this.values((control) => control.served());
    /** The page does not say which fields may be filled: the first reply does. @type {Field[]} */
    this.fields = [];
    /** What the page posted before it came back with errors. */
    this.posted = readMarks(this.marksInput.value);
    for (const field of this.adopt(this.posted.layout ?? [])) {
      field.state = this.posted.states?.[field.config.name] ?? field.state;
    }
  }

  /** Adds the fields that are new to it, and returns those. @param {FieldConfig[]} layout */
  adopt(layout) {
    const known = new Set(this.fields.map((field) => field.config.name));
    const added = layout
      .filter(({ name }) => !known.has(name))
      .map((config, index) => new Field(this, config, known.size + index));
    this.fields.push(...added);
    return added;
  }

  /**
   * Of every open input, known as a field or not, by unprefixed name.
   * @param {(control: NonNullable<ReturnType<typeof findControl>>) => string[]} read
   */
  values(read) {
    const { form, prefix } = this;
    // Through the prototype, since a field named "elements" would hide the property.
    const inputs = /** @type {Iterable<Input>} */ (Reflect.get(HTMLFormElement.prototype, "elements", form));
    /** @type {Map<string, string[]>} */
    const values = new Map();
    for (const name of new Set(Array.from(inputs, ({ name }) => name))) {
      const control = name?.startsWith(prefix) && findControl(form, name);
      if (control) values.set(name.slice(prefix.length), read(control).sort());
    }
    return values;
  }

  get layout() {
    return this.fields.map((field) => field.config);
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
    for (const field of this.fields) field.restore(states[field.config.name] ?? field.state);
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

  /** Whether another row of its formset holds all that the text gave this one. @param {Subform} other */
  repeats(other) {
    const filled = this.fields.filter((field) => field.state.origin === "filled");
    return (
      filled.length > 0 &&
      filled.every(({ config, state: { suggestion } }) =>
        other.fields.some(
          (field) => field.config.name === config.name && suggestion && field.holds(suggestion),
        ),
      )
    );
  }

  /** Writes what the server learns from, and what this page needs to come back as it was. @param {Marks} marks */
  post(marks) {
    const unreviewed = this.fields.filter((field) => field.unreviewed).map((field) => field.config.name);
    this.marksInput.value = JSON.stringify({
      ...marks,
      unreviewed,
      layout: this.layout,
      states: this.states,
    });
  }
}

/** @param {HTMLElement} element @returns {Config} */
export function configOf(element) {
  const { config = "", strings = "" } = element.dataset;
  return { ...JSON.parse(config), strings: JSON.parse(strings) };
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
