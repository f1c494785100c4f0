// This benchmark measures the built page against its targets. It needs `cargo build --release` too.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";
import { type Browser, chromium } from "@playwright/test";
import type { Setup } from "./src/engine/types";
import { EXAMPLE, launchOptions, linkOf, PAGE, PAGE_FILE, resultsOfPageAndCommand, ROOT } from "./tests/browser";

const BINARY = process.env.ASBSIM ?? join(ROOT, "target/release/asbsim");
const STARTS = 5;
const JOBS: Record<string, Partial<Setup>> = {
  "The bench duel, on the kernel": {
    task: "duel",
    battles: "",
    texts: { duel: `battles = 4_000_000\n${benchDuel()}` },
  },
  "A duel under strong play": { task: "duel", battles: "1000000" },
  "The example vote": {},
  "A vote on the forty under quick play": { play: "quick", roster: { ...EXAMPLE.roster, file: "forty.csv" } },
};

function benchDuel(): string {
  return readFileSync(join(ROOT, "benches/duel.toml"), "utf8").replace(/^battles.*$/m, "");
}

async function secondsToStart(browser: Browser): Promise<number> {
  const page = await browser.newPage();
  await page.goto(PAGE);
  await page.waitForFunction(() => document.querySelector(".run [aria-disabled=false]"));
  return page.evaluate(() => performance.now() / 1000).finally(() => page.close());
}

async function compare(browser: Browser, setup: Partial<Setup>): Promise<string> {
  const page = await browser.newPage();
  await page.goto(linkOf(setup));
  await page.getByText("came from a link").waitFor();
  await page.locator(".run [aria-disabled=false]").click();
  const started = performance.now();
  const secondsUntil = (selector: string) =>
    page
      .waitForFunction((it) => document.querySelector(it), selector, { timeout: 0, polling: 50 })
      .then(() => (performance.now() - started) / 1000);
  const [first, last] = [await secondsUntil(".answer.main"), await secondsUntil("[data-status=done]")];
  const { own, command, seconds } = await resultsOfPageAndCommand(page, BINARY).finally(() => page.close());
  const bytes = isDeepStrictEqual(own, command) ? "the same bytes" : "OTHER BYTES";
  return `first answer ${first.toFixed(1)} s, last ${last.toFixed(1)} s, command ${seconds.toFixed(1)} s: ${(seconds / last).toFixed(2)} of its speed (target 0.33), ${bytes}`;
}

const browser = await chromium.launch(launchOptions);
console.log(`Size: ${(gzipSync(readFileSync(PAGE_FILE)).length / 1e6).toFixed(2)} MB compressed (target under 3)`);
const starts: number[] = [];
while (starts.length < STARTS) starts.push(await secondsToStart(browser));
console.log(`Usable after ${starts.sort((a, b) => a - b)[STARTS >> 1]?.toFixed(2)} s (target 2)`);
for (const [name, setup] of Object.entries(JOBS)) console.log(`${name}: ${await compare(browser, setup)}`);
await browser.close();
