// The referee's calculator works out one use of a move, as its fields are filled in.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Combatant, Question } from "./engine/types";
import { useSetup } from "./form/context";
import { Checkbox, Section, Select, TextField } from "./form/fields";
import { LeagueFields } from "./form/League";
import { useAnswer } from "./hooks";
import { ReportHtml } from "./results/ReportHtml";
import { keepForWindow, keptForWindow } from "./store";

const STAGES = [6, 5, 4, 3, 2, 1, 0, -1, -2, -3, -4, -5, -6].map(
  (it) => [String(it), it > 0 ? `+${it}` : String(it)] as const,
);
const PLAIN = { ability: "", item: "", nature: "", health: "", exp: "", stage: 0 };
const FIRST_QUESTION: Question = {
  attacker: { species: "Machamp", ...PLAIN },
  defender: { species: "Snorlax", ...PLAIN },
  move_name: "Cross Chop",
  ...{ burn: "", weather: "", defender_status: "", hits: "", incoming: "", has_screen: false },
};
const KEPT = "calculator 1";

function orNone(words: string[] = []) {
  return [["", "none"] as const, ...words.map((word) => [word, word] as const)];
}

/** The bar keeps the result in view on a phone. A job that is playing needs it for its progress. */
export function Calculator({ hasBar }: { hasBar: boolean }) {
  const { ofLeague: setup, names } = useSetup();
  const [question, setQuestion] = useState(
    () => (JSON.parse(keptForWindow(KEPT) ?? "null") as Question | null) ?? FIRST_QUESTION,
  );
  const request = useMemo(() => ({ ask: "calculate", setup, question }) as const, [setup, question]);
  const { reply, error } = useAnswer(request, undefined, 150);
  const change = (fields: Partial<Question>) => setQuestion({ ...question, ...fields });
  useEffect(() => keepForWindow(KEPT, JSON.stringify(question)), [question]);
  return (
    <>
      <div class="columns">
        <div class="setup">
          <h2>What does this move do?</h2>
          <Section title="League">
            <LeagueFields />
          </Section>
          <Section title="Attacker">
            <Side side={question.attacker} stage="Attack stage" onChange={(attacker) => change({ attacker })}>
              <TextField
                label="Move"
                list="moves"
                value={question.move_name}
                onInput={(move_name) => change({ move_name })}
              />
            </Side>
          </Section>
          <Section title="Defender">
            <Side side={question.defender} stage="Defence stage" onChange={(defender) => change({ defender })} />
          </Section>
          <details>
            <summary>Weather, burns and the rest</summary>
            <div class="grid">
              <Select
                label="Weather"
                options={orNone(names?.weathers)}
                value={question.weather}
                onChange={(weather) => change({ weather })}
              />
              <Select
                label="Attacker's burn"
                options={orNone(names?.burns)}
                value={question.burn}
                onChange={(burn) => change({ burn })}
              />
              <Select
                label="Defender's status"
                options={orNone(names?.statuses)}
                value={question.defender_status}
                onChange={(defender_status) => change({ defender_status })}
              />
              <TextField label="Number of hits" value={question.hits} onInput={(hits) => change({ hits })} />
              <TextField
                label="Damage to counter or stop"
                value={question.incoming}
                onInput={(incoming) => change({ incoming })}
              />
            </div>
            <Checkbox
              label="Behind Reflect or Light Screen"
              isChecked={question.has_screen}
              onChange={(has_screen) => change({ has_screen })}
            />
          </details>
        </div>
        <section class="results" aria-label="Calculation">
          <p class="mistake">{error}</p>
          {reply && <ReportHtml html={reply[1]} />}
        </section>
      </div>
      {hasBar && (
        <div class="run">
          <p role="status" class={error ? "mistake" : "brief"}>
            {error ?? reply?.[0]}
          </p>
        </div>
      )}
    </>
  );
}

function Side(props: {
  side: Combatant;
  stage: string;
  onChange: (side: Combatant) => void;
  children?: preact.ComponentChildren;
}) {
  const { side, onChange } = props;
  const text = (
    label: string,
    key: Exclude<keyof Combatant, "stage">,
    list?: "species" | "abilities" | "items" | "natures",
  ) => (
    <TextField
      label={label}
      placeholder={key === "ability" || key === "item" ? "None" : undefined}
      list={list}
      value={side[key]}
      onInput={(value) => onChange({ ...side, [key]: value })}
    />
  );
  return (
    <>
      <div class="grid">
        {text("Species", "species", "species")}
        {props.children}
        <Select
          label={props.stage}
          options={STAGES}
          value={String(side.stage)}
          onChange={(stage) => onChange({ ...side, stage: Number(stage) })}
        />
        {text("Ability", "ability", "abilities")}
      </div>
      <details>
        <summary>Item, nature, health and EXP</summary>
        <div class="grid">
          {text("Item", "item", "items")}
          {text("Nature", "nature", "natures")}
          {text("Health left", "health")}
          {text("EXP", "exp")}
        </div>
      </details>
    </>
  );
}
