// The form has the sections that the current task needs. The same set-up can be seen and edited as text.
import { useEffect, useState } from "preact/hooks";
import type { PlayLevel } from "../engine/types";
import { TASKS } from "../words";
import { Aims, Axes } from "./Axes";
import { useSetup } from "./context";
import { Remarks, Section, Select, TextField } from "./fields";
import { LeagueFields } from "./League";
import { Proposals } from "./Proposals";
import { RosterFields } from "./Roster";
import { SetFields } from "./SetFields";
import { TextView } from "./TextView";

const LEVELS: [PlayLevel, string][] = [
  ["quick", "Quick: fast, and easy to beat"],
  ["strong", "Strong: a search of each matchup"],
  ["thorough", "Thorough: a long search, for a final answer"],
];
const MOST_AXES = { sweep: 2, dials: 4 };

export function SetupForm() {
  const { setup, change } = useSetup();
  const { task } = setup;
  const [isTextChosen, setIsTextChosen] = useState(false);
  // A text that says more than the form can is what is played, so the form would only mislead.
  const hasOwnText = setup.texts[task] !== undefined;
  const isText = isTextChosen || hasOwnText;
  useEffect(() => setIsTextChosen((was) => was || hasOwnText), [hasOwnText]);
  const axes = (key: keyof typeof MOST_AXES) => (
    <Section title="Values to vary">
      <Axes axes={setup[key]} most={MOST_AXES[key]} onChange={(next) => change({ [key]: next })} />
    </Section>
  );
  return (
    <div class="setup">
      <h2>{TASKS[task].question}</h2>
      {isText ? (
        <TextView onClose={() => setIsTextChosen(false)} />
      ) : (
        <Section title="League">
          <LeagueFields />
        </Section>
      )}
      {task === "vote" && !isText && (
        <Section title="Proposals">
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
      {!isText &&
        (task === "duel" ? (
          <Duel />
        ) : (
          <Section title="Pokémon">
            <RosterFields />
          </Section>
        ))}
      <Remarks field="job" />
      {!isText && <Settings />}
      {!isText && (
        <p>
          <button class="link" onClick={() => setIsTextChosen(true)}>
            See or edit it as text
          </button>
        </p>
      )}
    </div>
  );
}

function Duel() {
  const { setup, change } = useSetup();
  const { duel } = setup;
  return (
    <>
      {duel.map((set, place) => (
        <Section key={place} title={place === 0 ? "First Pokémon" : "Second Pokémon"}>
          <SetFields set={set} onChange={(next) => change({ duel: place === 0 ? [next, duel[1]] : [duel[0], next] })} />
          <Remarks field={{ set: place }} />
        </Section>
      ))}
    </>
  );
}

/** Each setting has its label, what a blank stands for, and a hint. */
const SETTINGS = {
  title: ["Title of the vote", "Named by its proposals", ""],
  margin: ["Margin", "1", "A change of fewer wins in 100 than this is too small to care about."],
  battles: ["Battles for each matchup", "As many as are needed", "More battles give narrower intervals."],
  opponents: ["Opponents for each Pokémon", "As many as are needed", "An even number, or all."],
  seed: ["Seed", "1", "The same seed gives the same battles."],
} as const;

/** The tasks share these, so the closed fold says which are set. It opens by itself on a mistake. */
function Settings() {
  const { setup, change, checked } = useSetup();
  const isVote = setup.task === "vote";
  const isSampled = setup.task === "rank" || (isVote && setup.roster.source === "dex");
  const applies = { title: isVote, margin: isVote, battles: true, opponents: isSampled, seed: true };
  const keys = (Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]).filter((key) => applies[key]);
  const given = keys.filter((key) => setup[key].trim()).map((key) => `, ${key} ${setup[key]}`);
  const hasMistake = checked?.mistakes.some(({ field }) => keys.some((key) => key === field)) ?? false;
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => setIsOpen((was) => was || hasMistake), [hasMistake]);
  return (
    <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>
        Settings: {setup.play} play{given}
      </summary>
      <Select label="Strength of play" value={setup.play} options={LEVELS} onChange={(play) => change({ play })} />
      {keys.map((key) => {
        const [label, placeholder, hint] = SETTINGS[key];
        return (
          <TextField
            key={key}
            {...{ label, placeholder, hint }}
            field={key}
            value={setup[key]}
            onInput={(value) => change({ [key]: value })}
          />
        );
      })}
    </details>
  );
}
