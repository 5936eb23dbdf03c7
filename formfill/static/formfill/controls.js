// Adapters that read and write each kind of control as the strings that the form would submit.

/** A text, number or date input, a text area, or the admin's raw-id input. */
class TextControl {
  /** @param {Input[]} inputs */
  constructor(inputs) {
    this.inputs = inputs;
    this.input = inputs[0];
  }

  /** @param {string} name */
  serves(name) {
    return this.inputs.every((input) => input.isConnected && input.name === name && isOpen(input));
  }

  /** @returns {string[]} */
  read() {
    return present([this.input.value]);
  }

  /** What the page was served with. @returns {string[]} */
  served() {
    const served = /** @type {HTMLInputElement} */ (this.input).defaultValue;
    // A copy applies the browser's own clean-up of values, such as of line breaks and dates.
    const copy = /** @type {Input} */ (this.input.cloneNode());
    copy.value = served;
    return present([copy.value]);
  }

  /** @param {string[]} values @param {Strings} _labels */
  write(values, _labels) {
    const value = values.join(",");
    const multiline = this.input instanceof HTMLTextAreaElement;
    // React ignores a value that did not go through the prototype's own setter.
    const { prototype } = multiline ? HTMLTextAreaElement : HTMLInputElement;
    Reflect.set(prototype, "value", multiline ? value : value.replace(/[\r\n]+/g, " "), this.input);
    notify(this.input);
  }

  /** The element that stands for the control on the screen. @returns {HTMLElement} */
  get face() {
    return this.input;
  }

  focus() {
    this.input.focus();
  }
}

/** A select, single or multiple, with or without select2 (which the admin's autocomplete is). */
class SelectControl extends TextControl {
  get select() {
    return /** @type {HTMLSelectElement} */ (this.input);
  }

  /** Django's null boolean spells its blank "unknown". */
  get blank() {
    const { options } = this.select;
    return options.length === 3 && options[0].value === "unknown" && options[1].value === "true"
      ? "unknown"
      : "";
  }

  /** @param {Iterable<HTMLOptionElement>} options */
  keys(options) {
    return Array.from(options, (option) => option.value).filter((key) => key !== this.blank);
  }

  read() {
    return this.keys(this.select.selectedOptions);
  }

  served() {
    const options = [...this.select.options];
    const selected = options.filter((option) => option.defaultSelected);
    return this.keys(selected.length || this.select.multiple ? selected : options.slice(0, 1));
  }

  /** @param {string[]} values @param {Strings} labels */
  write(values, labels) {
    const { select } = this;
    const known = new Set(Array.from(select.options, (option) => option.value));
    // An autocomplete holds only its chosen options.
    for (const key of values) if (!known.has(key)) select.add(new Option(labels[key] ?? key, key));
    if (select.multiple) for (const option of select.options) option.selected = values.includes(option.value);
    else select.value = values[0] ?? this.blank;
    notify(select);
  }

  get face() {
    const next = this.input.nextElementSibling;
    return next instanceof HTMLElement && next.matches(".select2") ? next : this.input;
  }

  focus() {
    /** @type {HTMLElement | null} */
    const select2 = this.face.querySelector(".select2-search__field, .select2-selection--single");
    (select2 ?? this.input).focus();
  }
}

/** The admin's filter_horizontal: two lists, backed by a cache that only its own script may change. */
class FilterControl extends SelectControl {
  get id() {
    return this.input.id.replace(/_to$/, "");
  }

  read() {
    return window.SelectBox.cache[this.input.id].map((option) => option.value).sort();
  }

  served() {
    return this.read();
  }

  /** @param {string[]} values */
  write(values) {
    const [from, to] = [`${this.id}_from`, `${this.id}_to`];
    for (const [source, target] of [
      [from, to],
      [to, from],
    ]) {
      window.SelectBox.filter(source, "");
      for (const option of /** @type {HTMLSelectElement} */ (document.getElementById(source)).options) {
        option.selected = values.includes(option.value) === (target === to);
      }
      window.SelectBox.move(source, target);
    }
    window.SelectFilter.refresh_filtered_selects(this.id);
    window.SelectFilter.refresh_icons(this.id);
    notify(this.input);
  }
}

/** Radio buttons, a group of check boxes, or one check box. */
class BoxesControl extends TextControl {
  get boxes() {
    return /** @type {HTMLInputElement[]} */ (this.inputs);
  }

  read() {
    return present(this.boxes.filter((box) => box.checked).map((box) => box.value));
  }

  served() {
    return present(this.boxes.filter((box) => box.defaultChecked).map((box) => box.value));
  }

  /** @param {string[]} values */
  write(values) {
    const wanted = (/** @type {HTMLInputElement} */ box) =>
      box.value ? values.includes(box.value) : !values.length;
    const changed = this.boxes.filter((box) => box.checked !== wanted(box));
    for (const box of changed) Reflect.set(HTMLInputElement.prototype, "checked", wanted(box), box);
    for (const box of changed) if (box.type === "checkbox" || box.checked) notify(box);
  }

  focus() {
    (this.boxes.find((box) => box.checked) ?? this.input).focus();
  }
}

/**
 * The control of that name, unless the page leaves it out or locks it.
 * @param {HTMLFormElement} form @param {string} name
 * @returns {TextControl | null}
 */
export function findControl(form, name) {
  const inputs = /** @type {Input[]} */ ([...document.getElementsByName(name)]).filter(
    (input) => input.form === form && isOpen(input),
  );
  const [first] = inputs;
  if (!first) return null;
  if (first.matches(".selector-chosen select")) return new FilterControl(inputs);
  if (first instanceof HTMLSelectElement) return new SelectControl(inputs);
  return ["checkbox", "radio"].includes(first.type) ? new BoxesControl(inputs) : new TextControl(inputs);
}

/** @param {Input} input */
function isOpen(input) {
  return !input.matches("[type=hidden], [type=password], :disabled, [readonly]");
}

/** @param {string[]} values */
function present(values) {
  return values.filter((value) => value !== "");
}

/** @param {Input} input */
function notify(input) {
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}
