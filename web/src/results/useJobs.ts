// Each task keeps its last two jobs. Only one plays at a time, since each would use every core.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { Job } from "../engine/job";
import type { PlayedPiece, Setup, Task } from "../engine/types";
import { hasEarlierJob, loadJob, newJob, type StoredJob, swapJobs } from "../store";

export interface Jobs {
  /** This is the job of the task that is shown. */
  current?: Job;
  busy?: Job;
  /** A job of the same battles can hand its pieces on. */
  start: (setup: Setup, pieces?: PlayedPiece[]) => void;
  /** Swaps the current job for the one before it, if there is one. */
  swap?: () => void;
  resume: (job: Job) => void;
}

export function useJobs(task: Task): Jobs {
  const jobs = useRef<Partial<Record<Task, Job>>>({}).current;
  const [, setChanges] = useState(0);
  const [hasEarlier, setHasEarlier] = useState(false);
  const current = jobs[task];
  const isRedrawDue = useRef(false);
  // Pieces can come by the hundred each second.
  const redraw = useCallback(() => {
    if (isRedrawDue.current) return;
    isRedrawDue.current = true;
    setTimeout(() => {
      isRedrawDue.current = false;
      setChanges((count) => count + 1);
    }, 100);
  }, []);

  useEffect(() => {
    const open = (stored?: StoredJob) => {
      if (stored) jobs[task] ??= new Job(stored, "open", redraw);
      redraw();
    };
    // Without a database there is nothing to open, which the first attempt to save has already said.
    if (!current) loadJob(task).then(open, () => undefined);
    void hasEarlierJob(task).then(setHasEarlier);
  }, [task, current, jobs, redraw]);

  const play = (stored: StoredJob) => {
    jobs[stored.setup.task] = new Job(stored, "play", redraw);
    setChanges((count) => count + 1);
  };
  const makeRoom = (of: Task) => {
    for (const job of Object.values<Job | undefined>(jobs)) job?.stop();
    jobs[of]?.close();
  };
  const swap = () => {
    current?.close();
    swapJobs(task);
    jobs[task] = undefined;
    redraw();
  };
  return {
    current,
    swap: hasEarlier ? swap : undefined,
    busy: Object.values(jobs).find((job?: Job) => job?.isBusy),
    start: (setup, pieces) => {
      makeRoom(setup.task);
      play(newJob(setup, pieces));
    },
    resume: ({ stored }) => {
      makeRoom(stored.setup.task);
      play(stored);
    },
  };
}
