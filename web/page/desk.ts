/** The work in hand: it is edited, kept across reloads, and checked after each change. */

import { byId, find, make } from "./dom";
import { Editor } from "./editor";
import { engine, problemsOf, tell } from "./engine";
import { keepWorks, keptWorks } from "./memory";
import type { Description, Span, Work } from "./protocol";
import { adaptForms, fillForms } from "./views/forms";
import { showProblems } from "./views/problems";
import { showTab } from "./views/tabs";
import { say } from "./words";

/** Milliseconds without typing before the model is checked. */
const QUIET = 250;

const name = find("#name", HTMLInputElement);

/** Sends `open` when another work is taken up, and `change` whenever its results may differ. */
export class Desk extends EventTarget {
  /** What the present work replaced, latest first. */
  earlier = keptWorks().slice(1);
  private timer = 0;
  private readonly editor = new Editor((text) => {
    this.edit({ text });
  });

  constructor(public work: Work) {
    super();
    name.oninput = () => {
      this.edit({ name: name.value.trim() || "model.gps" });
    };
    for (const form of ["settings", "plan"]) {
      byId(form).oninput = ({ target }) => {
        const field = target as HTMLInputElement;
        this.work.fields[field.name] = field.value;
        if (form === "settings") this.edit({});
        else this.keep();
      };
    }
    document.addEventListener("goto", (event) => {
      const span = (event as CustomEvent<Span>).detail;
      showTab("model");
      if (span.file === this.work.name) this.editor.goTo(span);
    });
  }

  /** Takes up another work. The present one is put aside, so that nothing is lost. */
  open(work: Work): void {
    const content = ({ name, text, compiled }: Work) => JSON.stringify([name, text, compiled]);
    this.earlier = [this.work, ...this.earlier].filter((other) => content(other) !== content(work));
    this.work = work;
    name.value = work.name;
    this.editor.open(work.text);
    byId("editor").hidden = byId("dialect").hidden = work.compiled !== null;
    byId("compiled").hidden = work.compiled === null;
    fillForms(work.fields);
    this.dispatchEvent(new Event("open"));
    this.edit({}, 0);
  }

  edit(change: Partial<Work>, delay = QUIET): void {
    Object.assign(this.work, change);
    this.keep();
    this.showAttached();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.check(), delay);
    this.dispatchEvent(new Event("change"));
  }

  /** Gives the model to the worker as it now stands, and shows what the compiler says. */
  async check(): Promise<Description | null> {
    clearTimeout(this.timer);
    const { problems, model } = await engine
      .check(this.work)
      .catch(async (thrown: unknown) => ({ problems: await problemsOf(thrown), model: null }));
    showProblems("problems", problems);
    this.editor.annotate(this.work.name, problems, model?.names);
    byId("cards").textContent = this.work.compiled === null ? "" : (model?.cards.join("\n") ?? "");
    if (model) adaptForms(model, this.work.fields);
    return model;
  }

  private keep(): void {
    if (!keepWorks([this.work, ...this.earlier])) tell(say("not-kept"));
  }

  private showAttached(): void {
    const files = Object.entries(this.work.files);
    const chips = files.map(([file]) => {
      const onclick = () => {
        this.edit({ files: Object.fromEntries(files.filter(([other]) => other !== file)) });
      };
      return make("li", {}, make("button", { onclick, ariaLabel: say("detach", { file }) }, `${file} ×`));
    });
    byId("attached").replaceChildren(...chips);
  }
}
