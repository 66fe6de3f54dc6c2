/** The values that cross to and from the WebAssembly as JSON. `web/src` defines them. */

/** A model as the user has it. Bytes are in base64. */
export interface Work {
  name: string;
  /** The source, unless the model is `compiled`. */
  text: string;
  compiled: string | null;
  /** What INCLUDE and OPEN can read, by name. */
  files: Record<string, string>;
  /** What is typed in the forms, by field name. */
  fields: Record<string, string>;
}

export interface Span {
  file: string;
  line: number;
  column: number;
  width: number;
}

/** A diagnostic, as in docs/diagnostics.md. */
export interface Problem {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  span: Span | null;
  related: { span: Span; message: string }[];
  /** Its notes, help and suggestion, in words. */
  advice: string[];
}

export interface Description {
  needsStart: boolean;
  parameters: { name: string; definition: string }[];
  measures: { measure: string }[];
  names: string[];
  /** Block number 1 comes first. */
  cards: string[];
}

export interface Checked {
  problems: Problem[];
  /** Absent while there are errors. */
  model: Description | null;
}

export interface Settings {
  set: { name: string; value: number }[];
  start: number | null;
  until: number | null;
  seed: number | null;
}

export interface Design {
  replications: number;
  warmup: number | null;
  sweeps: string[];
  measures: string[];
}

export interface Progress {
  text: string;
  /** From 0 to 1, where it is known. */
  share: number | null;
}

export interface Figure {
  name: string;
  svg: string;
}

export interface Outcome {
  /** What the command line prints. */
  text: string;
  partial: boolean;
  problems: Problem[];
}

export interface RunOutcome extends Outcome {
  pictures: { diagram: string; histograms: Figure[]; levels: Figure[] };
  /** What the model wrote, by name. */
  files: Record<string, string>;
}

export interface ExperimentOutcome extends Outcome {
  curves: Figure[];
}

/** How far to move the watched simulation. */
export interface Goal {
  by: "back" | "event" | { blocks: number } | "all";
  stopBlock: number | null;
  stopTime: number | null;
}

export interface Listed {
  number: number;
  priority: number;
  /** The blocks that it is in and goes to, in words. */
  current: string;
  next: string;
  /** When it is due, or what it waits for. */
  note: string;
}

export interface Chain {
  length: number;
  first: Listed[];
}

export interface Scene {
  clock: string;
  count: number;
  canGoBack: boolean;
  ended: boolean;
  /** It reached the block or the time at which it was to stop. */
  halted: boolean;
  problems: Problem[];
  /** For each block: its entries, how many it holds, and the numbers of the first few. */
  blocks: { entries: number; held: number; first: number[] }[];
  lastMove: { block: number; entered: boolean } | null;
  /** The latest comes last. */
  story: string[];
  currentEvents: Chain;
  futureEvents: Chain;
  waiting: Chain;
  entities: { kind: string; name: string; state: string; share: number | null }[];
  chosen: { number: number; facts: [string, string][] } | null;
}

export interface Word {
  word: string;
  help: string;
}
