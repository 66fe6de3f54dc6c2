/** Prints the page's speed beside the command's. `npm run speed` runs it; it is no test of time. */

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, type Browser } from "@playwright/test";
import { open, program, root, run, test } from "./helpers";

const workloads = path.join(root, "benches/workloads");

/** CPU time counts for both, so that other work on the machine matters little. */
async function rendererSeconds(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

function native(model: string): { report: string; seconds: number } {
  const line = [
    "-c",
    'TIMEFORMAT="%U %S"; time "$@" 2>/dev/null',
    "-",
    program("gpssvm", "release"),
    model,
    "--seed",
    "1",
  ];
  const { stdout, stderr } = spawnSync("bash", line, { encoding: "utf8", maxBuffer: 1 << 28 });
  return { report: stdout, seconds: stderr.split(" ").reduce((sum, part) => sum + Number(part), 0) };
}

for (const name of readdirSync(workloads)) {
  test(name, async ({ page, browser }) => {
    test.setTimeout(600_000);
    const model = path.join(workloads, name);
    await open(page, model);
    await page.getByLabel("Seed").fill("1");
    const before = await rendererSeconds(browser);
    const shown = await run(page);
    const inPage = (await rendererSeconds(browser)) - before;
    const { report, seconds } = native(model);
    expect(shown?.slice(0, 10_000)).toBe(report.slice(0, 10_000));
    const share = (100 * seconds) / inPage;
    console.log(
      `${name}: gpssvm ${seconds.toFixed(2)} s, page ${inPage.toFixed(2)} s, ${share.toFixed(0)}% of its speed`,
    );
  });
}
