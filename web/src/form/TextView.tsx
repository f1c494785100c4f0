// The text view has the file that the command would take. What the form can say of an edit goes back into the form.
import { useRef, useState } from "preact/hooks";
import { ask } from "../engine/client";
import type { Field } from "../engine/types";
import { useFocus } from "../hooks";
import { setAside } from "../store";
import { useSetup } from "./context";
import { DropZone } from "./DropZone";
import { Control, Remarks } from "./fields";
import { Files } from "./League";

/** The remarks on these fields have nowhere else to go while the form is hidden. */
function isHidden(field: Field): boolean {
  return typeof field === "string" ? field !== "job" && field !== "text" : !("axis" in field || "aim" in field);
}

export function TextView({ onClose }: { onClose: () => void }) {
  const { setup, change, merge, checked, isChecked } = useSetup();
  const own = setup.texts[setup.task];
  // The form would lay the text out afresh under the typist's hands.
  const [typed, setTyped] = useState<string>();
  const latest = useRef<{ text: string; reading: Promise<boolean> }>(undefined);
  const box = useFocus<HTMLTextAreaElement>(own === undefined);
  const edit = (text: string) => {
    const texts = { ...setup.texts, [setup.task]: text };
    setTyped(text);
    change({ texts });
    const reading = ask({ ask: "edit", setup, text }).then((read) => {
      if (latest.current?.text === text) merge({ ...setup, texts }, read);
      return true;
    });
    // The text is kept in any case, and the check tells of a worker that has failed.
    latest.current = { text, reading: reading.catch(() => false) };
  };
  const close = async () => {
    await latest.current?.reading;
    if (own !== undefined) setAside(JSON.stringify(setup));
    change({ texts: { ...setup.texts, [setup.task]: undefined } });
    onClose();
  };
  const fields = [...(checked?.mistakes ?? []), ...(checked?.warnings ?? [])].map((it) => it.field).filter(isHidden);
  const isBeyondForm = own !== undefined && isChecked;
  const shown = own ?? (isChecked && document.activeElement !== box.current ? checked?.text : (typed ?? checked?.text));
  return (
    <div class="section">
      <Control label={setup.task === "vote" ? "The slate" : "The scenario"} field="text">
        {(described) => (
          <textarea
            {...described}
            ref={box}
            class="code"
            rows={16}
            wrap="off"
            spellcheck={false}
            value={shown}
            onInput={(event) => edit(event.currentTarget.value)}
            onFocus={(event) => typed !== undefined && setTyped(event.currentTarget.value)}
          />
        )}
      </Control>
      {[...new Map(fields.map((field) => [JSON.stringify(field), field]))].map(([key, field]) => (
        <Remarks key={key} field={field} />
      ))}
      <DropZone zone="text" label="Add a file that the text names" />
      <Files />
      <p>
        <button onClick={() => void close()}>
          {isBeyondForm ? "Set the text aside, and use the form" : "Back to the form"}
        </button>
      </p>
      {isBeyondForm && (
        <p class="note">This text is what is played. The form cannot show all of it, or its comments.</p>
      )}
    </div>
  );
}
