// Every test fails if the page raises an error, or asks for anything but itself.
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import type { Setup } from "../src/engine/types";
import { EXAMPLE, resultsOfPageAndCommand, ROOT } from "./browser";

export { expect };

export const THREE =
  "species,moves\nJynx,Lovely Kiss/Ice Beam\nGyarados,Waterfall/Bounce\nMachamp,Cross Chop/Stone Edge";
export const quickly: Partial<Setup> = {
  play: "quick",
  battles: "500",
  roster: { ...EXAMPLE.roster, source: "paste", paste: THREE },
};

export const test = base.extend({
  context: async ({ context }, run) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await run(context);
    expect(faults).toEqual([]);
  },
});

export async function paste(page: Page, sets: string): Promise<void> {
  await page.getByLabel("Who fights").selectOption("paste");
  await page.getByLabel("Your sets").fill(sets);
}

export async function find(page: Page, label: string, words: string, choice: string | RegExp): Promise<void> {
  await page.getByLabel(label).fill(words);
  await page.getByRole("list", { name: "Found" }).getByRole("button", { name: choice }).first().click();
}

export async function finish(page: Page, action: string): Promise<void> {
  await page.getByRole("button", { name: action }).click();
  await expect(page.getByRole("button", { name: "See the answer" })).toBeVisible({ timeout: 240_000 });
}

export async function matchesCommand(page: Page): Promise<Record<string, string>> {
  const { own, command } = await resultsOfPageAndCommand(page, process.env.ASBSIM ?? join(ROOT, "target/debug/asbsim"));
  expect(Object.keys(own)).toContain("report.html");
  expect(own).toEqual(command);
  return own;
}
