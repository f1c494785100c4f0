// The app holds the set-up, and lays out the page around it.
import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Calculator } from "./Calculator";
import { messageOf, WORKERS } from "./engine/client";
import type { Setup, Task } from "./engine/types";
import { Form, type FormState } from "./form/context";
import { NameLists } from "./form/fields";
import { SetupForm } from "./form/SetupForm";
import { useAnswer } from "./hooks";
import { Results } from "./results/Results";
import { RunBar } from "./results/RunBar";
import { useJobs } from "./results/useJobs";
import { Sharing } from "./Sharing";
import { saveSetup, setAside } from "./store";
import { TASKS } from "./words";
import { type Opened, openLink, takeLink } from "./work";

const MS_OF_TYPING = 150;
const UNSAVED =
  "This browser will not store your work, so it would not survive a reload. Save it as a file, under Share.";

export function App({ opened }: { opened: Opened }) {
  const [setup, setSetup] = useState(opened.setup);
  const [notice, setNotice] = useState(opened.notice);
  const [isCalculating, setIsCalculating] = useState(false);
  const form = useForm(setup, setSetup);
  const jobs = useJobs(setup.task);
  const latest = useRef(setup);

  /** Takes another set-up whole. The one that it replaces can be had back. */
  const replace = useCallback((next: Setup, why: string) => {
    const text = JSON.stringify(latest.current);
    if (text !== JSON.stringify(next)) setAside(text);
    setSetup(next);
    setIsCalculating(false);
    setNotice(`${why} Your earlier set-up is under Open.`);
    scrollTo(0, 0);
  }, []);

  useEffect(() => {
    latest.current = setup;
    saveSetup(JSON.stringify(setup));
  }, [setup]);

  useEffect(() => {
    const followLink = () => {
      const link = takeLink();
      if (link)
        openLink(link).then(
          (next) => replace(next, "This set-up came from a link."),
          (error: unknown) => setNotice(messageOf(error)),
        );
    };
    followLink();
    addEventListener("hashchange", followLink);
    addEventListener("unsaved", () => setNotice(UNSAVED), { once: true });
    // A browser would leave the page to show a file that is dropped beside the mark.
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
      event.preventDefault();
      setNotice("Drop a file on one of the dashed boxes, which says what it is for.");
      scrollTo(0, 0);
    });
  }, [replace]);

  const show = (task: Task) => {
    setIsCalculating(false);
    setSetup({ ...setup, task });
  };

  return (
    <Form.Provider value={form}>
      <header class="top">
        <h1>
          asbsim <span>measures rule changes for Anime-Style Battling leagues</span>
        </h1>
        <Sharing replace={replace} />
        <nav aria-label="Tasks">
          {(Object.keys(TASKS) as Task[]).map((task) => (
            <button key={task} aria-current={!isCalculating && task === setup.task} onClick={() => show(task)}>
              {TASKS[task].tab}
            </button>
          ))}
          <button aria-current={isCalculating} onClick={() => setIsCalculating(true)}>
            Calculator
          </button>
        </nav>
      </header>
      <main>
        <div role="status">
          {notice && (
            <p class="notice">
              {notice} <button onClick={() => setNotice(undefined)}>Dismiss</button>
            </p>
          )}
        </div>
        {isCalculating ? (
          <Calculator hasBar={!jobs.busy} />
        ) : (
          <div class="columns">
            <SetupForm key={setup.task} />
            <Results jobs={jobs} replace={replace} />
          </div>
        )}
        {(!isCalculating || jobs.busy) && <RunBar jobs={jobs} />}
        <NameLists />
      </main>
    </Form.Provider>
  );
}

function useForm(setup: Setup, setSetup: FormState["setSetup"]): FormState {
  const check = useMemo(() => ({ ask: "check", setup, workers: WORKERS }) as const, [setup]);
  const { reply: checked, error, isFresh } = useAnswer(check, undefined, MS_OF_TYPING);
  const { league, files } = setup;
  // eslint-disable-next-line react-hooks/exhaustive-deps -- What is known of a league depends on these two alone.
  const ofLeague = useMemo(() => setup, [league, files]);
  const names = useAnswer(useMemo(() => ({ ask: "names", setup: ofLeague }) as const, [ofLeague])).reply;
  const change = (fields: Partial<Setup>) => setSetup((now) => ({ ...now, ...fields }));
  const merge = (before: Setup, after: Setup) => {
    const isChanged = (key: string, value: unknown) =>
      JSON.stringify(value) !== JSON.stringify(before[key as keyof Setup]);
    change(Object.fromEntries(Object.entries(after).filter(([key, value]) => isChanged(key, value))));
  };
  return { setup, ofLeague, setSetup, change, merge, checked, isChecked: isFresh, checkError: error, names };
}
