/** The page's end of the worker, with the progress bar and the Stop button. */

import { proxy, wrap } from "comlink";
import { button, byId, find } from "./dom";
import type { Problem, Progress } from "./protocol";
import { module, say, words } from "./words";
import type { Engine } from "./worker";

let worker: Worker | undefined;

async function startWorker() {
  worker?.terminate();
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const started = wrap<Engine>(worker);
  await started.start(module, words.language());
  return { started };
}

export let { started: engine } = await startWorker();

const bar = find("#progress", HTMLProgressElement);
let running: Promise<unknown> = Promise.resolve();

export function tell(text: string): void {
  byId("status").textContent = text;
}

function showProgress({ text, share }: Progress): void {
  bar.hidden = button("stop").disabled = false;
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
  tell(text);
}

/** The wasm refuses a request by throwing its diagnostics as JSON. Anything else is a crash. */
export async function problemsOf(thrown: unknown): Promise<Problem[]> {
  if (typeof thrown === "string") return JSON.parse(thrown) as Problem[];
  ({ started: engine } = await startWorker());
  const message = say("crashed", { reason: String(thrown) });
  return [{ severity: "error", code: "", message, span: null, related: [], advice: [] }];
}

/** Does one long task at a time: a new one stops the one before it. */
export function perform<T>(task: (listener: typeof showProgress) => Promise<T>): Promise<T> {
  void engine.stop();
  const result = running.then(async () => {
    // Progress comes by a channel of its own, and may arrive after the result.
    let busy = true;
    try {
      return await task(
        proxy((progress: Progress) => {
          if (busy) showProgress(progress);
        }),
      );
    } finally {
      busy = false;
      bar.hidden = button("stop").disabled = true;
      tell("");
    }
  });
  running = result.catch(() => undefined);
  return result;
}

button("stop").onclick = () => void engine.stop();
