// A set-up leaves and enters the page as a link or as a file.
import { useEffect, useMemo, useState } from "preact/hooks";
import { ask, messageOf } from "./engine/client";
import type { Setup } from "./engine/types";
import { download } from "./files";
import { useSetup } from "./form/context";
import { DropZone } from "./form/DropZone";
import { Copyable, Dialog, TextField } from "./form/fields";
import { useAnswer } from "./hooks";
import { type EarlierSetup, loadEarlier } from "./store";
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
  const [earlier, setEarlier] = useState<EarlierSetup[]>([]);
  useEffect(() => void loadEarlier().then(setEarlier), []);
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
      <button onClick={() => take(ask({ ask: "example" }), "This is the example.")}>Start from the example</button>
      {earlier.length > 0 && <h3>Your earlier set-ups</h3>}
      <ul>
        {earlier.map(({ text, time }) => (
          <li key={time}>
            <button class="link" onClick={() => take(ask({ ask: "open", text }), "It is back.")}>
              {inBrief(text)}
            </button>{" "}
            <span class="note">
              until {new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
            </span>
          </li>
        ))}
      </ul>
      <p role="alert" class="mistake">
        {error}
      </p>
    </>
  );
}

/** The text may be of a format that this release does not know. */
function inBrief(text: string): string {
  try {
    const { title, task, league, proposals } = JSON.parse(text) as Setup;
    return (task === "vote" && (title || proposals[0]?.title)) || `A ${task} under ${league}`;
  } catch {
    return "A set-up";
  }
}
