// The bar at the foot of the page has the estimate and the button that starts a job, and then its progress.
import type { Job } from "../engine/job";
import { useSetup } from "../form/context";
import { counted, duration, TASKS } from "../words";
import type { Jobs } from "./useJobs";

function showResults(): void {
  document.getElementById("results")?.scrollIntoView();
}

function showMistake(): void {
  const mistake = document.querySelector(".setup .mistake:not(:empty)");
  mistake?.scrollIntoView({ block: "center" });
  mistake
    ?.closest(".control, .card, .section")
    ?.querySelector<HTMLElement>("input, select, textarea")
    ?.focus({ preventScroll: true });
}

interface Offer {
  words: string;
  action: string;
  act?: () => void;
}

/** One button serves throughout, so that the keyboard's focus stays on it. */
export function RunBar({ jobs }: { jobs: Jobs }) {
  const idle = useOffer(jobs);
  const { busy } = jobs;
  const { words, action, act } = busy ? { words: progress(busy), action: "Stop", act: () => busy.stop() } : idle;
  return (
    <div class="run">
      {busy && (
        <progress aria-label="Progress" value={busy.state.status === "playing" ? busy.state.fraction : undefined} />
      )}
      <button class={busy ? undefined : "primary"} aria-disabled={!act} onClick={act}>
        {action}
      </button>
      <p>{words}</p>
    </div>
  );
}

function progress({ state, stored }: Job): string {
  const stage = state.pass === "look" ? "taking a first look" : `${Math.floor(state.fraction * 100)}% played`;
  const left = state.secondsLeft === undefined ? "" : `, ${duration(state.secondsLeft)} left`;
  return `${TASKS[stored.setup.task].tab}: ${state.status === "starting" ? "starting" : stage + left}`;
}

function useOffer({ current, start, resume }: Jobs): Offer {
  const { setup, setSetup, checked, isChecked, checkError } = useSetup();
  const { action } = TASKS[setup.task];
  if (checkError) return { words: checkError, action: "Check again", act: () => setSetup({ ...setup }) };
  if (!checked || !isChecked) return { words: "Checking…", action };
  if (!checked.size) {
    return {
      words: `${counted(checked.mistakes.length, "thing")} to mend first.`,
      action: "Show me",
      act: showMistake,
    };
  }
  const { matchups, seconds } = checked.size;
  const size = counted(matchups, "matchup");
  const andShow = (act: () => void) => () => {
    act();
    showResults();
  };
  const played = current?.outline?.fingerprint;
  if (!current || played?.battles !== checked.fingerprint.battles) {
    return { words: `${size}: ${duration(seconds)} on a laptop.`, action, act: andShow(() => start(setup)) };
  }
  if (played.whole !== checked.fingerprint.whole) {
    const act = andShow(() => start(setup, [...current.stored.pieces]));
    return { words: "No battle needs to be played again.", action: "Use the new titles", act };
  }
  if (current.state.status === "done")
    return { words: `${size}: finished.`, action: "See the answer", act: showResults };
  return {
    words: `${size}: stopped, with what was played kept.`,
    action: "Go on",
    act: andShow(() => resume(current)),
  };
}
