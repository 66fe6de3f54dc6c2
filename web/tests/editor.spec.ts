import { expect } from "@playwright/test";
import { run, test, write } from "./helpers";

test("colours the model and explains its words", async ({ page }) => {
  await write(page, "; 😀 черга\n GENERATE 5\n QUEUE Line\n TERMINATE Q$Line");
  await expect(page.locator(".token-verb")).toHaveText(["GENERATE", "QUEUE", "TERMINATE"]);
  await page.locator(".token-verb").first().hover();
  await expect(page.locator(".cm-tooltip .help")).toContainText("Creates transactions");
  await page.locator(".token-sna").first().hover();
  await expect(page.locator(".cm-tooltip .help")).toContainText("The queue's length now");
});

test("completes a verb", async ({ page }) => {
  await write(page, " ");
  await page.keyboard.type("tabul");
  await page.getByRole("option", { name: "TABULATE" }).click();
  await expect(page.locator(".cm-content")).toHaveText(" TABULATE");
});

test("shows a mistake while it is typed, and goes to it", async ({ page }) => {
  await write(page, " GENERATE 5\n ADVANSE 3\n TERMINATE 1\n START 1");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("ADVANSE");
  await expect(page.locator("#problems")).toContainText("ADVANCE");
  await page.getByRole("button", { name: "barber.gps:2" }).click();
  await page.keyboard.type("ADVANCE");
  await expect(page.locator("#problems .error")).toHaveCount(0);
});

test("keeps the work over a reload, and when an example replaces it", async ({ page }) => {
  await write(page, "; my own");
  await page.reload();
  await expect(page.locator(".cm-content")).toHaveText("; my own");
  await page.locator("#examples").selectOption("timer.gps");
  await expect(page.locator(".cm-content")).toContainText("GENERATE");
  await page.locator("#examples").selectOption({ index: 2 });
  await expect(page.locator(".cm-content")).toHaveText("; my own");
});

test("speaks Ukrainian and Russian, and the report stays as it is", async ({ page }) => {
  const english = await run(page);
  for (const [language, word] of Object.entries({ uk: "Запустити", ru: "Запустить" })) {
    await page.locator("#language").selectOption(language);
    await expect(page.locator("#run")).toHaveText(word);
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    expect(await page.content()).not.toContain("{page-");
    expect(await run(page)).toBe(english);
  }
});

test("works from the keyboard", async ({ page }) => {
  await page.locator(".cm-content").press("Control+Enter");
  await expect(page.locator("#report")).toContainText("Simulation Report");
  await page.getByRole("tab", { name: "Model" }).press("ArrowLeft");
  await expect(page.locator("#step")).toBeEnabled();
  await page.keyboard.press("b");
  await expect(page.locator("#latest")).toContainText("Transaction 1 arrives");
});

test("turns dark, and fits a phone", async ({ page }) => {
  await page.locator("#theme").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(23, 27, 33)");
  await page.setViewportSize({ width: 360, height: 700 });
  await run(page);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
