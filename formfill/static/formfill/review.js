// The review of one text: filling, correcting and undoing. It draws nothing.

import { Refusal, Requests } from "./api.js";
import { format } from "./dom.js";
import { Formset, rowOf } from "./formset.js";
import { Lines } from "./lines.js";

const UNDO_STEPS = 100;

/** Dispatches "change" whenever there is something new to show. */
export class Review extends EventTarget {
  /** @type {Snapshot[]} */
  #history = [];
  /** What the last undo step edited, so that a run of keystrokes is one step. @type {unknown} */
  #editing = null;
  /** @type {Lines[]} */
  #lines = [];
  /** @type {AbortController | null} */
  #request = null;
  #timer = 0;
  /** The text that the suggestions on show were made from. */
  #answered = "";
  /** What the inputs held when the text came, which is before their fields are known. */
  #beforeText = new Map();
  /** A selection that was sent to a field, until the server has read it. @type {Field | null} */
  #pointed = null;
  message = "";
  failed = false;
  busy = false;

  /** @param {Subform} subform */
  constructor(subform) {
    super();
    this.subform = subform;
    this.strings = subform.config.strings;
    this.keep = subform.posted.keep !== false;
    this.text = subform.fields.length ? subform.textarea.defaultValue : "";
    this.#answered = this.text;
    this.#findLines();
  }

