/** The ways in which a model comes to the desk: the menu, a file, a drop and a link. */

import { toBase64 } from "./bytes";
import type { Desk } from "./desk";
import { byId, find, make } from "./dom";
import { problemsOf, tell } from "./engine";
import { linkedWork, newWork } from "./memory";
import type { Work } from "./protocol";
import { showProblems } from "./views/problems";
import { showTab } from "./views/tabs";
import { say, words } from "./words";

const MODEL = /\.(gps|gbc)$/i;
/** One byte past the compiler's limit is enough for it to refuse a file. */
const MOST_READ = (32 << 20) + 1;

const sources = import.meta.glob<string>("../../examples/*.gps", {
  query: "?raw",
  import: "default",
  eager: true,
});
const examples = Object.entries(sources).map(([path, text]) => newWork(path.replace(/.*\//, ""), text));

export function firstWork(): Work {
  return structuredClone(examples.find(({ name }) => name === "barber.gps")) ?? newWork("model.gps", "");
}

function fillMenu(desk: Desk): void {
  const menu = find("#examples", HTMLSelectElement);
  const isExample = (work: Work) =>
    examples.some(({ name, text }) => name === work.name && text === work.text);
  const earlier = desk.earlier.filter((work) => !isExample(work));
  const group = (key: string, works: Work[]) =>
    works.length > 0
      ? make("optgroup", { label: say(key) }, ...works.map(({ name }) => new Option(name)))
      : "";
  menu.replaceChildren(
    new Option(say("examples")),
    new Option(say("new")),
    group("earlier", earlier),
    group("examples", examples),
  );
  menu.onchange = () => {
    const work = [newWork("model.gps", ""), ...earlier, ...examples][menu.selectedIndex - 1];
    if (work) desk.open(structuredClone(work));
  };
}

/** One of the files is the model, and the others lie beside it. With no model among them, all join the present one. */
async function openFiles(desk: Desk, files: File[]): Promise<void> {
  const read = async (file: File) => new Uint8Array(await file.slice(0, MOST_READ).arrayBuffer());
  const isWanted = (file: File) => desk.work.text.toLowerCase().includes(file.name.toLowerCase());
  const model = files.find(({ name }) => MODEL.test(name)) ?? files.find((file) => !isWanted(file));
  showTab("model");
  try {
    const others = files.filter((file) => file !== model);
    const beside = Object.fromEntries(
      await Promise.all(others.map(async (file) => [file.name, toBase64(await read(file))] as const)),
    );
    if (!model) {
      desk.edit({ files: { ...desk.work.files, ...beside } });
      return;
    }
    const bytes = await read(model);
    const text = words.textOf(bytes);
    const compiled = text === undefined ? toBase64(bytes) : null;
    desk.open({ ...newWork(model.name, text ?? ""), compiled, files: beside });
  } catch (thrown) {
    if (thrown instanceof DOMException) tell(say("unreadable"));
    else showProblems("problems", await problemsOf(thrown));
  }
}

export async function openLink(desk: Desk): Promise<void> {
  try {
    const work = await linkedWork();
    if (work) desk.open(work);
  } catch {
    tell(say("bad-link"));
  }
}

export function connectOpening(desk: Desk): void {
  const chooser = find("#file", HTMLInputElement);
  desk.addEventListener("open", fillMenu.bind(null, desk));
  window.onhashchange = () => void openLink(desk);
  byId("open").onclick = chooser.click.bind(chooser);
  chooser.onchange = () => {
    const files = Array.from(chooser.files ?? []);
    chooser.value = "";
    if (files.length > 0) void openFiles(desk, files);
  };
  // Caught on the way down, before the editor would paste the file's bytes as text.
  for (const type of ["dragover", "drop"] as const) {
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") void openFiles(desk, Array.from(event.dataTransfer.files));
    };
    document.addEventListener(type, take, { capture: true });
  }
}
