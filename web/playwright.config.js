import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.js";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/serve.js",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, since these tests say nothing about speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions, reducedMotion: "reduce", viewport: { width: 1100, height: 900 } },
});
