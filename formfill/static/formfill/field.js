// One field of the form: what it holds, who put that there, and what the text suggests.

import { findControl } from "./controls.js";
import { same } from "./dom.js";

const PINNED = ["typed", "chosen", "accepted"];
const DOUBTFUL = ["check", "candidate", "offered"];
const HUES = 9;

export class Field {
  /** @type {ReturnType<typeof findControl>[]} */
  #controls = [];

  /** @param {Subform} subform @param {FieldConfig} config @param {number} position */
  constructor(subform, config, position) {
    this.subform = subform;
    this.config = config;
    this.hue = position % HUES;
    const { name, inputs } = config;
    const { renamed, editing, typed } = subform.config;
    /** What the page calls each input, less the prefix. */
    this.inputNames = inputs.map((input) =>
      Object.hasOwn(renamed, name) ? input.replace(name, () => renamed[name]) : input,
    );
    const value = this.inputNames.map((input) => subform.served.get(input) ?? []);
    // An empty box on a saved row is a stored "no".
    const kept = (editing || typed.includes(name)) && (!isBlank(value) || this.isBox);
    /** @type {FieldState} */
    this.state = { origin: kept ? "kept" : "default", value, own: value };
  }

  /** Checked each time, since other scripts replace, rename and lock inputs. */
  get controls() {
    const { form, prefix } = this.subform;
    this.#controls = this.inputNames.map((name, index) => {
      const known = this.#controls[index];
      return known?.serves(prefix + name) ? known : findControl(form, prefix + name);
    });
    return this.#controls;
  }

  get isBox() {
    return !this.config.many && this.controls[0]?.input.type === "checkbox";
  }

  get isRawId() {
    return Boolean(
      this.controls[0]?.input.matches(".vForeignKeyRawIdAdminField, .vManyToManyRawIdAdminField"),
    );
  }

  get pinned() {
    return PINNED.includes(this.state.origin);
  }

  /** What the field's mark says: a key of the strings, or "" for no mark. */
  get status() {
    const { origin, suggestion } = this.state;
    if (this.pinned) return origin === "accepted" ? "accepted" : "corrected";
    if (!suggestion) return "";
    if (suggestion.status === "empty")
      return origin === "default" && suggestion.alternatives.length ? "empty" : "";
    if (origin !== "kept") return suggestion.status;
    return suggestion.status === "candidate" || this.holds(suggestion) ? "" : "offered";
  }

  get needsCheck() {
    return !this.state.reviewed && DOUBTFUL.includes(this.status);
  }

  /** Whether the field holds, or lacks, a suggested value that nobody has looked at. */
  get unreviewed() {
    return !this.state.reviewed && (this.state.origin === "filled" || this.status === "candidate");
  }

  /** @returns {Span[]} */
  get spans() {
    const { span, suggestion } = this.state;
    return span ? [span] : this.status ? (suggestion?.spans ?? []) : [];
  }

  /** @returns {Correction} */
  get correction() {
    const { span, value } = this.state;
    if (span) return { span };
    if (this.isBox) return !isBlank(value);
    if (isBlank(value)) return null;
    return this.#holdsKeys ? value[0] : { inputs: value.map((strings) => strings[0] ?? "") };
  }

  get #holdsKeys() {
    return this.config.many && Boolean(this.controls[0]?.input.matches("select, [type=checkbox]"));
  }

  /** Whether the person, or a script of the page, has changed the value since it was last seen. */
  get edited() {
    return this.controls.every(Boolean) && !same(this.#read(), this.state.value);
  }

  /** @param {boolean} correcting whether there is a text for the edit to correct */
  takeEdit(correcting, value = this.#read()) {
    const idle = isBlank(value) && !this.isBox ? "default" : "kept";
    const suggestion = withoutSpans(this.state.suggestion);
    this.state = { origin: correcting ? "typed" : idle, value, own: value, suggestion, reviewed: true };
  }

  /** Takes an edit from before there was a text. @param {Map<string, string[]>} values the inputs' then */
  takeEarlierEdit(values) {
    const value = this.inputNames.map((name, index) => values.get(name) ?? this.state.value[index]);
    if (!same(value, this.state.value)) this.takeEdit(false, value);
  }

  /** @param {Suggestion | undefined} suggestion @param {boolean} pointOut whether to flag a change */
  suggest(suggestion, pointOut) {
    const before = this.state;
    if (!this.controls.every(Boolean)) return;
    if (this.pinned) {
      // The alternatives from before the correction stay at hand, so that it can be taken back.
      const alternatives = suggestion?.alternatives.length ? suggestion.alternatives : this.choices;
      const spans = suggestion?.spans.length ? suggestion.spans : (before.suggestion?.spans ?? []);
      this.state = { ...before, suggestion: suggestion && { ...suggestion, spans, alternatives } };
      if (before.span && suggestion?.status === "corrected") this.#takeSelection(suggestion);
    } else if (before.origin === "kept") {
      const reviewed = before.reviewed && before.suggestion?.display === suggestion?.display;
      this.state = { ...before, suggestion, reviewed };
    } else {
      const fills = suggestion && !["empty", "candidate"].includes(suggestion.status);
      const wanted = fills ? this.#valueOf(suggestion) : before.own;
      // A script of the page may just have worked this field out from another, and its value must stay.
      const value = same(wanted, before.value) ? wanted : this.#write(wanted, suggestion?.labels);
      const moved = !same(value, before.value);
      this.state = {
        origin: fills ? "filled" : "default",
        value,
        own: before.own,
        suggestion,
        reviewed: before.reviewed && !moved,
        changed: moved ? pointOut : before.changed,
      };
    }
  }

  /** @param {Suggestion} suggestion */
  #takeSelection(suggestion) {
    const value = this.#write(this.#with(suggestion), suggestion.labels);
    // A list gains the selection, so from now on it is pinned by its items.
    this.state = { ...this.state, value, span: this.config.many ? undefined : this.state.span };
  }

  /** The suggestion and its alternatives, less what the field already holds. @returns {Choice[]} */
  get choices() {
    const { suggestion } = this.state;
    if (!suggestion) return [];
    const { alternatives, ...first } = suggestion;
    const choices = suggestion.display ? [first, ...alternatives] : alternatives;
    return choices.filter(
      (choice, index) =>
        !this.holds(choice) && index === choices.findIndex((other) => same(other.inputs, choice.inputs)),
    );
  }

  /** @param {Choice} choice */
  holds(choice) {
    const numeric = this.controls[0]?.input.type === "number";
    const plain = (/** @type {Value} */ value) => (numeric ? value.flat().map(Number) : value);
    return same(plain(this.#with(choice)), plain(this.state.value));
  }

  /** @param {Choice | null} choice null for "this field is empty" */
  choose(choice) {
    const { own, suggestion } = this.state;
    const value = this.#write(choice ? this.#with(choice) : own.map(() => []), choice?.labels);
    this.state = { origin: "chosen", value, own, suggestion, reviewed: true };
    if (suggestion) {
      const alternatives = this.choices;
      const chosen = choice ?? { display: "", spans: [] };
      this.state = { ...this.state, suggestion: { ...suggestion, ...chosen, alternatives } };
    }
  }

  /** @param {Span} span */
  point(span) {
    this.state = { ...this.state, origin: "chosen", span, reviewed: true, changed: false };
  }

  accept() {
    if (this.state.origin === "filled") this.state = { ...this.state, origin: "accepted" };
    this.review();
  }

  review() {
    this.state = { ...this.state, reviewed: true, changed: false };
  }

  /** Forgets the spans, which an edit of the text has moved. */
  dropSpans() {
    this.state = { ...this.state, span: undefined, suggestion: withoutSpans(this.state.suggestion) };
  }

  /** Takes back whatever came from the text. */
  clear() {
    const { own, origin } = this.state;
    const served = this.#each((control) => control.served());
    const untouched = origin !== "kept" && !this.subform.config.editing && same(own, served);
    const free = untouched || (isBlank(own) && !this.isBox);
    this.restore({ origin: free ? "default" : "kept", value: own, own });
  }

  /** @param {FieldState} state */
  restore(state) {
    this.state = { ...state, value: this.#write(state.value, state.suggestion?.labels) };
  }

  /** @param {Choice} choice @returns {Value} */
  #valueOf(choice) {
    const { controls } = this;
    return this.config.inputs.map((name, index) => {
      const given = choice.inputs[name] ?? "";
      if (typeof given === "boolean") {
        return this.isBox ? (given ? [controls[index]?.input.value ?? "on"] : []) : [String(given)];
      }
      return [given].flat().filter(Boolean).sort();
    });
  }

  /** The value with a choice taken: a list gains it, and anything else becomes it. @param {Choice} choice */
  #with(choice) {
    const value = this.#valueOf(choice);
    if (!this.config.many) return value;
    const items = [...this.state.value.flat(), ...value.flat()];
    if (this.#holdsKeys) return [[...new Set(items)].sort()];
    const words = items.flatMap((item) => item.split(",")).map((word) => word.trim());
    const comma = this.isRawId ? "," : ", ";
    return [[[...new Set(words)].join(comma)].filter(Boolean)];
  }

  #read() {
    return this.#each((control) => control.read());
  }

  /** @param {(control: NonNullable<ReturnType<typeof findControl>>) => string[]} read @returns {Value} */
  #each(read) {
    return this.controls.map((control) => (control ? read(control).sort() : []));
  }

  /** @param {Value} value @param {Strings} labels @returns {Value} what the controls then hold */
  #write(value, labels = {}) {
    const held = this.#read();
    if (same(held, value)) return held;
    this.controls.forEach((control, index) => {
      if (!same(held[index], value[index])) control?.write(value[index], labels);
    });
    return this.#read();
  }
}

/** @param {Value} value */
export function isBlank(value) {
  return value.every((strings) => !strings.length);
}

/** @param {Suggestion | undefined} suggestion @returns {Suggestion | undefined} */
function withoutSpans(suggestion) {
  if (!suggestion) return undefined;
  const alternatives = suggestion.alternatives.map((choice) => ({ ...choice, spans: [] }));
  return { ...suggestion, spans: [], alternatives };
}
