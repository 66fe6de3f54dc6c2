/** The diagram of a watched simulation, with a token for each transaction. */

import { byId, picture } from "../dom";
import type { Scene } from "../protocol";

const SVG = "http://www.w3.org/2000/svg";
/** Where a block's first token lies from its centre, and the step to the next. */
const TOKEN = { x: 72, y: 29, step: -25 };

function shape(tag: string, attributes: Record<string, string>, text = ""): SVGElement {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

export class Stage {
  private readonly svg: Element;
  private readonly blocks: SVGGElement[];
  /** Kept from scene to scene, so that each glides to its new block. */
  private readonly tokens = new Map<number, SVGElement>();

  constructor(diagram: string) {
    this.svg = picture(diagram);
    byId("stage").replaceChildren(this.svg);
    this.blocks = Array.from(this.svg.querySelectorAll<SVGGElement>(".block"));
  }

  markStop(number: number | null): void {
    for (const [index, block] of this.blocks.entries()) block.classList.toggle("stop", index + 1 === number);
  }

  show({ blocks, lastMove, chosen }: Scene): void {
    const gone = new Set(this.tokens.keys());
    for (const [index, { entries, held, first }] of blocks.entries()) {
      const block = this.blocks[index];
      if (!block) continue;
      const tried = lastMove?.block === index + 1;
      block.classList.toggle("entered", tried && lastMove.entered);
      block.classList.toggle("refused", tried && !lastMove.entered);
      block.querySelector(".entries")?.replaceChildren(String(entries));
      block.querySelector(".held")?.setAttribute("display", held > first.length ? "inline" : "none");
      block.querySelector(".held text")?.replaceChildren(`+${String(held - first.length)}`);
      for (const [place, number] of first.entries()) {
        const { e: x, f: y } = block.transform.baseVal.getItem(0).matrix;
        const token = this.token(number);
        token.style.translate = `${String(x + TOKEN.x + place * TOKEN.step)}px ${String(y + TOKEN.y)}px`;
        token.classList.toggle("chosen", number === chosen?.number);
        gone.delete(number);
      }
    }
    for (const number of gone) {
      this.tokens.get(number)?.remove();
      this.tokens.delete(number);
    }
  }

  /** Scrolls the stage, and not the page, until the block is in view. */
  follow(number: number): void {
    const stage = byId("stage").getBoundingClientRect();
    const block = this.blocks[number - 1]?.getBoundingClientRect() ?? stage;
    const inView = block.top >= stage.top && block.bottom + 20 <= stage.bottom;
    if (!inView) byId("stage").scrollTop += block.top - stage.top - stage.height / 3;
  }

  private token(number: number): SVGElement {
    const known = this.tokens.get(number);
    if (known) return known;
    const digits = String(number);
    const token = shape("g", { class: "token", "data-transaction": digits });
    const label = digits.length > 3 ? `…${digits.slice(-2)}` : digits;
    token.append(
      shape("circle", { r: "11.5" }),
      shape("text", { y: "3.5" }, label),
      shape("title", {}, digits),
    );
    this.tokens.set(number, this.svg.appendChild(token));
    return token;
  }
}
