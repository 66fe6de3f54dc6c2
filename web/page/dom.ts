/** Small helpers over the DOM. Strings always go in as text. */

export function find<T extends Element>(selector: string, kind: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const byId = (id: string) => find(`#${id}`, HTMLElement);
export const button = (id: string) => find(`#${id}`, HTMLButtonElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A picture drawn by the wasm, which escapes the model's text. */
export function picture(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/** Replaces the choices, and keeps the chosen one if it is still among them. */
export function offer(select: HTMLSelectElement, choices: HTMLOptionElement[], value = select.value): void {
  select.replaceChildren(new Option("—", ""));
  for (const choice of choices) select.add(choice);
  select.value = choices.some((choice) => choice.value === value) ? value : "";
}

export function numberIn(input: HTMLInputElement | HTMLSelectElement): number | null {
  return input.value === "" ? null : Number(input.value);
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
