/** CodeMirror, with the colouring, help and completion that the wasm gives. */

import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, toggleComment } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, RangeSetBuilder, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { colour } from "../pkg/gpss_web";
import { byId, make } from "./dom";
import type { Problem, Span, Word } from "./protocol";
import { say, words } from "./words";

/** Only this many characters are coloured, so that typing in a huge model stays quick. */
const MOST_COLOURED = 200_000;

const vocabulary = JSON.parse(words.vocabulary()) as Word[];
let names: string[] = [];

function colours(doc: Text) {
  const marks = new RangeSetBuilder<Decoration>();
  const tokens = JSON.parse(colour(doc.sliceString(0, MOST_COLOURED))) as [number, number, string][];
  for (const [from, to, kind] of tokens)
    marks.add(from, to, Decoration.mark({ class: `token-${kind}`, kind }));
  return marks.finish();
}

const colouring = StateField.define({
  create: (state) => colours(state.doc),
  update: (marks, change) => (change.docChanged ? colours(change.newDoc) : marks),
  provide: (field) => EditorView.decorations.from(field),
});

function tokenAt(state: EditorState, position: number) {
  const { value, from, to } = state.field(colouring).iter(position);
  return value && from <= position ? { from, to, kind: (value.spec as { kind: string }).kind } : null;
}

const help = hoverTooltip(({ state }, position, side) => {
  const token = tokenAt(state, position + Math.max(side, 0));
  const found = token && words.about(state.sliceDoc(token.from, token.to), token.kind);
  if (!token || !found) return null;
  const { word, help } = JSON.parse(found) as Word;
  const dom = make("div", { className: "help" }, make("b", {}, word), help.startsWith("(") ? "" : " ", help);
  return { pos: token.from, end: token.to, above: true, create: () => ({ dom }) };
});

function complete(context: CompletionContext) {
  const typed = context.matchBefore(/[\p{L}][\p{L}\p{N}_]*/u);
  const kind = tokenAt(context.state, context.pos)?.kind;
  if ((!typed && !context.explicit) || kind === "comment" || kind === "string") return null;
  const from = typed?.from ?? context.pos;
  const known = context.state.sliceDoc(from - 1, from) === "$" ? [] : vocabulary;
  const options = [
    ...known.map(({ word, help }) => ({ label: word, info: help })),
    ...names.filter((name) => name !== typed?.text).map((label) => ({ label, boost: 1 })),
  ];
  return { from, options };
}

/** A span counts characters, and CodeMirror counts UTF-16 units. */
function range(doc: Text, { line, column, width }: Span) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const offset = (characters: number) => from + Array.from(text).slice(0, characters).join("").length;
  return { from: offset(column - 1), to: offset(column - 1 + width) };
}

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor") });

  constructor(private readonly onChange: (text: string) => void) {}

  open(doc: string): void {
    const extensions = [
      lineNumbers(),
      highlightActiveLineGutter(),
      lintGutter(),
      history(),
      colouring,
      help,
      // Enter always ends the card, and Tab takes a completion or else leaves the editor.
      autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Mod-Enter", run: () => true },
        { key: "Mod-/", run: toggleComment },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorState.tabSize.of(8),
      EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }]),
      EditorState.phrases.of({ Completions: say("completions") }),
      EditorView.contentAttributes.of({ "aria-label": say("model") }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.onChange(update.state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
  }

  /** Underlines the problems of the file with this name, and learns the model's names. */
  annotate(file: string, problems: Problem[], known: string[] | undefined): void {
    names = known ?? names;
    const diagnostics = problems.flatMap(({ span, severity, message, advice }) => {
      if (span?.file !== file || severity === "note") return [];
      return [{ ...range(this.view.state.doc, span), severity, message: [message, ...advice].join("\n") }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(span: Span): void {
    const { from, to } = range(this.view.state.doc, span);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }
}
