// Each kind of job is set up through the form, and must give the bytes that the command gives from its download.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { downloaded, EXAMPLE, linkOf, PAGE, ROOT } from "./browser";
import { expect, finish, find, matchesCommand, paste, quickly, test, THREE } from "./fixtures";

test("the example is one press from a provisional answer, which survives a stop and a reload", async ({ page }) => {
  await page.goto(PAGE);
  await expect(page.getByText(/66 matchups: about/)).toBeVisible();
  await page.getByRole("button", { name: "Measure the proposals" }).click();
  await expect(page.getByText(/matchups still have the numbers of a first look/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Forum post" })).toHaveCount(0);
  await page.getByRole("button", { name: "Stop" }).click();
  const notice = await page.getByText(/of 66 matchups still have/).innerText({ timeout: 0 });
  await page.waitForTimeout(1000);
  await page.reload();
  await expect(page.getByRole("button", { name: "Go on" })).toBeVisible();
  const waiting = (text: string) => Number(/(\d+) of 66/.exec(text)?.[1]);
  expect(waiting(await page.getByText(/of 66 matchups still have/).innerText())).toBeLessThanOrEqual(waiting(notice));
});

test("a vote under strong play leads to a battle, a post, a picture and the command's bytes", async ({ page }) => {
  await page.goto(linkOf({ battles: "2000" }));
  await page.getByLabel("Rules", { exact: true }).selectOption("tcod");
  await paste(page, THREE);
  await page.getByRole("button", { name: "Remove this change" }).click();
  await find(page, "What would it change or ban?", "sleep decay", /Change it now 5/);
  await expect(page.getByText(/Now 5 .*from the league's text\. It may be .*0 to 100/)).toBeVisible();
  await page.getByLabel("New value").fill("200");
  await expect(page.getByLabel("New value")).toHaveAccessibleDescription(/from 0 to 100/);
  await page.getByLabel("New value").fill("40");
  await find(page, "Change or ban something more", "stone edge", "Ban it");
  await finish(page, "Measure the proposals");

  const explorer = page.getByRole("region", { name: "Look closer" });
  await explorer.getByRole("button", { name: "Jynx" }).click();
  await explorer.getByRole("button", { name: "Jynx vs Machamp" }).click();
  await expect(page.getByRole("dialog").getByRole("columnheader")).toHaveText(["Under NO", "Under YES"]);
  await expect(page.getByRole("cell", { name: "Here the two battles part." })).toBeVisible();
  await page.keyboard.press("Escape");

  const files = await matchesCommand(page);
  await page.getByRole("button", { name: "Forum post" }).click();
  await expect(page.getByLabel("The post")).toHaveValue(files["forum.bbcode"] ?? "");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  const png = readFileSync(await downloaded(page, "Save as PNG"));
  expect([png.toString("latin1", 1, 4), png.length > 10_000]).toEqual(["PNG", true]);
  const part = (file: string, name: string) => execFileSync("unzip", ["-p", file, name], { encoding: "utf8" });
  const workbook = await downloaded(page, "Tables for Excel");
  expect(part(workbook, "xl/workbook.xml")).toContain('name="vote_summary"');
  expect(part(workbook, "xl/sharedStrings.xml")).toContain("<t>Jynx</t>");
});

test("a duel that is stopped and goes on gives the command's bytes", async ({ page }) => {
  await page.goto(linkOf({ task: "duel", play: "quick", battles: "3000000" }));
  const first = page.getByRole("group", { name: "First Pokémon" });
  await first.getByLabel("Add a move", { exact: true }).fill("focus blast");
  await page.keyboard.press("Enter");
  await expect(first.getByRole("button", { name: "Remove Focus Blast" })).toBeVisible();
  await page.getByRole("button", { name: "Play the duel" }).and(page.locator("[aria-disabled=false]")).click();
  await expect(page.getByText(/[1-9]\d*% played/)).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await finish(page, "Go on");
  expect((await matchesCommand(page))["win_rates.csv"]).toContain("3000000");
});

test("a sweep of a picked pair gives the command's bytes", async ({ page }) => {
  await page.goto(linkOf({ task: "sweep", play: "quick", battles: "2000" }));
  await page.getByLabel("Who fights").selectOption("picked");
  for (const species of ["gyarados", "snorlax"]) {
    await page.getByLabel("Add a Pokémon", { exact: true }).fill(species);
    await page.keyboard.press("Enter");
  }
  await finish(page, "Sweep the values");
  expect((await matchesCommand(page))["sweep.csv"]).toContain("120");
});

test("a ranking of part of the dex gives the command's bytes", async ({ page }) => {
  await page.goto(linkOf({ task: "rank", play: "quick", battles: "50", opponents: "4" }));
  await page.getByLabel("Who fights").selectOption("dex");
  await page.getByLabel("With legendaries").uncheck();
  await page.getByText("Only some types").click();
  await page.getByLabel("ghost").check();
  await finish(page, "Rank them");
  expect((await matchesCommand(page))["ranking.csv"]).toContain("Gengar");
  await page.locator("details:has(.searchable) > summary").first().click();
  await page.getByLabel("Search this table").first().fill("gengar");
  await expect(page.locator(".searchable").first().locator("tbody tr:visible", { hasNotText: "Gengar" })).toHaveCount(
    0,
  );
});

test("a tuning gives the command's bytes, and a vote on what it found", async ({ page }) => {
  await page.goto(linkOf({ task: "tune", play: "quick", battles: "200" }));
  await finish(page, "Find the values");
  await matchesCommand(page);
  await page
    .getByRole("button", { name: /^Add to the vote/ })
    .first()
    .click();
  await expect(page.getByRole("group", { name: "Gyarados: health" }).last().getByLabel("New value")).toHaveValue(
    /^\d+$/,
  );
});

test("a league's own spreadsheets are imported, and played as the command plays them", async ({ page }) => {
  await page.goto(linkOf({ ...quickly, roster: EXAMPLE.roster }));
  const sheets = ["moves.csv", "pokemon.csv"].map((name) => join(ROOT, "docs/examples/our-sheets", name));
  await page.getByLabel("Or add your league's rule file or workbook").setInputFiles(sheets);
  await expect(page.getByRole("dialog")).toContainText(/pokemon +species +4/);
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Rules", { exact: true })).toHaveValue("moves-rules.toml");
  await finish(page, "Measure the proposals");
  await matchesCommand(page);
});

test("the calculator follows its fields", async ({ page }) => {
  await page.goto(PAGE);
  await page.getByRole("button", { name: "Calculator" }).click();
  const damage = page.getByRole("heading", { name: /^Damage/ });
  const plain = await damage.innerText();
  await page.getByLabel("Attack stage").selectOption("2");
  await expect(damage).toHaveText(`Damage: ${Number(plain.split(" ")[1]) + 3}`);
  await page.getByLabel("Move", { exact: true }).fill("Cross Chip");
  await expect(page.getByRole("region", { name: "Calculation" })).toContainText("Did you mean “Cross Chop”?");
});
