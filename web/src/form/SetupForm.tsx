// The form has the sections that the current task needs, and below them the same set-up as text.
import { useEffect, useState } from "preact/hooks";
import { ask } from "../engine/client";
import type { PlayLevel } from "../engine/types";
import { TASKS } from "../words";
import { Aims, Axes } from "./Axes";
import { useSetup } from "./context";
import { DropZone } from "./DropZone";
import { Control, Remarks, Section, Select, TextField } from "./fields";
import { LeagueFields } from "./League";
import { Proposals } from "./Proposals";
import { RosterFields } from "./Roster";
import { SetFields } from "./SetFields";

const LEVELS: [PlayLevel, string][] = [
  ["quick", "Quick: fast, and easy to beat"],
  ["strong", "Strong: a search of each matchup"],
  ["thorough", "Thorough: a long search, for a final answer"],
];
const MOST_AXES = { sweep: 2, dials: 4 };

export function SetupForm() {
  const { setup, setSetup, change, checked } = useSetup();
  const { task } = setup;
  const isLocked = setup.texts[task] !== undefined && checked?.is_shown_whole === false;
  const axes = (key: keyof typeof MOST_AXES) => (
    <Section title="Values to vary">
      <Axes axes={setup[key]} most={MOST_AXES[key]} onChange={(next) => setSetup({ ...setup, [key]: next })} />
    </Section>
  );
  return (
    <div class="setup">
      <h2>{TASKS[task].question}</h2>
      <Section title="League" isLocked={isLocked}>
        <LeagueFields />
      </Section>
      {task === "vote" && (
        <Section title="Proposals" isLocked={isLocked}>
          <TextField
            label="Title of the vote"
            field="title"
            value={setup.title}
            onInput={(title) => change({ title })}
          />
          <Proposals />
        </Section>
      )}
      {task === "sweep" && axes("sweep")}
      {task === "tune" && axes("dials")}
      {task === "tune" && (
        <Section title="Aims">
          <Aims />
        </Section>
      )}
      {task === "duel" ? (
        setup.duel.map((set, place) => (
          <Section key={place} title={place === 0 ? "First Pokémon" : "Second Pokémon"} isLocked={isLocked}>
            <SetFields
              set={set}
              onChange={(next) => change({ duel: place === 0 ? [next, setup.duel[1]] : [setup.duel[0], next] })}
            />
            <Remarks field={{ set: place }} />
          </Section>
        ))
      ) : (
        <Section title="Pokémon" isLocked={isLocked}>
          <RosterFields />
        </Section>
      )}
      <Remarks field="job" />
      <Settings isLocked={isLocked} />
      <Text isLocked={isLocked} />
    </div>
  );
}

/** A fold opens by itself when there is something in it to attend to, and then stays open. */
function useOpen(isNeeded: boolean) {
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => setIsOpen((was) => was || isNeeded), [isNeeded]);
  return {
    open: isOpen,
    onToggle: (event: { currentTarget: HTMLDetailsElement }) => setIsOpen(event.currentTarget.open),
  };
}

function Settings({ isLocked }: { isLocked: boolean }) {
  const { setup, change, checked } = useSetup();
  const keys = ["margin", "battles", "opponents", "seed"] as const;
  const text = (key: (typeof keys)[number], label: string, placeholder: string, hint: string) => (
    <TextField
      {...{ label, placeholder, hint }}
      field={key}
      value={setup[key]}
      onInput={(value) => change({ [key]: value })}
    />
  );
  const isSampled =
    setup.task === "rank" || (setup.task === "vote" && (setup.roster.source === "dex" || setup.opponents !== ""));
  return (
    <details {...useOpen(checked?.mistakes.some(({ field }) => keys.some((key) => key === field)) ?? false)}>
      <summary>Strength of play, and other settings</summary>
      <fieldset disabled={isLocked}>
        <Select label="Strength of play" value={setup.play} options={LEVELS} onChange={(play) => change({ play })} />
        {setup.task === "vote" &&
          text("margin", "Margin", "1", "A change of fewer wins in 100 than this is too small to care about.")}
        {text("battles", "Battles for each matchup", "As many as are needed", "More battles give narrower intervals.")}
        {isSampled && text("opponents", "Opponents for each Pokémon", "As many as are needed", "A number, or all.")}
        {text("seed", "Seed", "1", "The same seed gives the same battles.")}
      </fieldset>
    </details>
  );
}

function Text({ isLocked }: { isLocked: boolean }) {
  const { setup, setSetup, change, checked } = useSetup();
  const own = setup.texts[setup.task];
  const edit = async (text: string) => {
    const typed = { ...setup, texts: { ...setup.texts, [setup.task]: text } };
    setSetup(typed);
    // The text is kept in any case, and the check tells of a worker that has failed.
    const read = await ask({ ask: "edit", setup: typed, text }).catch(() => typed);
    setSetup((now) => (now === typed ? read : now));
  };
  const hint =
    "This is the file that the asbsim command takes. A change in the form writes it afresh, without comments.";
  return (
    <details {...useOpen(isLocked || (checked?.mistakes.some(({ field }) => field === "text") ?? false))}>
      <summary>See or edit it as text</summary>
      <Control label={setup.task === "vote" ? "The slate" : "The scenario"} field="text" hint={hint}>
        {(described) => (
          <textarea
            {...described}
            class="code"
            rows={14}
            wrap="off"
            spellcheck={false}
            value={own ?? checked?.text}
            onInput={(event) => void edit(event.currentTarget.value)}
          />
        )}
      </Control>
      {isLocked && (
        <>
          <p class="notice">
            The form cannot show all of this text, so it is switched off and the text is played.{" "}
            <button onClick={() => change({})}>Discard the text, and use the form</button>
          </p>
          <DropZone zone="league" label="Add a file that the text names" onAdopted={(it) => setSetup(it.setup)} />
        </>
      )}
    </details>
  );
}
