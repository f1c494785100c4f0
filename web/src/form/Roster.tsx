// The Pokémon come from a shipped roster, the whole dex, a paste, a spreadsheet or the picker.
import { useState } from "preact/hooks";
import type { PokemonSet, Roster } from "../engine/types";
import { useSetup, without } from "./context";
import { DropZone } from "./DropZone";
import { Checkbox, Control, Remarks, Remove, Select, TextField } from "./fields";
import { isRuleFile } from "./League";
import { Adder, SetFields } from "./SetFields";

const SHIPPED = { "twelve.csv": "Twelve sample sets", "forty.csv": "Forty sample sets" };
const OTHERS = { dex: "The whole dex", picked: "Pick them here", paste: "Paste from Showdown or a spreadsheet" };
const FILE = "file ";

export function RosterFields() {
  const { setup, change, checked } = useSetup();
  const { roster } = setup;
  const set = (fields: Partial<Roster>) => change({ roster: { ...roster, ...fields } });
  const [file = "", sheet = ""] = roster.file.split(/#(.*)/);
  const own = setup.files.filter((it) => !isRuleFile(it)).map(({ name }) => [name, name] as const);
  const files = Object.entries({ ...SHIPPED, ...Object.fromEntries(own) }).map(
    ([name, label]) => [FILE + name, label] as const,
  );
  const choose = (choice: string) =>
    set(
      choice.startsWith(FILE)
        ? { source: "file", file: choice.slice(FILE.length) }
        : { source: choice as Roster["source"] },
    );
  const pokemon = checked?.size?.pokemon;
  return (
    <>
      <Select
        label="Who fights"
        value={roster.source === "file" ? FILE + file : roster.source}
        options={[...files, ...Object.entries(OTHERS)]}
        onChange={choose}
      />
      {roster.source === "file" && /\.(xlsx|ods)$/i.test(file) && (
        <TextField
          label="Sheet"
          hint="Needed if the workbook has several."
          value={sheet}
          onInput={(name) => set({ file: name ? `${file}#${name}` : file })}
        />
      )}
      {roster.source === "dex" && <DexFields roster={roster} set={set} />}
      {roster.source === "paste" && (
        <Control
          label="Your sets"
          hint="A Showdown export, or cells whose first row has the headings species and moves."
        >
          {(described) => (
            <textarea
              {...described}
              rows={8}
              spellcheck={false}
              value={roster.paste}
              onInput={(event) => set({ paste: event.currentTarget.value })}
            />
          )}
        </Control>
      )}
      {roster.source === "picked" && <Picker sets={roster.picked} onChange={(picked) => set({ picked })} />}
      <Remarks field="roster" />
      {pokemon && roster.source !== "picked" && (
        <details>
          <summary>See the {pokemon.length} Pokémon</summary>
          <p class="note">{pokemon.join(", ")}</p>
        </details>
      )}
      <DropZone zone="roster" label="Or add a spreadsheet with the columns species and moves" />
    </>
  );
}

function DexFields({ roster, set }: { roster: Roster; set: (fields: Partial<Roster>) => void }) {
  const { names } = useSetup();
  const toggle = (type: string, isOn: boolean) =>
    set({ types: isOn ? [...roster.types, type] : roster.types.filter((it) => it !== type) });
  return (
    <>
      <p class="note">Every fully evolved species, with its whole movepool. Each meets a sample of the others.</p>
      <Checkbox
        label="With legendaries"
        isChecked={roster.has_legendaries}
        onChange={(has_legendaries) => set({ has_legendaries })}
      />
      <details>
        <summary>{roster.types.length > 0 ? `Only ${roster.types.join(", ")}` : "Only some types"}</summary>
        <div class="grid narrow">
          {names?.types.map((type) => (
            <Checkbox
              key={type}
              label={type}
              isChecked={roster.types.includes(type)}
              onChange={(isOn) => toggle(type, isOn)}
            />
          ))}
        </div>
      </details>
    </>
  );
}

function Picker({ sets, onChange }: { sets: PokemonSet[]; onChange: (sets: PokemonSet[]) => void }) {
  const { names } = useSetup();
  const add = (species: string) =>
    onChange([...sets, { species, name: "", ability: "", item: "", nature: "", moves: [] }]);
  return (
    <>
      {sets.map((set, place) => (
        <PickedSet
          key={place}
          set={set}
          place={place}
          onChange={(next) => onChange(sets.with(place, next))}
          onRemove={() => onChange(without(sets, place))}
        />
      ))}
      <Adder label="Add a Pokémon" names={names?.species ?? []} onAdd={add} />
    </>
  );
}

/** A set's fields exist only while it is open, since each asks the engine for a movepool. */
function PickedSet(props: {
  set: PokemonSet;
  place: number;
  onChange: (set: PokemonSet) => void;
  onRemove: () => void;
}) {
  const { set, place } = props;
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div class="card">
      <Remove what={set.species} onClick={props.onRemove} />
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>
          {set.name || set.species} <span class="note">{set.moves.join(", ") || "whole movepool"}</span>
        </summary>
        {isOpen && <SetFields set={set} onChange={props.onChange} />}
      </details>
      <Remarks field={{ set: place }} />
    </div>
  );
}
