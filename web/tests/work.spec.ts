// Work must survive links, files, reloads and the loss of a worker, and what comes from outside must stay text.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { downloaded, EXAMPLE, linkOf, PAGE, PAGE_FILE, ROOT } from "./browser";
import { expect, finish, matchesCommand, quickly, test, THREE } from "./fixtures";

const answerOf = (page: Page) => page.locator(".answer.main");

/** Serves the page as a static host would, on this machine alone. */
async function served(visit: (address: string) => Promise<void>): Promise<void> {
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(readFileSync(PAGE_FILE)),
  );
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  await visit(`http://127.0.0.1:${(server.address() as AddressInfo).port}/league/`).finally(() => server.close());
}

test("a link gives another member the same numbers, starts nothing, and keeps their own work", async ({ page }) => {
  await page.goto(linkOf({ ...quickly, seed: "7" }));
  await finish(page, "Measure the proposals");
  const answer = await answerOf(page).innerText();
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByLabel("Link").inputValue();
  await served(async (address) => {
    await page.goto(address);
    await page.getByRole("textbox", { name: "Proposal 1" }).fill("My own");
    await page.goto(linkOf({ seed: "9" }).replace(PAGE, address));
    await expect(page.getByText("seed 9")).toBeVisible();
    await page.goto(address + link.slice(link.indexOf("#")));
    await expect(page.getByLabel("Your sets")).toHaveValue(THREE);
    await expect(page.getByText("and the answer comes here")).toBeVisible();
    await finish(page, "Measure the proposals");
    await expect(answerOf(page)).toHaveText(answer);
    await page.getByRole("button", { name: "Open", exact: true }).click();
    await page.getByRole("button", { name: "My own" }).click();
    await expect(page.getByRole("textbox", { name: "Proposal 1" })).toHaveValue("My own");
  });
});

test("a set-up that is too large for a link goes as a file", async ({ page }) => {
  await page.goto(PAGE);
  const noise = Array.from({ length: 3000 }, (_, line) => `# ${Math.sin(line)}`).join("\n");
  const file = { name: "ours.toml", mimeType: "text/plain", buffer: Buffer.from(`extends = "tcod"\n${noise}`) };
  await page.getByLabel("Or add your league's rule file or workbook").setInputFiles(file);
  await expect(page.getByLabel("Rules", { exact: true })).toHaveValue("ours.toml");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText("too large for a link")).toBeVisible();
  const saved = await downloaded(page, "Save as a file");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Remove ours.toml" }).click();
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await page.getByLabel("Open a saved set-up").setInputFiles(saved);
  await expect(page.getByRole("button", { name: "Remove ours.toml" })).toBeVisible();
});

test("a set-up with a mistake, and a finished answer, both survive a reload", async ({ page }) => {
  await page.goto(linkOf(quickly));
  await finish(page, "Measure the proposals");
  const answer = await answerOf(page).innerText();
  await page.getByLabel("New value").fill("ninety");
  await expect(page.getByText("1 thing to mend first.")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("New value")).toHaveValue("ninety");
  await expect(answerOf(page)).toHaveText(answer);
  await expect(page.getByText("as it was before your last changes")).toBeVisible();
});

test("work that format 1 stored still opens", async ({ page }) => {
  const text = readFileSync(join(ROOT, "tests/fixtures/page-1/job.json"), "utf8");
  const { setup, pieces, release, answer } = JSON.parse(text) as Record<string, unknown>;
  const records = {
    "setup current": setup,
    "job vote": { format: 1, id: "job vote a", seconds: 1, release },
    "job vote a setup": setup,
    "job vote a pieces b": pieces,
  };
  await page.goto(PAGE);
  await expect(page.getByText("66 matchups")).toBeVisible();
  await page.evaluate(async (all) => {
    const opening = indexedDB.open("asbsim");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("work", "readwrite");
    for (const [key, value] of Object.entries(all)) writing.objectStore("work").put(value, key);
    await new Promise((resolve) => (writing.oncomplete = resolve));
    sessionStorage.clear();
  }, records);
  await page.reload();
  await expect(answerOf(page)).toHaveText(String(answer));
});

