// Each Client is the page's end of one worker.
import { fromBase64 } from "../files";
import { withQuotes } from "../words";
import type { Ask } from "./types";
import type { Message, Order } from "./worker";

declare const WORKER_SCRIPT: string;

/** A refusal is the engine's answer to bad input, in words for the user. */
export class Refusal extends Error {}

/** A crash means that the worker is gone. */
export class Crash extends Error {
  constructor(cause: string) {
    super(`A worker of the engine stopped, perhaps for lack of memory (${cause}).`);
  }
}

export const WORKERS = Math.min(navigator.hardwareConcurrency || 2, 32);

async function compile(): Promise<WebAssembly.Module> {
  const packed = new Blob([fromBase64(document.getElementById("engine")?.textContent ?? "")]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

const compiled = compile();
const scriptUrl = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Client {
  /** This is set once the worker is gone. */
  end?: Error;
  private readonly worker = new Worker(scriptUrl);
  private readonly lock = `worker ${Math.random()}`;
  private readonly started = compiled.then((module) => this.send({ module, lock: this.lock }));
  private waiting: { resolve: (answer: string) => void; reject: (error: Error) => void }[] = [];

  constructor() {
    this.worker.onerror = (event) => this.close(new Crash(event.message || "it could not start"));
    this.worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data === "locked") void navigator.locks.request(this.lock, () => this.close(new Crash("it was closed")));
      else if ("crash" in data) this.close(new Crash(data.crash));
      else this.waiting.shift()?.resolve(data.answer);
    };
  }

  ask: Ask = async (request) => {
    await this.started;
    if (this.end) throw this.end;
    this.send(JSON.stringify(request));
    const text = await new Promise<string>((resolve, reject) => this.waiting.push({ resolve, reject }));
    const answer = JSON.parse(text) as { reply: never } | { refusal: string };
    if ("refusal" in answer) throw new Refusal(answer.refusal);
    return answer.reply;
  };

  close(reason = new Error("The worker was closed.")): void {
    this.end ??= reason;
    this.worker.terminate();
    for (const request of this.waiting.splice(0)) request.reject(this.end);
  }

  private send(order: Order): void {
    this.worker.postMessage(order);
  }
}

/** Only reading a huge job takes so long, and a link must not be able to keep the desk at that. */
const DESK_PATIENCE_MS = 60_000;
const TOO_LARGE = "This set-up takes too long even to read. Choose fewer Pokémon, proposals or values.";

let desk: Client | undefined;

/** The desk answers all that is not part of a job. It keeps nothing that matters, so a new one can take over. */
export const ask: Ask = (request) => {
  if (!desk || desk.end) desk = new Client();
  const own = desk;
  const timer = setTimeout(() => own.close(new Refusal(TOO_LARGE)), DESK_PATIENCE_MS);
  return own.ask(request).finally(() => clearTimeout(timer));
};

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const message = text.replace(/\n +help: (.)/g, (_, first: string) => `. ${first.toUpperCase()}`);
  return withQuotes(message.charAt(0).toUpperCase() + message.slice(1));
}
