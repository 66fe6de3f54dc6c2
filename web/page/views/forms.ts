/** The settings of a run and the plan of an experiment. */

import { byId, find, make, numberIn, offer } from "../dom";
import type { Description, Design, Settings } from "../protocol";
import { say } from "../words";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A parameter's field has this before its name. */
const SET = "set:";
const SWEEPS = ["1", "2"];

const input = (name: string) => find(`[name=${name}]`, HTMLInputElement);
const swept = (row: string) => find(`[name=swept-${row}]`, HTMLSelectElement);
const measures = find("[name=measures]", HTMLTextAreaElement);
const parameters = () => Array.from(byId("parameters").querySelectorAll("input"));

export function fillForms(fields: Record<string, string>): void {
  byId("parameters").replaceChildren();
  for (const field of document.querySelectorAll<Field>("form [name]")) {
    field.value = fields[field.name] ?? field.getAttribute("value") ?? "";
  }
}

/** Offers what this model lets one set, sweep and measure. */
export function adaptForms(model: Description, fields: Record<string, string>): void {
  const boxes = model.parameters.map(({ name, definition }) => {
    const box = make("input", { type: "number", step: "any", name: SET + name, placeholder: definition });
    box.value = fields[box.name] ?? "";
    return box;
  });
  // Fields that stay the same are left alone, for one of them may have the focus.
  const outline = (list: HTMLInputElement[]) => list.map((box) => box.outerHTML).join();
  if (outline(boxes) !== outline(parameters())) {
    byId("parameters").replaceChildren(
      ...boxes.map((box) => make("label", {}, box.name.slice(SET.length), " ", box)),
    );
  }
  for (const select of SWEEPS.map(swept)) {
    const names = model.parameters.map(({ name }) => new Option(name));
    offer(select, names, fields[select.name] ?? "");
  }
  measures.placeholder = model.measures
    .slice(0, 3)
    .map(({ measure }) => measure)
    .join("\n");
}

export function readSettings(): Settings {
  const given = parameters().filter((box) => box.value !== "");
  return {
    set: given.map((box) => ({ name: box.name.slice(SET.length), value: box.valueAsNumber })),
    start: numberIn(input("start")),
    until: numberIn(input("until")),
    seed: numberIn(input("seed")),
  };
}

/** Points at the first field that is wrong, or that the model cannot run without. */
export function settingsAreValid(model: Description): boolean {
  const { start, until } = readSettings();
  const hasNoEnd = model.needsStart && start === null && until === null;
  input("start").setCustomValidity(hasNoEnd ? say("needs-start") : "");
  return find("#settings", HTMLFormElement).reportValidity();
}

export function readDesign(): Design {
  const values = (row: string) => input(`values-${row}`).value.trim() || input(`values-${row}`).placeholder;
  return {
    replications: input("replications").valueAsNumber,
    warmup: numberIn(input("warmup")),
    sweeps: SWEEPS.filter((row) => swept(row).value).map((row) => `${swept(row).value}=${values(row)}`),
    measures: measures.value.split("\n").flatMap((line) => line.trim() || []),
  };
}
