/** The controls of the watch view. */

import { button, byId, find, numberIn, offer } from "../dom";
import { engine, perform, problemsOf } from "../engine";
import type { Description, Goal, Scene, Settings } from "../protocol";
import { say } from "../words";
import { showPanels } from "./panels";
import { showProblems } from "./problems";
import { Stage } from "./stage";
import { shown } from "./tabs";

/** The most scenes drawn in a second. Faster play makes several moves for each. */
const FRAME_RATE = 16;

const stopBlock = find("#stop-block", HTMLSelectElement);
const stopTime = find("#stop-time", HTMLInputElement);
const speed = find("#speed", HTMLInputElement);

let stage: Stage | undefined;
let chosen: number | undefined;
/** Stands for the present spell of play. */
let playing: object | undefined;
/** Steps wait for one another, so that none is lost when they come quickly. */
let queue: Promise<unknown> = Promise.resolve();

function setPlaying(spell: object | undefined): void {
  playing = spell;
  button("play").textContent = say(spell ? "pause" : "play");
  byId("latest").ariaLive = spell ? "off" : "polite";
}

function enable(scene?: Scene): void {
  for (const id of ["step", "event", "play", "go"]) button(id).disabled = scene?.ended ?? true;
  button("back").disabled = !scene?.canGoBack;
}

/** Does something to the simulation, and shows the scene that results. */
function act(action: () => Promise<unknown>): Promise<Scene | undefined> {
  const done = queue.then(async () => {
    try {
      await action();
      const scene = await engine.scene(chosen);
      stage?.show(scene);
      showPanels(scene);
      enable(scene);
      byId("watch").classList.remove("idle");
      return scene;
    } catch (thrown) {
      closeWatch();
      showProblems("watch-problems", await problemsOf(thrown));
      return undefined;
    }
  });
  queue = done;
  return done;
}

async function move(by: Goal["by"]): Promise<Scene | undefined> {
  const goal = { by, stopBlock: numberIn(stopBlock), stopTime: numberIn(stopTime) };
  const scene = await act(() => perform((listener) => engine.move(goal, listener)));
  if (scene?.lastMove && (!playing || speed.valueAsNumber < 3)) stage?.follow(scene.lastMove.block);
  return scene;
}

async function play(): Promise<void> {
  const spell = playing ? undefined : {};
  setPlaying(spell);
  while (spell && playing === spell) {
    const movesASecond = 2 ** speed.valueAsNumber;
    const pause = new Promise((resolve) => setTimeout(resolve, 1000 / Math.min(movesASecond, FRAME_RATE)));
    const scene = await move({ blocks: Math.ceil(movesASecond / FRAME_RATE) });
    if (!scene || scene.ended || scene.halted || shown !== "watch") setPlaying(undefined);
    await pause;
  }
}

export function isWatching(): boolean {
  return stage !== undefined;
}

export function closeWatch(): void {
  setPlaying((stage = chosen = undefined));
  enable();
  byId("stage").replaceChildren();
  byId("watch").classList.add("idle");
}

export async function openWatch(model: Description, settings: Settings): Promise<void> {
  closeWatch();
  void engine.stop();
  const cards = model.cards.map(
    (card, index) => new Option(`${String(index + 1)}  ${card}`, String(index + 1)),
  );
  offer(stopBlock, cards);
  await act(async () => {
    stage = new Stage(await engine.watch(settings, byId("stage").clientWidth));
    stage.markStop(numberIn(stopBlock));
  });
}

function byHand(by: Goal["by"]): void {
  setPlaying(undefined);
  void move(by);
}

button("back").onclick = byHand.bind(null, "back");
button("step").onclick = byHand.bind(null, { blocks: 1 });
button("event").onclick = byHand.bind(null, "event");
button("play").onclick = () => void play();
byId("goal").onsubmit = (event) => {
  event.preventDefault();
  byHand("all");
};
stopBlock.onchange = () => stage?.markStop(numberIn(stopBlock));

// Pressing a token chooses its transaction, and pressing a block makes it the stop. A second press undoes either.
byId("watch").onclick = ({ target }) => {
  const { transaction, block } =
    (target as Element).closest<HTMLElement>("[data-transaction], [data-block]")?.dataset ?? {};
  if (transaction) {
    chosen = chosen === Number(transaction) ? undefined : Number(transaction);
    void act(() => Promise.resolve());
  } else if (block) {
    stopBlock.value = stopBlock.value === block ? "" : block;
    stage?.markStop(numberIn(stopBlock));
  }
};

// By the key's place, so that the shortcuts work in a Cyrillic layout too.
document.addEventListener("keydown", ({ code, target, ctrlKey, metaKey, altKey }) => {
  const typing = (target as Element).matches("input:not([type=range]), select");
  if (shown !== "watch" || typing || ctrlKey || metaKey || altKey || !code.startsWith("Key")) return;
  document.querySelector<HTMLElement>(`#watch [aria-keyshortcuts=${code.slice(-1)}]`)?.click();
});
