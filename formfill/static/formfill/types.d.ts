// The shapes that the modules share. For the type checker only: no browser loads this file.

type Field = import("./field.js").Field;
type Subform = import("./subform.js").Subform;
type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Strings = Record<string, string>;
/** Start and end in the text: UTF-16 units everywhere but on the wire. */
type Span = [number, number];
/** For each input name of a field, the strings that the form would submit. */
type Value = string[][];

interface FieldConfig {
  name: string;
  label: string;
  many: boolean;
  inputs: string[];
}

interface Config {
  url: string | null;
  manyUrl: string | null;
  token: string | null;
  keeps: boolean;
  editing: boolean;
  /** On a page that came back with errors: the fields whose values are not their defaults. */
  typed: string[];
  limit: number;
  /** Where the form renames its inputs: each field's name on the page, less the prefix. */
  renamed: Record<string, string>;
  strings: Strings;
}

interface Choice {
  display: string;
  confidence: number;
  spans: Span[];
  inputs: Record<string, string | string[] | boolean | null>;
  labels?: Record<string, string>;
}

interface Suggestion extends Choice {
  status: "sure" | "check" | "inferred" | "candidate" | "corrected" | "empty";
  note?: string;
  alternatives: Choice[];
}

type Suggestions = Record<string, Suggestion>;
type Correction = { span: Span } | { inputs: string[] } | string[] | boolean | null;
type Corrections = Record<string, Correction>;

interface Reply {
  fields: Suggestions;
  message: string;
  more: number;
  layout: FieldConfig[];
}

interface ItemsReply {
  records: Item[];
  layout: FieldConfig[];
}

interface Item {
  span: Span;
  fields: Suggestions;
}

/** Never changed in place, so that undo can hold on to it. */
interface FieldState {
  /** Who put the value there. `kept` was there before the text: typed, or stored. */
  readonly origin: "default" | "kept" | "filled" | "typed" | "chosen" | "accepted";
  readonly value: Value;
  /** What the field goes back to without the text. */
  readonly own: Value;
  readonly suggestion?: Suggestion;
  /** The selection that the person sent here. */
  readonly span?: Span;
  readonly reviewed?: boolean;
  readonly changed?: boolean;
}

type States = Record<string, FieldState>;

/** One line item. Its `row` is null once the person has removed it. */
interface Slot {
  readonly row: Subform | null;
  readonly span: Span;
}

interface SlotState {
  span: Span;
  states: States | null;
}

interface Snapshot {
  text: string;
  answered: string;
  states: States;
  lines: SlotState[][];
}

interface Marks {
  keep?: boolean;
  unreviewed?: string[];
  layout?: FieldConfig[];
  states?: States;
  /** By formset prefix: each line item's row number and span. */
  lines?: Record<string, [number | null, Span][]>;
}

interface MenuItem {
  label: string;
  detail?: string;
  hue?: number;
  run: () => void;
}

interface Window {
  SelectBox: {
    cache: Record<string, { value: string }[]>;
    move(from: string, to: string): void;
    filter(id: string, text: string): void;
  };
  SelectFilter: { refresh_icons(id: string): void; refresh_filtered_selects(id: string): void };
}
