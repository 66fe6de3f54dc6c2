/** Compiles and runs, off the page's thread. */

import { expose } from "comlink";
import init, { Folder, Model, type Experiment, type Run, type Watch } from "../pkg/gpss_web";
import { fromBase64 } from "./bytes";
import type * as P from "./protocol";

/** Milliseconds of work between looks at the message queue. */
const SLICE = 100;

let language = "";
let model: Model | undefined;
let latest: Run | Experiment | undefined;
let watch: Watch | undefined;
/** Counts the presses of Stop. A task ends early when it changes. */
let stops = 0;

function loaded<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("nothing is loaded");
  return value;
}

/** Unlike a timer, a message is not slowed down in a background tab. */
function takeMessages(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => {
    port1.close();
  });
}

interface Task {
  /** Does a little work. False once there is none left. */
  advance(): boolean;
  progress(): string;
}

type Listener = (progress: P.Progress) => void;

async function drive(task: Task, listener: Listener): Promise<void> {
  const before = stops;
  for (let end = performance.now() + SLICE; stops === before && task.advance();) {
    if (performance.now() < end) continue;
    listener(JSON.parse(task.progress()) as P.Progress);
    await takeMessages();
    end = performance.now() + SLICE;
  }
}

async function finish(task: Run | Experiment, listener: Listener): Promise<unknown> {
  latest?.free();
  latest = task;
  await drive(task, listener);
  return JSON.parse(task.outcome());
}

const engine = {
  async start(module: WebAssembly.Module, chosen: string) {
    await init({ module_or_path: module });
    language = chosen;
  },

  check(work: P.Work) {
    const folder = new Folder();
    for (const [name, content] of Object.entries(work.files)) folder.add(name, fromBase64(content));
    const bytes = work.compiled === null ? new TextEncoder().encode(work.text) : fromBase64(work.compiled);
    model?.free();
    model = new Model(work.name, bytes, folder, work.fields.dialect ?? "", language);
    return JSON.parse(model.check()) as P.Checked;
  },

  compiled: (settings: P.Settings) => loaded(model).compiled(JSON.stringify(settings)),
  diagram: () => loaded(model).diagram(),

  async run(settings: P.Settings, listener: Listener) {
    return (await finish(loaded(model).run(JSON.stringify(settings)), listener)) as P.RunOutcome;
  },

  async experiment(settings: P.Settings, design: P.Design, listener: Listener) {
    const experiment = loaded(model).experiment(JSON.stringify(settings), JSON.stringify(design));
    return (await finish(experiment, listener)) as P.ExperimentOutcome;
  },

  /** The HTML page of the latest run or experiment. */
  page: () => loaded(latest).page(),

  /** Starts to watch the model from its beginning, and gives its diagram. */
  watch(settings: P.Settings, width: number) {
    const fresh = loaded(model).watch(JSON.stringify(settings));
    watch?.free();
    watch = fresh;
    return watch.diagram(width);
  },

  async move(goal: P.Goal, listener: Listener) {
    loaded(watch).aim(JSON.stringify(goal));
    await drive(loaded(watch), listener);
  },

  /** With no transaction chosen, the scene describes the one that moved last. */
  scene: (chosen: number | undefined) => JSON.parse(loaded(watch).scene(chosen)) as P.Scene,

  stop() {
    stops += 1;
  },
};

export type Engine = typeof engine;
expose(engine);