  #findLines() {
    if (rowOf(this.subform.element)) return;
    for (const formset of Formset.under(this.subform)) {
      const known = this.#lines.some((lines) => lines.formset.prefix === formset.prefix);
      if (!known) this.#lines.push(new Lines(formset, this.subform.posted));
    }
  }

  get fields() {
    return [this.subform, ...this.#lines.flatMap((lines) => lines.rows)].flatMap((each) => each.fields);
  }

  /** The fields left to check, least confident first. */
  get doubtful() {
    const confidence = (/** @type {Field} */ field) => field.state.suggestion?.confidence ?? 0;
    return this.fields.filter((field) => field.needsCheck).sort((a, b) => confidence(a) - confidence(b));
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {Field} field */
  label({ config, subform }) {
    const index = subform === this.subform ? null : rowOf(subform.element)?.index;
    return typeof index === "number"
      ? format(this.strings.rowField, { field: config.label, number: index + 1 })
      : config.label;
  }

  /** Takes in what has changed on the page, and fills again if need be. @param {number} delay in ms */
  notice(delay) {
    const edited = this.#takeEdits();
    const rewritten = this.#takeText();
    if (edited || rewritten || (this.#timer && !delay)) this.#refill(delay);
  }

  #takeEdits() {
    const edited = this.fields.filter((field) => field.edited);
    if (edited.length && (this.text || this.canUndo)) this.#remember(edited[0]);
    for (const field of edited) field.takeEdit(Boolean(this.text.trim()));
    return edited.length > 0;
  }

  #takeText() {
    const text = this.subform.textarea.value;
    if (text === this.text) return false;
    this.#findLines();
    this.#remember(this.subform);
    if (!this.text.trim()) this.#beforeText = this.subform.values((control) => control.read());
    if (!text.startsWith(this.text)) for (const field of this.fields) field.dropSpans();
    this.text = text;
    if (!text.trim()) this.#empty();
    return true;
  }

  /** @param {string} text */
  paste(text) {
    this.#act(() => {
      this.#editing = this.subform;
      this.subform.textarea.value = text;
      this.#takeText();
      this.#editing = null;
      // Another text altogether changes every field, which needs no pointing out.
      if (!this.text.startsWith(this.#answered)) this.#answered = "";
    });
    this.#refill(0);
  }

  /** @param {Field} field @param {Choice | null} choice */
  choose(field, choice) {
    this.#act(() => field.choose(choice));
    this.#refill(0);
  }

  /** @param {Field} field @param {Span} span */
  point(field, span) {
    this.#act(() => field.point(span));
    this.#pointed = field;
    this.#refill(0);
  }

  /** @param {Field} field */
  accept(field) {
    this.#act(() => field.accept());
    this.#refill(0);
  }

  acceptAll() {
    this.#act(() => {
      for (const field of this.fields) field.accept();
    });
    this.#show();
  }

  /** @param {Field} field */
  look(field) {
    if (!field.status && !field.state.changed) return;
    field.review();
    this.#show();
  }

  clear() {
    this.paste("");
  }

  undo() {
    this.#takeEdits();
    this.#takeText();
    const snapshot = this.#history.pop();
    if (!snapshot) return;
    this.stop();
    this.#editing = null;
    this.text = this.subform.textarea.value = snapshot.text;
    this.#answered = snapshot.answered;
    this.subform.restore(snapshot.states);
    for (const [index, lines] of this.#lines.entries()) {
      lines.restore(snapshot.lines[index] ?? []);
      lines.shareOut(this.text);
    }
    if (this.text !== this.#answered) this.#refill(0);
    this.say(this.strings.undone);
  }

  retry() {
    this.#refill(0);
  }

  /** @param {boolean} keep */
  setKeep(keep) {
    this.keep = keep;
    this.post();
  }

  /** @param {string} message @param {boolean} failed */
  say(message, failed = false) {
    this.message = message;
    this.failed = failed;
    this.#show();
  }

  /** Drops the request that is under way or due. */
  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#request?.abort();
    this.busy = false;
  }

  /** Brings the hidden inputs up to date. */
  post() {
    const { keep } = this;
    const lines = Object.fromEntries(this.#lines.map((each) => [each.formset.prefix, each.post(keep)]));
    this.subform.post({ keep, lines });
  }

  #show() {
    this.post();
    this.dispatchEvent(new Event("change"));
  }

  /** Runs an action as one step to undo. @param {() => void} action */
  #act(action) {
    this.#takeEdits();
    this.#takeText();
    this.#remember(null);
    action();
  }

  /** @param {unknown} editing */
  #remember(editing) {
    if (editing && editing === this.#editing) return;
    this.#editing = editing;
    const lines = this.#lines.map((each) => each.states);
    this.#history.push({ text: this.text, answered: this.#answered, states: this.subform.states, lines });
    if (this.#history.length > UNDO_STEPS) this.#history.shift();
  }

  #empty() {
    for (const field of this.subform.fields) field.clear();
    for (const lines of this.#lines) lines.restore([]);
    this.#answered = "";
  }

  /** @param {number} delay */
  #refill(delay) {
    this.stop();
    this.busy = Boolean(this.text.trim());
    if (this.busy && delay) this.#timer = setTimeout(() => this.#refill(0), delay);
    else if (this.busy) this.#fill();
    this.say("");
  }

  async #fill() {
    this.#request = new AbortController();
    const { signal } = this.#request;
    const requests = new Requests(this.subform.form, this.text, signal);
    const outcomes = await Promise.allSettled([
      requests.fill(this.subform.config, this.subform.corrections),
      ...this.#lines.map((lines) => requests.fillItems(lines.formset.config, lines.corrections)),
    ]);
    if (signal.aborted) return;
    const [whole, ...parts] = outcomes;
    if (whole.status === "fulfilled") this.#adopt(whole.value.layout);
    // An edit made while the server was thinking outdates its answer, and asks again.
    this.notice(0);
    if (signal.aborted) return;
    this.busy = false;
    const pointed = this.#pointed;
    this.#pointed = null;
    const before = new Map(this.fields.map((field) => [field, field.state.value]));
    const correcting = this.#answered !== "";
    if (whole.status === "fulfilled") this.subform.suggest(whole.value.fields, correcting);
    parts.forEach((part, index) => {
      if (part.status === "rejected") return;
      this.#lines[index].suggest(part.value, correcting);
      this.#lines[index].shareOut(this.text);
    });
    if (whole.status === "fulfilled") this.#answered = this.text;

    const failure = outcomes.find((outcome) => outcome.status === "rejected");
    if (failure && !(failure.reason instanceof Refusal)) reportError(failure.reason);
    if (pointed?.state.span && (failure || !pointed.state.suggestion?.display)) {
      this.undo();
      this.say(failure?.reason.message ?? format(this.strings.unreadable, { field: this.label(pointed) }));
    } else if (failure) {
      this.say(failure.reason instanceof Refusal ? failure.reason.message : this.strings.failed, true);
    } else if (whole.status === "fulfilled") {
      this.say(this.#summary(whole.value, before));
      this.subform.element.dispatchEvent(new Event("formfill:filled", { bubbles: true }));
    }
  }

  /** Starts new fields as the text found them, so that later edits correct it. @param {FieldConfig[]} layout */
  #adopt(layout) {
    for (const field of this.subform.adopt(layout)) {
      field.takeEarlierEdit(this.#beforeText);
      for (const { states } of this.#history) states[field.config.name] = field.state;
    }
  }

  /** @param {Reply} reply @param {Map<Field, Value>} before */
  #summary(reply, before) {
    const changed = this.fields.filter(
      (field) => field.state.changed && String(before.get(field)) !== String(field.state.value),
    );
    const fields = changed.map((field) => this.label(field)).join(", ");
    const count = this.#lines.reduce((sum, lines) => sum + lines.leftOut, 0);
    const repeats = this.#lines.reduce((sum, lines) => sum + lines.repeats, 0);
    return [
      // What the server takes for further records, or for nothing, are then the line items.
      this.#lines.some((lines) => lines.slots.length) ? "" : reply.message,
      fields && format(this.strings.alsoChanged, { fields }),
      count && format(this.strings.noRoom, { count }),
      repeats && format(this.strings.repeats, { count: repeats }),
    ]
      .filter(Boolean)
      .join(" ");
  }
}
