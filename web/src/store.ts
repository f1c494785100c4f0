// Work is kept in the browser's own database. docs/page.md describes the format, which later releases must open.
import { createStore, delMany, get, getMany, keys, set, setMany, update } from "idb-keyval";
import { ask } from "./engine/client";
import type { PlayedPiece, Setup, Task } from "./engine/types";

const JOB_FORMAT = 1;
const MOST_EARLIER = 20;
const CURRENT = "setup current";
const EARLIER = "setups earlier";

/** An earlier set-up is one that a link, a file, the example or another window took the place of. */
export interface EarlierSetup {
  text: string;
  time: number;
}

export interface StoredJob {
  id: string;
  setup: Setup;
  seconds: number;
  pieces: PlayedPiece[];
  /** This many of the pieces are in the database. */
  saved: number;
}

interface JobHeading {
  format: number;
  id: string;
  seconds: number;
  release: string;
}

const store = createStore("asbsim", "work");
let writes: Promise<unknown> = Promise.resolve();
/** This is the current set-up as this window last knew it. */
let known: string | undefined;

/** Writes keep their order. A private window or a full disk can refuse them, and the page then goes on and says so. */
function write(writing: () => Promise<unknown>): void {
  writes = writes.then(writing).catch(() => dispatchEvent(new Event("unsaved")));
}

async function read<T>(key: string): Promise<T | undefined> {
  await writes;
  return get<T>(key, store).catch(() => undefined);
}

function addEarlier(text: string): Promise<void> {
  const add = (all: EarlierSetup[] = []) => [{ text, time: Date.now() }, ...all.filter((it) => it.text !== text)];
  return update<EarlierSetup[]>(EARLIER, (all) => add(all).slice(0, MOST_EARLIER), store);
}

export function setAside(text: string): void {
  write(() => addEarlier(text));
}

export async function loadEarlier(): Promise<EarlierSetup[]> {
  return (await read<EarlierSetup[]>(EARLIER)) ?? [];
}

/** Each window also has a copy of its own, which a reload prefers, since the database has that of the last to write. */
export function saveSetup(text: string): void {
  keepForWindow(CURRENT, text);
  write(async () => {
    const stored = await get<string>(CURRENT, store);
    if (stored && stored !== known && stored !== text) await addEarlier(stored);
    await set(CURRENT, (known = text), store);
  });
}

export async function loadSetup(): Promise<string | undefined> {
  known = keptForWindow(CURRENT) ?? (await read<string>(CURRENT));
  return known;
}

/** A window's own storage is small, so it may not take a large workbook. */
export function keepForWindow(key: string, text: string): void {
  try {
    sessionStorage.removeItem(`asbsim ${key}`);
    sessionStorage.setItem(`asbsim ${key}`, text);
  } catch {
    return;
  }
}

export function keptForWindow(key: string): string | undefined {
  try {
    return sessionStorage.getItem(`asbsim ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

function uniqueWord(): string {
  return Math.random().toString(36).slice(2);
}

/** The first has the heading of a task's last job, and the second that of the job before. */
function headingKeys(task: Task): [string, string] {
  return [`job ${task}`, `earlier job ${task}`];
}

async function keysOf(task: Task): Promise<string[]> {
  return (await keys<string>(store)).filter((key) => key.startsWith(`job ${task} `));
}

/** Starts the record of a job. The last one of its kind is kept too, and the one before that goes. */
export function newJob(setup: Setup, pieces: PlayedPiece[] = []): StoredJob {
  const [id, [last, earlier]] = [`job ${setup.task} ${uniqueWord()}`, headingKeys(setup.task)];
  write(async () => {
    const kept = (await get<JobHeading>(last, store)) ?? (await get<JobHeading>(earlier, store));
    await set(earlier, kept, store);
    await delMany([last, ...(await keysOf(setup.task)).filter((key) => !kept || !key.startsWith(kept.id))], store);
  });
  return { id, setup, seconds: 0, pieces, saved: 0 };
}

/** Adds the new pieces. Any part of a job's pieces is sound, so a write that is lost costs only time. */
export function saveJob(job: StoredJob, release: string): void {
  const { id, setup, seconds, pieces, saved } = job;
  const records: [string, unknown][] = [
    [`${id} pieces ${uniqueWord()}`, pieces.slice(saved)],
    [headingKeys(setup.task)[0], { format: JOB_FORMAT, id, seconds, release } satisfies JobHeading],
  ];
  if (saved === 0) records.push([`${id} setup`, JSON.stringify(setup)]);
  job.saved = pieces.length;
  write(() => setMany(records, store));
}

export async function hasEarlierJob(task: Task): Promise<boolean> {
  return (await read(headingKeys(task)[1])) !== undefined;
}

export function swapJobs(task: Task): void {
  const [last, earlier] = headingKeys(task);
  write(async () => {
    const [first, second] = await getMany<unknown>([last, earlier], store);
    await setMany(
      [
        [last, second],
        [earlier, first],
      ],
      store,
    );
  });
}

/** Pieces that this release would play otherwise are left out, and so are played again. */
export async function loadJob(task: Task): Promise<StoredJob | undefined> {
  const heading = await read<JobHeading>(headingKeys(task)[0]);
  const text = heading?.format === JOB_FORMAT ? await read<string>(`${heading.id} setup`) : undefined;
  if (!heading || !text) return undefined;
  const setup = await ask({ ask: "open", text });
  if (!(await ask({ ask: "plays_alike", release: heading.release }))) return newJob(setup);
  const names = (await keysOf(task)).filter((key) => key.startsWith(`${heading.id} pieces`));
  const batches = await getMany<PlayedPiece[]>(names, store);
  // Two windows on one job can both have played a piece.
  const pieces = [...new Map(batches.flatMap((batch) => batch ?? []).map((it) => [it.pass + it.piece, it])).values()];
  return { id: heading.id, setup, seconds: heading.seconds, pieces, saved: pieces.length };
}