test("the slate can be edited as text, and the form follows while it can", async ({ page }) => {
  await page.goto(linkOf(quickly));
  await page.getByText("See or edit it as text").click();
  const slate = page.getByLabel("The slate");
  await expect(slate).toHaveValue(/pasted\.txt/);
  const text = await slate.inputValue();
  await slate.fill(text.replace("= 90", "= 75"));
  await page.getByRole("button", { name: "Back to the form" }).click();
  await expect(page.getByLabel("New value")).toHaveValue("75");
  await page.getByText("See or edit it as text").click();
  await slate.fill(`${text}no.species.Gyarados.health = 120\n`);
  await page.getByRole("button", { name: "Calculator" }).click();
  await page.getByLabel("Rules", { exact: true }).selectOption("tcod");
  await page.getByRole("button", { name: "Vote", exact: true }).click();
  await expect(page.getByText("This text is what is played.")).toBeVisible();
  await finish(page, "Measure the proposals");
  await expect(page.getByText("Gyarados: health 120 → 90")).toBeVisible();
});

test("new titles need no battles, and the answer before the last is kept", async ({ page }) => {
  await page.goto(linkOf(quickly));
  await finish(page, "Measure the proposals");
  await page.getByRole("textbox", { name: "Proposal 1" }).fill("Frailer");
  await finish(page, "Use the new titles");
  const first = await answerOf(page).innerText();
  await page.getByLabel("New value").fill("50");
  await finish(page, "Measure the proposals");
  await expect(answerOf(page)).not.toHaveText(first);
  await page.getByRole("button", { name: "Show the other of your last two answers" }).click();
  await expect(answerOf(page)).toHaveText(first);
  await expect(page.getByRole("heading", { name: "Frailer" }).first()).toBeVisible();
});

test("two windows keep their own work", async ({ page, context }) => {
  const other = await context.newPage();
  for (const [window, value] of [
    [page, "77"],
    [other, "88"],
  ] as const) {
    await window.goto(PAGE);
    await window.getByLabel("New value").fill(value);
    await expect(window.getByText(/66 matchups/)).toBeVisible();
  }
  await page.reload();
  await expect(page.getByLabel("New value")).toHaveValue("77");
});

test("hostile names stay text, and a link cannot ask for an endless job", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  const sets = `species,name,moves\nJynx,${name},Ice Beam\nGyarados,</svg><b>x,Waterfall`;
  const proposals = EXAMPLE.proposals.map((it) => ({ ...it, title: `</script>${name}` }));
  await page.goto(
    linkOf({ ...quickly, title: name, proposals, roster: { ...EXAMPLE.roster, source: "paste", paste: sets } }),
  );
  await finish(page, "Measure the proposals");
  await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
  await expect(page.locator("img, .report b:text-is('x')")).toHaveCount(0);
  await page.goto(linkOf({ battles: "1000000000000" }));
  await expect(page.getByText("too long for the page")).toBeVisible();
  await page.goto(linkOf({}).slice(0, -9));
  await expect(page.getByText("damaged or cut short")).toBeVisible();
});

test("workers that die lose no input and no battles", async ({ page }) => {
  await served(async (address) => {
    await page.goto(linkOf({ task: "duel", play: "quick", battles: "3000000" }).replace(PAGE, address));
    await page.getByRole("button", { name: "Play the duel" }).click();
    await expect(page.getByText(/[1-9]\d*% played/)).toBeVisible();
    const [desk, keeper, ...players] = page.workers();
    // A lack of memory shows as an error from the engine. A browser can also end a worker without any word.
    for (const player of players)
      await player.evaluate(
        "TextEncoder.prototype.encodeInto = TextDecoder.prototype.decode = () => { throw new RangeError('out of memory') }",
      );
    await expect(page.getByText(/lack of memory.*battles so far are kept/)).toBeVisible();
    for (const worker of [desk, keeper]) await worker?.evaluate("setTimeout(() => close())");
    await page.getByRole("button", { name: "Go on" }).click();
    await expect(page.getByText(/% played/)).toBeVisible();
    await page.workers()[0]?.evaluate("setTimeout(() => close())");
    await expect(page.getByText(/it was closed/)).toBeVisible();
    await finish(page, "Go on");
    await matchesCommand(page);
    await page.getByRole("group", { name: "First Pokémon" }).getByLabel("Species").fill("Jinx");
    await expect(page.getByText("Did you mean “Jynx”?")).toBeVisible();
  });
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`every task is accessible and fits ${width} pixels in ${colorScheme} mode`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 740 });
    await page.goto(linkOf(quickly));
    await page.getByRole("button", { name: "Measure the proposals", disabled: false }).focus();
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: "See the answer" })).toBeFocused();
    for (const task of ["Vote", "Duel", "Sweep", "Rank", "Tune", "Calculator"]) {
      await page.getByRole("navigation").getByRole("button", { name: task }).click();
      await expect(page.getByText("Checking…")).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${task}: ${id}: ${nodes[0]?.html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  });
}
