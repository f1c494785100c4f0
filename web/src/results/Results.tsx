// The results have the answer, the ways to take it away, a way down to single battles, and the engine's whole report.
import { useState } from "preact/hooks";
import { messageOf, WORKERS } from "../engine/client";
import type { Job } from "../engine/job";
import type { Proposal, Report, Setup, Task } from "../engine/types";
import { downloadUpload, downloadWorkbook } from "../files";
import { useSetup } from "../form/context";
import { Dialog, Select } from "../form/fields";
import type { Replace } from "../Sharing";
import { TASKS } from "../words";
import { Explorer } from "./Explorer";
import { Posts } from "./Posts";
import { ReportHtml } from "./ReportHtml";
import type { Jobs } from "./useJobs";

export function Results({ jobs, replace }: { jobs: Jobs; replace: Replace }) {
  const { setup, checked, isChecked } = useSetup();
  const job = jobs.current;
  const { report, trouble } = job?.state ?? {};
  const isOutdated = isChecked && job?.outline && job.outline.fingerprint.battles !== checked?.fingerprint.battles;
  return (
    <section id="results" class="results" aria-label="Results" data-status={job?.state.status}>
      <div role="alert">{trouble && <p class="notice">{trouble}</p>}</div>
      {isOutdated && (
        <p class="notice">
          This is for the set-up as it was before your last changes.{" "}
          <button
            onClick={() => replace(withJobsFields(setup, job.stored.setup), "This is the set-up that was played.")}
          >
            Go back to that
          </button>
        </p>
      )}
      {jobs.swap && !job?.isBusy && (
        <p class="aside">
          <button class="link" onClick={jobs.swap}>
            Show the other of your last two answers
          </button>
        </p>
      )}
      <p role="status" class="unseen">
        {report && (report.provisional ? "A provisional answer is ready." : `Finished. ${report.answer}`)}
      </p>
      {job && report ? <Answer key={job.stored.id} job={job} report={report} /> : <Waiting job={job} />}
    </section>
  );
}

const OWN_FIELDS: Record<Task, (keyof Setup)[]> = {
  vote: ["title", "proposals", "margin"],
  duel: ["duel"],
  sweep: ["sweep"],
  rank: [],
  tune: ["dials", "aims"],
};

/** Goes back to the set-up of a job, but for what only the other tasks use. */
function withJobsFields(now: Setup, played: Setup): Setup {
  const ofOthers = Object.entries(OWN_FIELDS).flatMap(([task, fields]) => (task === played.task ? [] : fields));
  const texts = { ...now.texts, [played.task]: played.texts[played.task] };
  return { ...played, ...Object.fromEntries(ofOthers.map((field) => [field, now[field]])), texts };
}

function Waiting({ job }: { job?: Job }) {
  const { task } = useSetup().setup;
  if (job?.state.status === "stopped") return <p class="empty">The job was stopped before its first answer.</p>;
  if (job) return <p class="empty">Working on the first answer…</p>;
  return (
    <div class="empty">
      <p>
        Press <b>{TASKS[task].action}</b>, and the answer comes here.
      </p>
      <p>The battles are played on this device. Nothing is sent anywhere, and your work is kept in this browser.</p>
    </div>
  );
}

function Answer({ job, report }: { job: Job; report: Report }) {
  const { setup, change } = useSetup();
  const propose = (proposal: Proposal) => {
    change({ task: "vote", proposals: [...setup.proposals, proposal] });
    scrollTo(0, 0);
  };
  return (
    <div class={report.provisional ? "provisional" : undefined}>
      <h2>{report.title}</h2>
      {report.provisional && (
        <p class="notice">
          <b>Provisional.</b> {report.provisional} The numbers can still move beyond their intervals, and the verdicts
          can change.
        </p>
      )}
      <p class="answer main">{report.answer}</p>
      <p class="note">{report.facts}</p>
      {report.posts && <TakeAway job={job} posts={report.posts} />}
      <div class="row">
        {report.proposals.map(([words, proposal]) => (
          <button key={words} onClick={() => propose(proposal)}>
            Add to the vote: {words}
          </button>
        ))}
      </div>
      {report.items.length > 0 && <Explorer job={job} report={report} />}
      <ReportHtml html={report.html} canSaveCharts={!report.provisional} />
    </div>
  );
}

function TakeAway({ job, posts }: { job: Job; posts: [string[], string[]] }) {
  const [markup, setMarkup] = useState<"bbcode" | "markdown">();
  const [error, setError] = useState<string>();
  const complain = (cause: unknown) => setError(messageOf(cause));
  const saveWorkbook = () => void job.keeper.ask({ ask: "workbook" }).then(downloadWorkbook).catch(complain);
  const download = () => {
    const timing = { seconds: job.stored.seconds, finished_unix: Math.floor(Date.now() / 1000), workers: WORKERS };
    job.keeper.ask({ ask: "bundle", ...timing }).then(downloadUpload, complain);
  };
  const markups = [
    ["bbcode", "BBCode, for most forums"],
    ["markdown", "Markdown"],
  ] as const;
  return (
    <>
      <div class="row">
        <button onClick={() => setMarkup("bbcode")}>Forum post</button>
        <button onClick={download}>Download the results</button>
        <button onClick={saveWorkbook}>Tables for Excel</button>
      </div>
      <p role="alert" class="mistake">
        {error}
      </p>
      {markup && (
        <Dialog title="Forum post" onClose={() => setMarkup(undefined)}>
          <Select label="Format" value={markup} options={markups} onChange={setMarkup} />
          <Posts label="The post" posts={posts[markup === "bbcode" ? 0 : 1]} />
        </Dialog>
      )}
    </>
  );
}
