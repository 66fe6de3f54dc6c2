/** A list of errors, warnings and notes. */

import { byId, make } from "../dom";
import type { Problem, Span } from "../protocol";
import { words } from "../words";

const MOST_SHOWN = 100;

/** Pressing a place sends a `goto` event, with the span, up the page. */
function place(span: Span): HTMLElement {
  const link = make("button", { className: "place" }, `${span.file}:${String(span.line)}`);
  link.onclick = () => link.dispatchEvent(new CustomEvent("goto", { detail: span, bubbles: true }));
  return link;
}

/** Messages put a model's words in backticks. */
function marked(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 === 1 ? make("code", {}, part) : part));
}

function item({ severity, message, span, related, advice }: Problem): HTMLElement {
  const kind = make("b", {}, words.say(`frame-${severity}`, "{}"));
  return make(
    "li",
    { className: severity },
    make("p", {}, kind, " ", span ? place(span) : "", " ", ...marked(message)),
    ...related.map((other) => make("p", {}, place(other.span), " ", ...marked(other.message))),
    ...advice.map((line) => make("p", {}, ...marked(line))),
  );
}

export function showProblems(list: string, problems: Problem[]): void {
  byId(list).replaceChildren(...problems.slice(0, MOST_SHOWN).map(item));
}
