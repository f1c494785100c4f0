import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser";

export default defineConfig({
  testDir: "tests",
  timeout: 300_000,
  expect: { timeout: 90_000 },
  workers: 1,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 800 }, actionTimeout: 90_000 },
});
