import { defineConfig } from "@playwright/test";

const port = 4173;

export default defineConfig({
  testDir: "tests",
  projects: [{ name: "page" }, { name: "speed", testMatch: "*.bench.ts" }],
  forbidOnly: true,
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: `http://localhost:${String(port)}/`,
    locale: "en-GB",
    // With no CHROMIUM, Playwright takes its own.
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: `vite preview --port ${String(port)} --strictPort`, port },
});
