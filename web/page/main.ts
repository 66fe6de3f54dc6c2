/** Joins the desk, the worker and the views. */

import { Desk } from "./desk";
import { button, byId, download, find, picture } from "./dom";
import { engine, perform, problemsOf, tell } from "./engine";
import { keptWorks, linkTo, recall, remember } from "./memory";
import { connectOpening, firstWork, openLink } from "./opening";
import type { Description, Outcome } from "./protocol";
import { readDesign, readSettings, settingsAreValid } from "./views/forms";
import { showProblems } from "./views/problems";
import { markStale, showExperiment, showRun } from "./views/results";
import { shown, showTab } from "./views/tabs";
import { closeWatch, isWatching, openWatch } from "./views/watch";
import { say, translatePage, words } from "./words";

const desk = new Desk(keptWorks()[0] ?? firstWork());

/** The results of the model as it stands: whether there are any, and the diagram with a run's counts. */
let results: { exist?: boolean; diagram?: string } = {};

/** The model, if it can run with the settings given. Otherwise shows why not. */
async function runnable(): Promise<Description | null> {
  const model = await desk.check();
  if (!model) showTab("model");
  return model && settingsAreValid(model) ? model : null;
}

function conclude(outcome: Outcome, began: number): void {
  const seconds = ((performance.now() - began) / 1000).toFixed(2);
  tell(say(outcome.partial ? "stopped" : "finished", { seconds }));
}

async function run(): Promise<void> {
  if (!(await runnable())) return;
  const [began, kept] = [performance.now(), results];
  try {
    const outcome = await perform((listener) => engine.run(readSettings(), listener));
    Object.assign(kept, { exist: true, diagram: outcome.pictures.diagram });
    showRun(outcome);
    conclude(outcome, began);
    if (kept !== results) markStale();
    showTab(outcome.partial || shown === "watch" || shown === "experiment" ? "model" : shown);
    byId("report").scrollIntoView({ block: "nearest" });
  } catch (thrown) {
    showRun();
    showProblems("run-problems", await problemsOf(thrown));
    showTab("model");
  }
}

async function experiment(): Promise<void> {
  if (!(await runnable())) return;
  const [began, kept] = [performance.now(), results];
  try {
    const outcome = await perform((listener) => engine.experiment(readSettings(), readDesign(), listener));
    kept.exist = true;
    showExperiment(outcome);
    conclude(outcome, began);
  } catch (thrown) {
    showExperiment();
    showProblems("experiment-problems", await problemsOf(thrown));
  }
}

async function diagram(): Promise<string | undefined> {
  return results.diagram ?? ((await desk.check()) ? engine.diagram() : undefined);
}

async function showDiagram(): Promise<void> {
  const svg = await diagram();
  byId("diagram").replaceChildren(...(svg ? [picture(svg)] : []));
}

async function watch(): Promise<void> {
  const model = await desk.check();
  if (model && settingsAreValid(model)) await openWatch(model, readSettings());
}

function connectSaving(): void {
  const offer = (id: string, extension: string, content: () => Promise<BlobPart | undefined>) => {
    button(id).onclick = async () => {
      try {
        const made = await content();
        if (made === undefined) showTab("model");
        else download(desk.work.name.replace(/\.[^.]*$/, "") + extension, made);
      } catch (thrown) {
        showProblems("problems", await problemsOf(thrown));
        showTab("model");
      }
    };
  };
  offer("save-source", ".gps", () =>
    Promise.resolve(words.plainText(desk.work.text, desk.work.fields.dialect ?? "")),
  );
  offer("save-compiled", ".gbc", async () =>
    (await desk.check()) ? new Uint8Array(await engine.compiled(readSettings())) : undefined,
  );
  offer("save-diagram", ".svg", diagram);
  offer("save-report", ".html", async () => {
    if (!results.exist) await run();
    return results.exist ? engine.page() : undefined;
  });
  button("save-link").onclick = async () => {
    const link = await linkTo(desk.work);
    try {
      await navigator.clipboard.writeText(link);
      tell(say("link-copied"));
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      prompt(say("save-link"), link);
    }
  };
  const menu = find("#save", HTMLDetailsElement);
  document.addEventListener("click", ({ target }) => {
    if (target !== menu.firstElementChild) menu.open = false;
  });
  menu.onkeydown = ({ key }) => {
    if (key === "Escape") menu.open = false;
  };
}

function connectPreferences(): void {
  const language = find("#language", HTMLSelectElement);
  language.value = words.language();
  language.onchange = () => {
    remember("language", language.value);
    location.reload();
  };
  const { dataset } = document.documentElement;
  dataset.theme = recall("theme") ?? "";
  button("theme").onclick = () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    remember("theme", dataset.theme);
  };
}

desk.addEventListener("open", () => {
  void engine.stop();
  showRun();
  showExperiment();
  tell("");
  button("save-source").disabled = desk.work.compiled !== null;
});
desk.addEventListener("change", () => {
  results = {};
  markStale();
  closeWatch();
  if (shown === "diagram") void showDiagram();
  if (shown === "watch") void watch();
});

for (const [form, action] of Object.entries({ settings: run, plan: experiment })) {
  byId(form).onsubmit = (event) => {
    event.preventDefault();
    void action();
  };
}
document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) button(shown === "experiment" ? "conduct" : "run").click();
});
byId("diagram").addEventListener("show", () => void showDiagram());
byId("watch").addEventListener("show", () => void (isWatching() || watch()));
button("restart").onclick = () => void watch();

translatePage();
connectPreferences();
connectOpening(desk);
connectSaving();
showTab("model");
desk.open(desk.work);
await openLink(desk);
document.body.classList.remove("loading");
