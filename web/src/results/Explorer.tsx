// The explorer goes from a proposal to a Pokémon, to one of its matchups, and to one battle of that.
import { useMemo, useState } from "preact/hooks";
import type { Job } from "../engine/job";
import type { Lead, Listing, Report } from "../engine/types";
import { Dialog, Select, TextField } from "../form/fields";
import { useAnswer, useFocus } from "../hooks";
import { Battle } from "./Battle";

const ROWS_IN_VIEW = 14;

export function Explorer({ job, report }: { job: Job; report: Report }) {
  const [item, setItem] = useState(0);
  const [side, setSide] = useState<string>();
  const [hasMoved, setHasMoved] = useState(false);
  const [battle, setBattle] = useState<{ title: string; lead: Lead }>();
  // eslint-disable-next-line react-hooks/exhaustive-deps -- Each new report has new numbers behind the same request.
  const request = useMemo(() => ({ ask: "explore", item, side: side ?? null }) as const, [item, side, report]);
  const { reply: listing, error, isFresh } = useAnswer(request, job.keeper.ask);
  const goTo = (next?: string) => {
    setSide(next);
    setHasMoved(true);
  };
  const choose = (title: string, row: number) => {
    const lead = listing?.battles[row];
    if (lead) setBattle({ title, lead });
    else if (isFresh || !side) goTo(title);
  };
  return (
    <section class="explorer" aria-label="Look closer">
      <Heading
        key={side}
        takesFocus={hasMoved}
        text={side ? `${side}: choose a matchup to read a battle` : "Look closer: choose a Pokémon"}
      />
      {report.items.length > 1 && (
        <Select
          label="Proposal"
          value={String(item)}
          options={report.items.map((title, place) => [String(place), title] as const)}
          onChange={(place) => setItem(Number(place))}
        />
      )}
      {side && (
        <button class="link" onClick={() => goTo()}>
          ‹ All Pokémon
        </button>
      )}
      <p role="alert" class="mistake">
        {error}
      </p>
      {listing && <Rows key={listing.battles.length > 0} listing={listing} onChoose={choose} />}
      {battle && (
        <Dialog title={battle.title} onClose={() => setBattle(undefined)}>
          <Battle job={job} lead={battle.lead} />
        </Dialog>
      )}
    </section>
  );
}

function Heading({ text, takesFocus }: { text: string; takesFocus: boolean }) {
  return (
    <h3 ref={useFocus<HTMLHeadingElement>(takesFocus)} tabindex={-1}>
      {text}
    </h3>
  );
}

function Rows({
  listing: { headings, rows },
  onChoose,
}: {
  listing: Listing;
  onChoose: (title: string, row: number) => void;
}) {
  const [words, setWords] = useState("");
  const isLong = rows.length > ROWS_IN_VIEW;
  const style = (column: number) => (headings[column]?.startsWith(">") ? "n" : undefined);
  return (
    <>
      {isLong && <TextField label={`Search these ${rows.length}`} value={words} onInput={setWords} />}
      <div class={isLong ? "scroll long" : "scroll"}>
        <table>
          <thead>
            <tr>
              {headings.map((heading, column) => (
                <th key={column} class={style(column)}>
                  {heading.replace(/^>/, "")}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([title = "", ...cells], row) => (
              <tr key={row} hidden={isLong && !title.toLowerCase().includes(words.trim().toLowerCase())}>
                <td>
                  <button class="link" onClick={() => onChoose(title, row)}>
                    {title}
                  </button>
                </td>
                {cells.map((cell, column) => (
                  <td key={column} class={style(column + 1)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
