import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

export const root = path.resolve(import.meta.dirname, "../..");
export const example = (name: string) => path.join(root, "examples", name);

/** Every test starts on the loaded page, and fails if that throws or asks another host for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const trouble: string[] = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => {
      if (request.method() !== "GET" || !request.url().startsWith(String(baseURL)))
        trouble.push(request.url());
    });
    await page.goto("./");
    await expect(page.locator("#run")).toBeVisible();
    await use(page);
    expect(trouble).toEqual([]);
  },
});

export function program(name: string, profile: "debug" | "release"): string {
  return path.join(process.env.CARGO_TARGET_DIR ?? path.join(root, "target"), profile, name);
}

/** What a command prints, from the dev build. */
export function command(name: "gpssc" | "gpssvm", ...flags: string[]): string {
  const { stdout, error } = spawnSync(program(name, "debug"), flags, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (error) throw error;
  return stdout;
}

/** Writes a file in the test's own folder. */
export function scratch(name: string, content: string | Buffer): string {
  const file = test.info().outputPath(name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export async function open(page: Page, model: string, ...beside: string[]): Promise<void> {
  await page.locator("#file").setInputFiles([model, ...beside]);
  await expect(page.locator("#name")).toHaveValue(path.basename(model));
}

export async function write(page: Page, cards: string): Promise<void> {
  await page.getByRole("textbox", { name: "Model", exact: true }).press("ControlOrMeta+a");
  await page.keyboard.insertText(cards);
}

export async function run(page: Page): Promise<string | null> {
  await page.locator("#run").click();
  await page.locator("#report:not(.stale):not(:empty)").waitFor();
  return page.locator("#report").textContent();
}

export async function save(page: Page, item: string): Promise<Buffer> {
  await page.locator("#save summary").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(`#save-${item}`).click(),
  ]);
  return readFileSync(await download.path());
}

export const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
