/** The wasm on the page's own thread, for what must be answered at once: wording and colouring. */

import init, { Words } from "../pkg/gpss_web";
import address from "../pkg/gpss_web_bg.wasm?url";
import { recall } from "./memory";

/** Compiled from bytes, so that it does not matter which media type the host gives it. */
export const module = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
await init({ module_or_path: module });

export const words = new Words(recall("language") ?? navigator.language);

/** The entry `page-KEY` of page.ftl. */
export function say(key: string, values: Record<string, string | number> = {}): string {
  return words.say(`page-${key}`, JSON.stringify(values));
}

export function translatePage(): void {
  document.documentElement.lang = words.language();
  for (const element of document.querySelectorAll<HTMLElement>("[data-say], [data-label], [data-hint]")) {
    const { say: text, label, hint } = element.dataset;
    if (text) element.textContent = say(text);
    if (label) element.ariaLabel = say(label);
    if (hint) element.dataset.hint = say(hint);
  }
}
