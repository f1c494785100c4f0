// Each task keeps its last job. Only one plays at a time, since each would use every core.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { Job } from "../engine/job";
import type { Setup, Task } from "../engine/types";
import { loadJob, newJob, type StoredJob } from "../store";

export interface Jobs {
  /** This is the job of the task that is shown. */
  current?: Job;
  busy?: Job;
  start: (setup: Setup) => void;
  resume: (job: Job) => void;
}

export function useJobs(task: Task): Jobs {
  const jobs = useRef<Partial<Record<Task, Job>>>({}).current;
  const [, setChanges] = useState(0);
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
    if (!jobs[task]) loadJob(task).then(open, () => undefined);
  }, [task, jobs, redraw]);

  const play = (stored: StoredJob) => {
    jobs[stored.setup.task] = new Job(stored, "play", redraw);
    setChanges((count) => count + 1);
  };
  const makeRoom = (of: Task) => {
    for (const job of Object.values(jobs)) job.stop();
    jobs[of]?.close();
  };
  return {
    current: jobs[task],
    busy: Object.values(jobs).find((job) => job.isBusy),
    start: (setup) => {
      makeRoom(setup.task);
      play(newJob(setup));
    },
    resume: ({ stored }) => {
      makeRoom(stored.setup.task);
      play(stored);
    },
  };
}
