/** The clock, the chains and the entities of a watched simulation. */

import { byId, make } from "../dom";
import type { Chain, Listed, Scene } from "../protocol";
import { say } from "../words";
import { showProblems } from "./problems";

type Cell = Node | string;

function table(rows: Cell[][], headings: string[] = []): HTMLElement {
  const row = (tag: "th" | "td", cells: Cell[]) =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  if (rows.length === 0) return make("p", { className: "empty" }, say("empty"));
  const head = headings.map((key) => say(key));
  return make(
    "table",
    {},
    make("thead", {}, row("th", head)),
    make("tbody", {}, ...rows.map((cells) => row("td", cells))),
  );
}

function fill(id: string, title: Cell[], ...content: Cell[]): void {
  byId(id).replaceChildren(make("h2", {}, ...title), ...content);
}

function token(number: number, scene: Scene): HTMLElement {
  const element = make("button", {
    className: "token",
    ariaPressed: String(number === scene.chosen?.number),
  });
  element.dataset.transaction = element.textContent = String(number);
  return element;
}

function chain(
  id: string,
  { length, first }: Chain,
  columns: Exclude<keyof Listed, "number">[],
  scene: Scene,
): void {
  const rows = first.map((listed) => [
    token(listed.number, scene),
    ...columns.map((key) => String(listed[key])),
  ]);
  const headings = columns.map((key) => (key === "note" ? `${id}-note` : `column-${key}`));
  const more = length > first.length ? make("small", {}, say("more", { count: length - first.length })) : "";
  const title = [say(id), " ", make("span", { className: "count" }, String(length))];
  fill(id, title, make("small", {}, say(`${id}-help`)), table(rows, ["column-number", ...headings]), more);
}

export function showPanels(scene: Scene): void {
  const focused = document.activeElement?.closest<HTMLElement>(".panels .token")?.dataset.transaction;
  byId("clock").textContent = scene.clock;
  byId("count").textContent = String(scene.count);
  byId("latest").textContent = scene.story.at(-1) ?? say("not-begun");
  showProblems("watch-problems", scene.problems);

  chain("current-events", scene.currentEvents, ["priority", "current", "next"], scene);
  chain("future-events", scene.futureEvents, ["note", "current", "next"], scene);
  chain("waiting", scene.waiting, ["current", "note"], scene);

  const entities = scene.entities.map(({ kind, name, state, share }) => [
    make("span", {}, make("b", {}, name), " ", make("small", {}, kind)),
    state,
    share === null ? "" : make("progress", { value: share, ariaLabel: name }),
  ]);
  fill("entities", [say("entities")], table(entities));

  const { chosen } = scene;
  const help = make("small", {}, say("chosen-help"));
  fill(
    "chosen",
    [say("chosen"), " ", chosen ? token(chosen.number, scene) : ""],
    help,
    table(chosen?.facts ?? []),
  );
  fill("story", [say("story")], make("ol", {}, ...scene.story.map((line) => make("li", {}, line))));

  if (focused) document.querySelector<HTMLElement>(`.panels [data-transaction="${focused}"]`)?.focus();
}
