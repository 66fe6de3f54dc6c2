import { expect } from "@playwright/test";
import { tab, test, write } from "./helpers";

// Transaction n arrives at 10n. The first holds the crane from 10 to 35, and the second until 60.
test.beforeEach(async ({ page }) => {
  await write(page, " GENERATE 10\n SEIZE Crane\n ADVANCE 25\n RELEASE Crane\n TERMINATE 1\n START 2");
  await tab(page, "Watch");
  await expect(page.locator("#step")).toBeEnabled();
});

test("steps by block and by event, and back", async ({ page }) => {
  await expect(page.locator("#future-events .token")).toHaveText(["1"]);
  await page.locator("#step").click();
  await expect(page.locator("#clock")).toHaveText("10");
  await expect(page.locator("#current-events .token")).toHaveText(["1"]);

  await page.locator("#event").click();
  await expect(page.locator("#future-events .token")).toHaveText(["2", "1"]);
  await expect(page.locator("#entities")).toContainText("held by 1");

  await page.locator("#event").click();
  await expect(page.locator("#latest")).toContainText(/refuses transaction 2.*delay chain of CRANE/);
  await expect(page.locator("#stage .refused")).toHaveAttribute("data-block", "2");
  await expect(page.locator("#stage .token text")).toHaveText(["1", "2"]);
  await expect(page.locator("#waiting .token")).toHaveText(["2"]);

  await page.locator("#back").click();
  await expect(page.locator("#current-events .token")).toHaveText(["2"]);
});

test("stops at a block and at a time", async ({ page }) => {
  await page.locator("#stage [data-block='4'] .outline").click({ position: { x: 8, y: 8 } });
  await page.locator("#go").click();
  await expect(page.locator("#clock")).toHaveText("35");

  await page.locator("#stop-block").selectOption("");
  await page.locator("#stop-time").fill("45");
  await page.locator("#go").click();
  await expect(page.locator("#clock")).toHaveText("50");
});

test("plays to the end, following the chosen transaction", async ({ page }) => {
  await page.locator("#step").click();
  await page.locator("#future-events [data-transaction='2']").click();
  await expect(page.locator("#chosen")).toContainText("future events chain until 20");
  await page.locator("#speed").fill("6");
  await page.locator("#play").click();
  await expect(page.locator("#latest")).toHaveText("The run has ended.");
  await expect(page.locator("#clock")).toHaveText("60");
  await page.locator("#restart").click();
  await expect(page.locator("#clock")).toHaveText("0");
});
