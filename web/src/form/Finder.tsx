// The finder looks up a rule, a move, an ability, an item or a species by its plain name, and offers its values.
import { useMemo, useState } from "preact/hooks";
import type { RuleValue, Topic } from "../engine/types";
import { useAnswer } from "../hooks";
import { useSetup } from "./context";
import { TextField } from "./fields";

const LONGEST_SHOWN = 30;

interface Choices {
  onChoose: (value: RuleValue) => void;
  /** Without this, nothing can be banned. */
  onBan?: (key: string, name: string) => void;
}

export function Finder({ label, onChoose, onBan }: Choices & { label: string }) {
  const { ofLeague: setup } = useSetup();
  const [words, setWords] = useState("");
  const request = useMemo(() => (words.trim() ? ({ ask: "find", setup, words } as const) : undefined), [setup, words]);
  const { reply: topics, error, isFresh } = useAnswer(request, undefined, 80);
  const choose = (value: RuleValue) => {
    setWords("");
    onChoose(value);
  };
  const ban = (key: string, name: string) => {
    setWords("");
    onBan?.(key, name);
  };
  return (
    <>
      <TextField label={label} placeholder="Try sleep, crit, Surf or Guts" value={words} onInput={setWords} />
      <p role="status" class={topics?.length ? "unseen" : "note"}>
        {error && "Mend the league's rules first."}
        {isFresh &&
          topics &&
          (topics.length > 0 ? `${topics.length} found` : "Nothing under these rules has that name. Try fewer words.")}
      </p>
      {topics && topics.length > 0 && (
        <ul class="found" aria-label="Found">
          {topics.map((topic) => (
            <Found key={topic.kind + topic.name} topic={topic} onChoose={choose} onBan={onBan && ban} />
          ))}
        </ul>
      )}
    </>
  );
}

function Found({ topic, onChoose, onBan }: Choices & { topic: Topic }) {
  const { name, ban, values } = topic;
  return (
    <li>
      <b>{name}</b> <span class="tag">{topic.kind}</span>
      <p class="note">{topic.about}</p>
      <div class="row" role="group" aria-label={name}>
        {values.map((value) => (
          <button key={value.key} title={value.meaning} onClick={() => onChoose(value)}>
            {value.aspect === name ? "Change it" : value.aspect}
            {value.present.length <= LONGEST_SHOWN && <span class="tag"> now {value.present}</span>}
          </button>
        ))}
        {ban && onBan && <button onClick={() => onBan(ban, name)}>Ban it</button>}
      </div>
    </li>
  );
}

/** Says what a value is now, where that comes from, and what it may be. */
export function Described({ name, value }: { name: string; value?: RuleValue }) {
  return (
    <>
      <b>{value?.name ?? name}</b>
      {value && (
        <>
          <p>{value.meaning}.</p>
          <p class="note">
            Now <b>{value.present}</b>
            {value.unit && ` (${value.unit})`}, from {value.origin}. It may be {value.allowed}.
          </p>
        </>
      )}
    </>
  );
}
