// A sweep and a tuning both vary some values, and a tuning has aims too.
import type { Aim, AimKind, Axis, RuleValue } from "../engine/types";
import { useSetup, without } from "./context";
import { Remarks, Remove, Select, TextField } from "./fields";
import { Described, Finder } from "./Finder";

const AIMS: Record<AimKind, string> = {
  score: "A Pokémon has this score",
  even: "The field is as even as can be",
  rounds: "Battles last this long",
  use: "A move is used this often",
  guideline: "A guideline of the league is kept",
};
const TARGETS: Partial<Record<AimKind, string>> = {
  score: "Score, in percent",
  rounds: "Rounds",
  use: "Percent of all orders",
};

export function Axes({ axes, most, onChange }: { axes: Axis[]; most: number; onChange: (axes: Axis[]) => void }) {
  const { checked } = useSetup();
  const add = ({ key, is_number, choices, present }: RuleValue) => {
    const list = is_number ? "" : choices.join(", ") || present;
    if (!axes.some((it) => it.key === key)) onChange([...axes, { key, from: "", to: "", step: "", list }]);
  };
  return (
    <>
      {axes.map((axis, place) => {
        const described = checked?.values[axis.key];
        const text = (label: string, key: keyof Axis, takesFocus = false) => (
          <TextField
            label={label}
            takesFocus={takesFocus}
            value={axis[key]}
            onInput={(value) => onChange(axes.with(place, { ...axis, [key]: value }))}
          />
        );
        return (
          <div key={axis.key} class="card" role="group" aria-label={described?.name ?? axis.key}>
            <Remove what="this value" onClick={() => onChange(without(axes, place))} />
            <Described name={axis.key} value={described} />
            {axis.list || described?.is_number === false ? (
              text("Values to try, with commas between", "list")
            ) : (
              <div class="grid narrow">
                {text("From", "from", axis.from === "")}
                {text("To", "to")}
                {text("In steps of", "step")}
              </div>
            )}
            <Remarks field={{ axis: place }} />
          </div>
        );
      })}
      {axes.length < most && (
        <Finder label={axes.length > 0 ? "Vary another too" : "Find a value to vary"} onChoose={add} />
      )}
    </>
  );
}

export function Aims() {
  const { setup, setSetup } = useSetup();
  const { aims } = setup;
  const onChange = (next: Aim[]) => setSetup({ ...setup, aims: next });
  return (
    <>
      {aims.map((aim, place) => (
        <div key={place} class="card" role="group" aria-label={`Aim ${place + 1}`}>
          <Remove what={`aim ${place + 1}`} onClick={() => onChange(without(aims, place))} />
          <AimFields aim={aim} onChange={(next) => onChange(aims.with(place, next))} />
          <Remarks field={{ aim: place }} />
        </div>
      ))}
      <button onClick={() => onChange([...aims, { kind: "even", subject: "", target: "" }])}>Add an aim</button>
    </>
  );
}

function AimFields({ aim, onChange }: { aim: Aim; onChange: (aim: Aim) => void }) {
  const { names } = useSetup();
  const [setSubject, target] = [(subject: string) => onChange({ ...aim, subject }), TARGETS[aim.kind]];
  return (
    <>
      <Select
        label="Aim"
        value={aim.kind}
        options={Object.entries(AIMS) as [AimKind, string][]}
        onChange={(kind) => onChange({ kind, subject: "", target: "" })}
      />
      {aim.kind === "guideline" && (
        <Select
          label="Guideline"
          hint={names?.guidelines.length ? undefined : "These rules have no guidelines."}
          value={aim.subject}
          options={names?.guidelines ?? []}
          onChange={setSubject}
        />
      )}
      <div class="grid">
        {aim.kind === "score" && <TextField label="Pokémon" list="species" value={aim.subject} onInput={setSubject} />}
        {aim.kind === "use" && <TextField label="Move" list="moves" value={aim.subject} onInput={setSubject} />}
        {target && (
          <TextField label={target} value={aim.target} onInput={(next) => onChange({ ...aim, target: next })} />
        )}
      </div>
    </>
  );
}
