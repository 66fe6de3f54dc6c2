import { cpSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { command, open, root, run, test } from "./helpers";

const suite = path.join(root, "tests/conformance");
const folders = readdirSync(suite, { withFileTypes: true }).filter((entry) => entry.isDirectory());

for (const { name } of folders) {
  test(`the reports of ${name} are those of the command line`, async ({ page }) => {
    test.setTimeout(600_000);
    // A copy, since some models write beside themselves.
    const folder = test.info().outputPath(name);
    cpSync(path.join(suite, name), folder, { recursive: true });
    const files = readdirSync(folder).map((file) => path.join(folder, file));
    const models = files.filter((file) => file.endsWith(".gps"));
    expect(models).not.toEqual([]);

    for (const model of models) {
      await open(page, model, ...files.filter((file) => file.endsWith(".txt")));
      await page.getByLabel("Dialect").selectOption("world");
      const expected = command("gpssvm", model, "--dialect", "world");
      if (expected === "") {
        await page.locator("#run").click();
        await expect(page.locator(".problems .error").first(), model).toBeVisible();
      } else {
        expect.soft(await run(page), model).toBe(expected);
      }
    }
  });
}
