/** What a run or an experiment gave. */

import { byId, download, make, picture } from "../dom";
import type { ExperimentOutcome, Figure, RunOutcome } from "../protocol";
import { say } from "../words";
import { showProblems } from "./problems";

/** A browser stalls on laying out much more text than this. The saved report has it all. */
const MOST_SHOWN = 300_000;

const pictures = (figures: Figure[]) => figures.map(({ svg }) => picture(svg));

function group(title: string, figures: Figure[]): HTMLElement[] {
  if (figures.length === 0) return [];
  return [make("h2", {}, say(title)), make("div", { className: "figures" }, ...pictures(figures))];
}

function showText(id: string, text = ""): void {
  byId(id).textContent = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n\n${say("cut")}` : text;
  byId(id).classList.remove("stale");
}

export function showRun(outcome?: RunOutcome): void {
  showText("report", outcome?.text);
  showProblems("run-problems", outcome?.problems ?? []);
  byId("charts").replaceChildren(
    ...group("histograms", outcome?.pictures.histograms ?? []),
    ...group("levels", outcome?.pictures.levels ?? []),
  );
  const files = Object.entries(outcome?.files ?? {}).map(([name, text]) => {
    const onclick = () => {
      download(name, text);
    };
    return make("li", {}, make("button", { onclick }, `↓ ${name}`));
  });
  byId("written").replaceChildren(...files);
}

export function showExperiment(outcome?: ExperimentOutcome): void {
  showText("estimates", outcome?.text);
  showProblems("experiment-problems", outcome?.problems ?? []);
  byId("curves").replaceChildren(...pictures(outcome?.curves ?? []));
}

/** Dims the results, which no longer belong to the model as it stands. */
export function markStale(): void {
  for (const id of ["report", "estimates"]) byId(id).classList.add("stale");
}
