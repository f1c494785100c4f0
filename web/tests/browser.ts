// The tests and the benchmark drive the system's own Chromium, on the built page opened from disk.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type { Setup } from "../src/engine/types";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE_FILE = join(ROOT, "web/dist/index.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;
export const EXAMPLE = JSON.parse(readFileSync(join(ROOT, "src/page/example.json"), "utf8")) as Setup;

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};

export function linkOf(changes: Partial<Setup>): string {
  return `${PAGE}#setup=${deflateSync(JSON.stringify({ ...EXAMPLE, ...changes })).toString("base64url")}`;
}

export async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).first().click(),
  ]);
  const path = join(mkdtempSync(join(tmpdir(), "asbsim-")), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

type Files = Record<string, string>;

/** Unpacks the download, runs the command that it gives, and returns both sets of results by their file names. */
export async function resultsOfPageAndCommand(
  page: Page,
  binary: string,
): Promise<{ own: Files; command: Files; seconds: number }> {
  const zip = await downloaded(page, "Download the results");
  const cwd = join(zip, "..");
  execFileSync("unzip", ["-q", zip], { cwd });
  const command = readFileSync(join(cwd, "page-results/how-to-repeat.txt"), "utf8").trim().split("\n").at(-1) ?? "";
  const started = performance.now();
  execFileSync("sh", ["-c", `${command.replace("asbsim", '"$0"')} --quiet --out command-results`, binary], {
    cwd,
    stdio: "pipe",
  });
  const seconds = (performance.now() - started) / 1000;
  const read = (folder: string) => {
    const names = readdirSync(join(cwd, folder)).filter((name) => /\.(csv|svg|html|md|bbcode|toml)$/.test(name));
    return Object.fromEntries(names.map((name) => [name, readFileSync(join(cwd, folder, name), "utf8")]));
  };
  return { own: read("page-results"), command: read("command-results"), seconds };
}
