import { expect } from "@playwright/test";
import { command, example, open, run, tab, test, write } from "./helpers";

test("Stop keeps the report so far", async ({ page }) => {
  await write(page, " GENERATE 5\n TERMINATE 1\n START 900000000000");
  await page.locator("#run").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.locator("#stop").click();
  await expect(page.locator("#report")).toContainText(/\(partial\).*GENERATE +[1-9]\d{3}/s);
  await expect(page.getByRole("status")).toContainText("partial");
});

test("an error stop points at its card", async ({ page }) => {
  await write(page, " GENERATE 5\n ADVANCE (1/X1)\n TERMINATE 1\n START 1");
  expect(await run(page)).toContain("(partial)");
  await expect(page.locator("#run-problems .error")).toContainText("barber.gps:2");
});

test("a model with no START asks for the count", async ({ page }) => {
  await write(page, " GENERATE 11\n TERMINATE 1");
  await page.locator("#run").click();
  await expect(page.getByLabel("START")).toBeFocused();
  await page.keyboard.type("200");
  expect(await run(page)).toContain("2200");
});

test("draws the diagram with its counts, and the charts", async ({ page }) => {
  await write(
    page,
    "Waits QTABLE Line,0,1,5\n GENERATE 5\n QUEUE Line\n ADVANCE 2\n DEPART Line\n TERMINATE 1\n START 7",
  );
  await run(page);
  await tab(page, "Diagram");
  await expect(page.locator("#diagram .entries")).toHaveText(["7", "7", "7", "7", "7"]);
  await tab(page, "Charts");
  await expect(page.locator("#charts .area title")).toHaveText(["1 … 2: 7", "Q$LINE"]);
});

test("a sweep gives the command line's table, and its curve", async ({ page }) => {
  const model = example("call-centre.gps");
  await open(page, model);
  await tab(page, "Experiment");
  await page.getByLabel("Replications").fill("4");
  await page.locator("[name=swept-1]").selectOption("Staff");
  await page.locator("[name=values-1]").fill("3..5");
  await page.getByLabel("Measures").fill("V$Refused");
  await page.locator("#conduct").click();
  await expect(page.locator("#curves circle")).toHaveCount(3);
  const flags = ["--replications", "4", "--sweep", "Staff=3..5", "--measure", "V$Refused"];
  expect(await page.locator("#estimates").textContent()).toBe(command("gpssvm", model, ...flags));

  await page.locator("[name=values-1]").fill("many");
  await page.locator("#conduct").click();
  await expect(page.locator("#experiment-problems .error")).toContainText("many");
});
