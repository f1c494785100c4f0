// These fields describe one Pokémon, with suggestions from its own abilities and movepool.
import { useId, useMemo, useState } from "preact/hooks";
import type { PokemonSet } from "../engine/types";
import { useAnswer } from "../hooks";
import { useSetup, without } from "./context";
import { Remove, Suggestions, TextField } from "./fields";

export function SetFields({ set, onChange }: { set: PokemonSet; onChange: (set: PokemonSet) => void }) {
  const { ofLeague: setup, names } = useSetup();
  const own = useAnswer(
    useMemo(() => ({ ask: "species", setup, name: set.species }) as const, [setup, set.species]),
  ).reply;
  const abilities = useId();
  const text = (label: string, key: Exclude<keyof PokemonSet, "moves">, list?: string, placeholder?: string) => (
    <TextField
      label={label}
      list={list}
      placeholder={placeholder}
      value={set[key]}
      onInput={(value) => onChange({ ...set, [key]: value })}
    />
  );
  return (
    <>
      <div class="grid">
        {text("Species", "species", "species")}
        {text("Ability", "ability", abilities, "Its own")}
      </div>
      <Suggestions id={abilities} names={[...(own?.abilities ?? []), "none"]} />
      {set.moves.length === 0 ? (
        <p class="note">
          It knows its whole movepool{own && `, of ${own.moves.length} moves`}. Add moves to give it only those.
        </p>
      ) : (
        <ul class="chips" aria-label="Moves">
          {set.moves.map((move, place) => (
            <li key={place}>
              {move} <Remove what={move} onClick={() => onChange({ ...set, moves: without(set.moves, place) })} />
            </li>
          ))}
        </ul>
      )}
      <Adder
        label="Add a move"
        names={own?.moves.length ? own.moves : (names?.moves ?? [])}
        onAdd={(move) => onChange({ ...set, moves: [...set.moves, move] })}
      />
      <details>
        <summary>Item, nature and nickname</summary>
        <div class="grid">
          {text("Item", "item", "items", "None")}
          {text("Nature", "nature", "natures")}
          {text("Nickname", "name")}
        </div>
      </details>
    </>
  );
}

/** Adds what was typed, in the list's own spelling if it is there. The engine judges any other name. */
export function Adder({ label, names, onAdd }: { label: string; names: string[]; onAdd: (name: string) => void }) {
  const [typed, setTyped] = useState("");
  const list = useId();
  const suggestions = useMemo(() => <Suggestions id={list} names={names} />, [list, names]);
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        const name = typed.trim();
        if (name) onAdd(names.find((it) => it.toLowerCase() === name.toLowerCase()) ?? name);
        setTyped("");
      }}
    >
      <TextField label={label} list={list} placeholder="Type to search" value={typed} onInput={setTyped} />
      <button aria-label={`${label}: add it`}>Add</button>
      {suggestions}
    </form>
  );
}
