// A worker holds one engine, and answers the page's requests in order.
import { Engine, initSync } from "../../engine/asbsim";

export type Order = { module: WebAssembly.Module; lock: string } | string;
export type Message = { answer: string } | { crash: string } | "locked";

let engine: Engine | undefined;

function send(message: Message): void {
  postMessage(message);
}

/** A browser can end a worker without a word. The lock is then released, which the page can see. */
function holdLock(name: string): void {
  const hold = () => new Promise(() => send("locked"));
  if ("locks" in navigator) navigator.locks.request(name, hold).catch(() => undefined);
}

onmessage = ({ data }: MessageEvent<Order>) => {
  try {
    if (typeof data === "string") {
      if (engine) send({ answer: engine.ask(data) });
    } else {
      holdLock(data.lock);
      initSync({ module: data.module });
      engine = new Engine();
    }
  } catch (error) {
    // A panic or a lack of memory is a trap, after which the engine's state is unknown.
    engine = undefined;
    send({ crash: String(error) });
  }
};
