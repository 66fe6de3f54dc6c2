import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { command, example, open, root, run, save, scratch, tab, test, write } from "./helpers";

test("saves what the commands write", async ({ page }) => {
  const model = example("breakdowns.gps");
  const compiled = scratch("breakdowns.gbc", "");
  command("gpssc", model, "-o", compiled);
  await open(page, model);
  expect(await save(page, "compiled")).toEqual(readFileSync(compiled));
  expect(String(await save(page, "source"))).toBe(command("gpssc", model, "--emit", "text"));
  expect(String(await save(page, "report"))).toBe(command("gpssvm", model, "--format", "html"));
});

test("a compiled lab shows its parameters as a form", async ({ page }) => {
  const lab = scratch("lab.gbc", "");
  command("gpssc", example("call-centre.gps"), "-o", lab);
  await open(page, lab);
  await expect(page.locator("#editor")).toBeHidden();
  await page.getByLabel("Staff").fill("7");
  expect(await run(page)).toBe(command("gpssvm", lab, "--set", "Staff=7"));
});

test("a damaged compiled file is refused", async ({ page }) => {
  const bytes = await save(page, "compiled");
  await open(page, scratch("cut.gbc", bytes.subarray(0, -3)));
  await expect(page.locator("#problems .error")).toContainText("damaged");
});

test("a dropped file opens, in its own encoding", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const windows1251 = Array.from("очередь клиентов в парикмахерской", (letter) =>
      letter === " " ? 32 : letter.charCodeAt(0) - 0x350,
    );
    const transfer = new DataTransfer();
    transfer.items.add(new File(["; ", new Uint8Array(windows1251), "\r\n GENERATE 5"], "dropped.gps"));
    return transfer;
  });
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await expect(page.locator(".cm-content")).toContainText("; очередь клиентов");
});

test("a link carries the model and its settings", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await write(page, " GENERATE 11 ; зміна\n TERMINATE 1");
  await page.getByLabel("START").fill("200");
  await page.locator("#save summary").click();
  await page.locator("#save-link").click();
  await expect(page.getByRole("status")).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const other = await browser.newPage();
  await other.goto(link);
  expect(await run(other)).toContain("2200");
  await other.goto(link.slice(0, -12));
  await expect(other.getByRole("status")).toContainText("damaged");
  await other.close();
});

test("a model's text stays text", async ({ page }) => {
  const markup = "</text></pre><img src=x>&amp;";
  await open(page, scratch("<i>.gps", ` GENERATE 1\n SAVEVALUE 1,"${markup}"\n TERMINATE 1\n START 1`));
  expect(await run(page)).toContain(markup);
  expect(String(await save(page, "report"))).not.toMatch(/<img|<i>/);
  await tab(page, "Diagram");
  await expect(page.locator("#diagram title").nth(1)).toContainText(markup);
  await expect(page.locator("img, i")).toHaveCount(0);
});

test("the whole download is under 1.5 MB compressed", () => {
  const entries = readdirSync(path.join(root, "web/dist"), { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  expect(size).toBeGreaterThan(0);
  expect(size).toBeLessThan(1_500_000);
});
