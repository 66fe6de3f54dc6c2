/** What the browser keeps between visits, and what a link carries. */

import { fromBase64, toBase64 } from "./bytes";
import type { Work } from "./protocol";

const MOST_EARLIER = 8;
const MOST_LINK_BYTES = 32 << 20;

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`gpss-${key}`);
  } catch {
    return null;
  }
}

/** False where storage is full or forbidden. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`gpss-${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function newWork(name: string, text: string): Work {
  return { name, text, compiled: null, files: {}, fields: {} };
}

function isWork(value: unknown): value is Work {
  const isText = (item: unknown) => typeof item === "string";
  const allText = (record: unknown) => record instanceof Object && Object.values(record).every(isText);
  const { name, text, compiled, files, fields } = (value ?? {}) as Record<string, unknown>;
  return allText([name, text, compiled === null ? "" : compiled]) && allText(files) && allText(fields);
}

/** The current work, then what it replaced, latest first. */
export function keptWorks(): Work[] {
  try {
    return (JSON.parse(recall("works") ?? "[]") as unknown[]).filter(isWork);
  } catch {
    return [];
  }
}

export function keepWorks(works: Work[]): boolean {
  return remember("works", JSON.stringify(works.slice(0, MOST_EARLIER + 1)));
}

/** The work goes after the `#`, which a browser never sends to the host. */
export async function linkTo(work: Work): Promise<string> {
  const packed = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const model = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return new URL(`#${new URLSearchParams({ model }).toString()}`, location.href).href;
}

/** Null where the address carries no model. Throws where it carries a damaged one. */
export async function linkedWork(): Promise<Work | null> {
  const model = new URLSearchParams(location.hash.slice(1)).get("model");
  if (model === null) return null;
  history.replaceState(null, "", location.pathname + location.search);
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MOST_LINK_BYTES) throw new RangeError("too large");
      out.enqueue(chunk);
    },
  });
  const unpacked = new Blob([fromBase64(model)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const work: unknown = await new Response(unpacked.pipeThrough(bounded)).json();
  if (!isWork(work)) throw new TypeError("not a model");
  [work.compiled ?? "", ...Object.values(work.files)].forEach(fromBase64);
  return work;
}
