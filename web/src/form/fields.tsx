// These are the form's controls. Each has a label, and is described by its hint and by the engine's remarks on it.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Field } from "../engine/types";
import { useFocus } from "../hooks";
import { withQuotes } from "../words";
import { useRemarks, useSetup } from "./context";

const LISTS = ["species", "moves", "abilities", "items", "natures"] as const;

export function NameLists() {
  const { names } = useSetup();
  const lists = useMemo(() => LISTS.map((list) => <Suggestions key={list} id={list} names={names?.[list]} />), [names]);
  return <>{lists}</>;
}

export function Suggestions({ id, names = [] }: { id: string; names?: string[] }) {
  return (
    <datalist id={id}>
      {names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}

export function Remarks({ field, id }: { field?: Field; id?: string }) {
  const { mistakes, warnings } = useRemarks(field);
  return (
    <div id={id} aria-live="polite">
      {mistakes.map(({ text }) => (
        <p key={text} class="mistake">
          {withQuotes(text)}
        </p>
      ))}
      {warnings.map(({ text }) => (
        <p key={text} class="warning">
          {withQuotes(text)}
        </p>
      ))}
    </div>
  );
}

interface Labelled {
  label: string;
  hint?: string;
  field?: Field;
  takesFocus?: boolean;
}

interface Described {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

export function Control({
  label,
  hint,
  field,
  children,
}: Labelled & { children: (props: Described) => ComponentChildren }) {
  const id = useId();
  const isInvalid = useRemarks(field).mistakes.length > 0;
  return (
    <div class="control">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-hint ${id}-remarks`, "aria-invalid": isInvalid })}
      <p id={`${id}-hint`} class="note">
        {hint}
      </p>
      <Remarks field={field} id={`${id}-remarks`} />
    </div>
  );
}

export function TextField(
  props: Labelled & { value: string; onInput: (value: string) => void; list?: string; placeholder?: string },
) {
  const { value, list, placeholder } = props;
  const ref = useFocus<HTMLInputElement>(props.takesFocus ?? false);
  return (
    <Control {...props}>
      {(described) => (
        <input
          type="text"
          autocomplete="off"
          spellcheck={false}
          {...{ ...described, ref, value, list, placeholder }}
          onInput={(event) => props.onInput(event.currentTarget.value)}
        />
      )}
    </Control>
  );
}

export function Select<T extends string>(
  props: Labelled & { value: T; options: readonly (readonly [T, string])[]; onChange: (value: T) => void },
) {
  const { value, options } = props;
  const ref = useFocus<HTMLSelectElement>(props.takesFocus ?? false);
  const all = options.some(([known]) => known === value)
    ? options
    : [[value, value || "Choose one"] as const, ...options];
  return (
    <Control {...props}>
      {(described) => (
        <select {...{ ...described, ref, value }} onChange={(event) => props.onChange(event.currentTarget.value as T)}>
          {all.map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Control>
  );
}

export function Checkbox({
  label,
  isChecked,
  onChange,
}: {
  label: string;
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={isChecked} onChange={(event) => onChange(event.currentTarget.checked)} /> {label}
    </label>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset class="section">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

/** The focus moves to the group around, since the button goes with what it removes. */
export function Remove({ what, onClick }: { what: string; onClick: () => void }) {
  const remove = (button: HTMLElement) => {
    const group = button.closest<HTMLElement>(".section");
    group?.setAttribute("tabindex", "-1");
    group?.focus({ preventScroll: true });
    onClick();
  };
  return (
    <button
      class="remove"
      aria-label={`Remove ${what}`}
      title={`Remove ${what}`}
      onClick={(event) => remove(event.currentTarget)}
    >
      ×
    </button>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  // A plain effect runs a frame later, and an Escape in that frame would be lost.
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="row spread">
        <h2>{title}</h2>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </div>
      {children}
    </dialog>
  );
}

/** The text stays in view, since a browser may refuse the page its clipboard. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; words: string }>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, words: "Copied." });
    } catch {
      box.current?.select();
      setOutcome({ text, words: "The text is selected. Copy it as you would any other." });
    }
  };
  return (
    <>
      <Control label={label}>
        {(described) => <textarea {...described} ref={box} readOnly rows={6} value={text} />}
      </Control>
      <div class="row">
        <button class="primary" onClick={() => void copy()}>
          Copy
        </button>
        <span role="status">{outcome?.text === text && outcome.words}</span>
      </div>
    </>
  );
}
