// A slate has proposals, and each of those has changes and bans.
import type { Change, Proposal, RuleValue } from "../engine/types";
import { useSetup, without } from "./context";
import { Remarks, Remove, Select, TextField } from "./fields";
import { Described, Finder } from "./Finder";

export function Proposals() {
  const { setup, change } = useSetup();
  const { proposals } = setup;
  return (
    <>
      {proposals.map((proposal, place) => (
        <div key={place} class="card" role="group" aria-label={`Proposal ${place + 1}`}>
          <Remove what={`proposal ${place + 1}`} onClick={() => change({ proposals: without(proposals, place) })} />
          <ProposalFields
            proposal={proposal}
            place={place}
            onChange={(next) => change({ proposals: proposals.with(place, next) })}
          />
        </div>
      ))}
      <button onClick={() => change({ proposals: [...proposals, { id: "", title: "", changes: [] }] })}>
        Add a proposal
      </button>
    </>
  );
}

function isBan({ key }: Change): boolean {
  return key.startsWith("ban.");
}

/** A list, a formula or a set of effects is easier to edit than to type afresh. */
function firstValue({ is_number, choices, present }: RuleValue): string {
  return is_number || choices.length > 0 ? "" : present.replace(/^\[(.*)\]$/, "$1");
}

function ProposalFields({
  proposal,
  place,
  onChange,
}: {
  proposal: Proposal;
  place: number;
  onChange: (proposal: Proposal) => void;
}) {
  const { changes } = proposal;
  const setChanges = (next: Change[]) => onChange({ ...proposal, changes: next });
  const add = (key: string, value: string) => {
    if (!changes.some((it) => it.key === key && (!isBan(it) || it.value === value)))
      setChanges([...changes, { key, value }]);
  };
  return (
    <>
      <TextField
        label={`Proposal ${place + 1}`}
        placeholder="Untitled, it is named by its changes"
        value={proposal.title}
        onInput={(title) => onChange({ ...proposal, title })}
      />
      {changes.map((change, number) => (
        <div key={`${change.key} ${number}`} class="card inner">
          <Remove what="this change" onClick={() => setChanges(without(changes, number))} />
          <ChangeFields
            change={change}
            places={[place, number]}
            onInput={(value) => setChanges(changes.with(number, { ...change, value }))}
          />
        </div>
      ))}
      <Finder
        label={changes.length > 0 ? "Change or ban something more" : "What would it change or ban?"}
        onChoose={(value) => add(value.key, firstValue(value))}
        onBan={add}
      />
      <Remarks field={{ proposal: place }} />
    </>
  );
}

function ChangeFields({
  change,
  places,
  onInput,
}: {
  change: Change;
  places: [number, number];
  onInput: (value: string) => void;
}) {
  const described = useSetup().checked?.values[change.key];
  const field = { change: places };
  if (isBan(change)) {
    return (
      <>
        <b>{change.value} is banned</b>
        <Remarks field={field} />
      </>
    );
  }
  const common = { label: "New value", value: change.value, field, takesFocus: change.value === "" };
  return (
    <div role="group" aria-label={described?.name ?? change.key}>
      <Described name={change.key} value={described} />
      {described?.choices.length ? (
        <Select {...common} options={described.choices.map((it) => [it, it] as const)} onChange={onInput} />
      ) : (
        <TextField {...common} onInput={onInput} />
      )}
    </div>
  );
}
