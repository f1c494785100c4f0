// Work is kept in the browser's own database. docs/page.md describes the format, which later releases must open.
import { createStore, delMany, get, getMany, keys, set } from "idb-keyval";
import { ask } from "./engine/client";
import type { PlayedPiece, Setup, Task } from "./engine/types";

const JOB_FORMAT = 1;

/** The earlier set-up is the one that a link, a file or the example took the place of. */
export type Slot = "current" | "earlier";

export interface StoredJob {
  id: string;
  setup: Setup;
  seconds: number;
  pieces: PlayedPiece[];
}

interface JobHeading {
  format: number;
  id: string;
  seconds: number;
  release: string;
}

const store = createStore("asbsim", "work");

/** A private window or a full disk can refuse to store. The page then goes on, and says so. */
function written(writing: () => Promise<unknown>): void {
  Promise.resolve()
    .then(writing)
    .catch(() => dispatchEvent(new Event("unsaved")));
}

export function saveSetup(slot: Slot, text: string): void {
  written(() => set(`setup ${slot}`, text, store));
}

export async function loadSetup(slot: Slot): Promise<string | undefined> {
  try {
    return await get<string>(`setup ${slot}`, store);
  } catch {
    return undefined;
  }
}

function uniqueWord(): string {
  return Math.random().toString(36).slice(2);
}

async function keysOf(task: Task): Promise<string[]> {
  return (await keys<string>(store)).filter((key) => key.startsWith(`job ${task}`));
}

/** Starts the record of a job, in the place of the last one of its kind. */
export function newJob(setup: Setup): StoredJob {
  const id = `job ${setup.task} ${uniqueWord()}`;
  written(async () => {
    await delMany(
      (await keysOf(setup.task)).filter((key) => !key.startsWith(id)),
      store,
    );
  });
  return { id, setup, seconds: 0, pieces: [] };
}

/** Adds the pieces from the given one on. Any part of a job's pieces is sound, so a write that is lost costs only time. */
export function saveJob({ id, setup, seconds, pieces }: StoredJob, release: string, from: number): void {
  const [heading, fresh] = [{ format: JOB_FORMAT, id, seconds, release } satisfies JobHeading, pieces.slice(from)];
  written(async () => {
    if (from === 0) await set(`${id} setup`, JSON.stringify(setup), store);
    await set(`${id} pieces ${uniqueWord()}`, fresh, store);
    await set(`job ${setup.task}`, heading, store);
  });
}

/** Pieces that this release would play otherwise are left out, and so are played again. */
export async function loadJob(task: Task): Promise<StoredJob | undefined> {
  const heading = await get<JobHeading>(`job ${task}`, store);
  const text = heading?.format === JOB_FORMAT ? await get<string>(`${heading.id} setup`, store) : undefined;
  if (!heading || !text) return undefined;
  const setup = await ask({ ask: "open", text });
  if (!(await ask({ ask: "plays_alike", release: heading.release }))) return newJob(setup);
  const names = (await keysOf(task)).filter((key) => key.startsWith(`${heading.id} pieces`));
  // Two windows on one job can both have played a piece.
  const pieces = (await getMany<PlayedPiece[]>(names, store))
    .flatMap((batch) => batch ?? [])
    .map((it) => [it.pass + it.piece, it] as const);
  return { id: heading.id, setup, seconds: heading.seconds, pieces: [...new Map(pieces).values()] };
}
