// One battle is told action by action. In a vote it is told under NO and under YES, side by side, on the same dice.
import { Fragment } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Job } from "../engine/job";
import type { Lead, Telling } from "../engine/types";
import { Checkbox, TextField } from "../form/fields";
import { useAnswer } from "../hooks";
import { Posts } from "./Posts";

export function Battle({ job, lead: { address, first, counted } }: { job: Job; lead: Lead }) {
  const [number, setNumber] = useState(String(first));
  const [hasRolls, setHasRolls] = useState(false);
  const request = useMemo(() => ({ ask: "battle", address, number }) as const, [address, number]);
  const { reply: telling, error } = useAnswer(request, job.keeper.ask);
  return (
    <div class="battle">
      <div class="row">
        <TextField label="Battle number" value={number} onInput={setNumber} />
        <button onClick={() => setNumber(String((parseInt(number) || 0) + 1))}>Next battle</button>
        <Checkbox label="Show the rolls" isChecked={hasRolls} onChange={setHasRolls} />
      </div>
      <p role="alert" class="mistake">
        {error}
      </p>
      {Number(number) > counted && (
        <p class="warning">
          Only the first {counted.toLocaleString("en")} battles were counted, so this is not one of them.
        </p>
      )}
      {!telling && !error && <p role="status">Finding the orders…</p>}
      {telling && <Told telling={telling} hasRolls={hasRolls} />}
      {telling && (
        <details>
          <summary>Quote it in a forum</summary>
          <Posts label="The battle in BBCode" posts={telling.posts} />
        </details>
      )}
    </div>
  );
}

function Told({ telling: { rows, parting, remark }, hasRolls }: { telling: Telling; hasRolls: boolean }) {
  const mark = useRef<HTMLTableCellElement>(null);
  return (
    <>
      {parting === null ? (
        <p>{remark}</p>
      ) : (
        <button class="link" onClick={() => mark.current?.scrollIntoView({ block: "center" })}>
          Go to where the two battles part
        </button>
      )}
      <table>
        {remark && (
          <thead>
            <tr>
              <th>Under NO</th>
              <th>Under YES</th>
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((columns, row) => (
            <Fragment key={row}>
              {row === parting && (
                <tr>
                  <td ref={mark} colSpan={2} class="parting">
                    {remark}
                  </td>
                </tr>
              )}
              <tr>
                {columns.map((lines, column) => (
                  <td key={column}>
                    {lines.map(({ style, text }, place) => (
                      <p key={place} class={`told-${style}`} hidden={style === "roll" && !hasRolls}>
                        {text}
                      </p>
                    ))}
                  </td>
                ))}
              </tr>
            </Fragment>
          ))}
        </tbody>
      </table>
    </>
  );
}
