// This script joins the engine, the scripts and the styles into one file that asks for nothing more.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

function bundled(entry: string, define: Record<string, string> = {}): string {
  const options = { bundle: true, minify: true, write: false, format: "iife", target: "es2022", define } as const;
  return buildSync({ entryPoints: [entry], ...options, logLevel: "error" }).outputFiles[0]?.text ?? "";
}

const script = bundled("src/main.tsx", { WORKER_SCRIPT: JSON.stringify(bundled("src/engine/worker.ts")) });
const parts: Record<string, string> = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundled("src/style.css"),
  engine: gzipSync(readFileSync("engine/asbsim_bg.wasm"), { level: 9 }).toString("base64"),
};
const page = readFileSync("src/index.html", "utf8").replace(/%(\w+)%/g, (_, part: string) => parts[part] ?? "");
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`Wrote web/dist/index.html (${(page.length / 1e6).toFixed(1)} MB). Open it in a browser.`);
