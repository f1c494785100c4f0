// A set-up leaves and enters the page as a link or as a file.
import { useMemo, useState } from "preact/hooks";
import { ask, messageOf } from "./engine/client";
import type { Setup } from "./engine/types";
import { download } from "./files";
import { useSetup } from "./form/context";
import { DropZone } from "./form/DropZone";
import { Copyable, Dialog, TextField } from "./form/fields";
import { useAnswer } from "./hooks";
import { loadSetup } from "./store";
import { linkTo, openLink } from "./work";

export type Replace = (setup: Setup, why: string) => void;

export function Sharing({ replace }: { replace: Replace }) {
  const [shown, setShown] = useState<"share" | "open">();
  const close = () => setShown(undefined);
  const open: Replace = (setup, why) => {
    close();
    replace(setup, why);
  };
  return (
    <div class="row">
      <button onClick={() => setShown("open")}>Open</button>
      <button onClick={() => setShown("share")}>Share</button>
      {shown && (
        <Dialog title={shown === "share" ? "Share this set-up" : "Open a set-up"} onClose={close}>
          {shown === "share" ? <Share /> : <Open open={open} />}
        </Dialog>
      )}
    </div>
  );
}

function Share() {
  const { setup } = useSetup();
  const { reply: packed, isFresh } = useAnswer(useMemo(() => ({ ask: "link", setup }) as const, [setup]));
  return (
    <>
      <p>Whoever opens it gets the same numbers, and can try a variant. Nothing is sent to any server.</p>
      {packed && <Copyable label="Link" text={linkTo(packed)} />}
      {packed && location.protocol === "file:" && (
        <p class="note">This copy of the page is on your own disk, so others paste the link under Open in theirs.</p>
      )}
      {isFresh && !packed && <p class="notice">This set-up is too large for a link. Pass it on as a file.</p>}
      <button onClick={() => download("asbsim-set-up.json", JSON.stringify(setup))}>Save as a file</button>
    </>
  );
}

function Open({ open }: { open: Replace }) {
  const [link, setLink] = useState("");
  const [error, setError] = useState<string>();
  const take = (setup: Promise<Setup>, why: string) =>
    void setup.then(
      (it) => open(it, why),
      (cause: unknown) => setError(messageOf(cause)),
    );
  const earlier = async () => {
    const text = await loadSetup("earlier");
    if (!text) throw new Error("There is no earlier set-up.");
    return ask({ ask: "open", text });
  };
  return (
    <>
      <DropZone
        zone="league"
        label="Open a saved set-up, a slate or a scenario"
        onAdopted={(it) => open(it.setup, "The file is open.")}
      />
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          take(openLink(link), "This set-up came from a link.");
        }}
      >
        <TextField label="Or paste a link" value={link} onInput={setLink} />
        <button>Open the link</button>
      </form>
      <div class="row">
        <button onClick={() => take(earlier(), "It is back.")}>My earlier set-up</button>
        <button onClick={() => take(ask({ ask: "example" }), "This is the example.")}>The example</button>
      </div>
      <p role="alert" class="mistake">
        {error}
      </p>
    </>
  );
}
