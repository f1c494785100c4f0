// A Job deals its pieces out to a worker for each core. One more worker, the keeper, adds up their counts.
import { saveJob, type StoredJob } from "../store";
import { Client, Crash, messageOf, WORKERS } from "./client";
import type { DuePiece, Outline, Pass, PlayedPiece, Report } from "./types";

/** Making a provisional report gets at most one part in this many of the keeper's time. */
const REPORT_SHARE = 8;
const LEAST_MS_BETWEEN_REPORTS = 2000;
const MS_BETWEEN_SAVES = 1000;

export interface JobState {
  status: "starting" | "playing" | "stopped" | "done";
  pass?: Pass;
  /** The fraction is of the pass that is being played. */
  fraction: number;
  secondsLeft?: number;
  report?: Report | null;
  trouble?: string;
}

export class Job {
  state: JobState = { status: "starting", fraction: 0 };
  outline?: Outline;
  readonly keeper = new Client();
  private players: Client[] = [];
  private isStopped: boolean;
  private lastSave = performance.now();
  private nextReport = Infinity;
  /** The rate of play is measured from this time and this many pieces. */
  private mark = { time: 0, pieces: 0 };

  /** A job that is only opened shows what its pieces come to, and plays no more. */
  constructor(
    readonly stored: StoredJob,
    mode: "play" | "open",
    private readonly onChange: () => void,
  ) {
    this.isStopped = mode === "open";
    void this.work();
  }

  get isBusy(): boolean {
    return !this.isStopped && this.state.status !== "done";
  }

  /** Only the pieces that are under way are lost. */
  stop(): void {
    this.isStopped = true;
    for (const player of this.players.splice(0)) player.close();
    this.save();
    if (this.state.status !== "done") this.change({ status: "stopped" });
  }

  close(): void {
    this.stop();
    this.keeper.close();
  }

  private change(change: Partial<JobState>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }

  private async work(): Promise<void> {
    try {
      this.outline = await this.keeper.ask({ ask: "begin", setup: this.stored.setup });
      await this.keeper.ask({ ask: "add", pieces: this.stored.pieces });
      let isComplete = true;
      for (const pass of this.outline.passes) {
        isComplete &&= await this.playPass(pass);
        await this.report();
      }
      if (isComplete) this.change({ status: "done" });
    } catch (error) {
      this.change({ trouble: `${messageOf(error)} Your set-up and the battles so far are kept.` });
    }
    this.stop();
  }

  /** Says whether the pass is complete. Its pieces come in stages, each chosen from the counts of those before. */
  private async playPass(pass: Pass): Promise<boolean> {
    this.mark = { time: performance.now(), pieces: this.played(pass) };
    for (;;) {
      const due = await this.keeper.ask({ ask: "due", pass });
      if (due.length === 0) return true;
      const total = Math.max(this.played(pass) + due.length, this.outline?.matchups ?? 0);
      this.showProgress(pass, total);
      if (this.isStopped) return false;
      this.hirePlayers(due.length);
      await Promise.all(this.players.map((player) => this.keepBusy(player, pass, due, total)));
    }
  }

  private played(pass: Pass): number {
    return this.stored.pieces.reduce((count, piece) => count + Number(piece.pass === pass), 0);
  }

  /** After a crash nobody is hired, since memory may be short. */
  private hirePlayers(pieces: number): void {
    while (this.players.length < Math.min(WORKERS, pieces) && !this.state.trouble) {
      const player = new Client();
      // A failure here shows in the player's first piece.
      player.ask({ ask: "begin", setup: this.stored.setup }).catch(() => undefined);
      this.players.push(player);
    }
  }

  private async keepBusy(player: Client, pass: Pass, due: DuePiece[], total: number): Promise<void> {
    while (due.length > 0 && !player.end) {
      const seat = this.players.indexOf(player);
      const own = due.findIndex((it) => it.affinity % this.players.length === seat);
      const piece = due.splice(Math.max(own, 0), 1)[0]?.piece ?? "";
      try {
        this.take(await player.ask({ ask: "play", pass, piece }));
        this.showProgress(pass, total);
      } catch (error) {
        if (!this.isStopped) this.dismiss(player, error);
      }
    }
  }

  /** The player's piece is due again in the next stage. */
  private dismiss(player: Client, error: unknown): void {
    this.players = this.players.filter((other) => other !== player);
    player.close();
    if (!(error instanceof Crash) || this.players.length === 0) throw error;
    this.change({ trouble: `${error.message} The others go on, and nothing is lost.` });
  }

  private take(piece: PlayedPiece): void {
    this.stored.pieces.push(piece);
    // A keeper that is gone fails the next request for pieces too, which tells the user.
    this.keeper.ask({ ask: "add", pieces: [piece] }).catch(() => undefined);
    if (this.keeper.end) throw new Error(this.keeper.end.message);
    if (performance.now() > this.lastSave + MS_BETWEEN_SAVES) this.save();
    if (performance.now() > this.nextReport) this.report().catch(() => undefined);
  }

  private showProgress(pass: Pass, total: number): void {
    const [played, seconds] = [this.played(pass), (performance.now() - this.mark.time) / 1000];
    const fresh = played - this.mark.pieces;
    const secondsLeft = fresh > WORKERS && seconds > 2 ? (seconds / fresh) * (total - played) : undefined;
    this.change({ status: this.isStopped ? "stopped" : "playing", pass, fraction: played / total, secondsLeft });
  }

  private async report(): Promise<void> {
    const started = performance.now();
    this.nextReport = Infinity;
    const report = await this.keeper.ask({ ask: "report" });
    this.nextReport = started + Math.max(LEAST_MS_BETWEEN_REPORTS, REPORT_SHARE * (performance.now() - started));
    if (report?.html !== this.state.report?.html || !report?.provisional) this.change({ report });
  }

  private save(): void {
    if (!this.outline || this.stored.pieces.length === this.stored.saved) return;
    this.stored.seconds += (performance.now() - this.lastSave) / 1000;
    this.lastSave = performance.now();
    saveJob(this.stored, this.outline.release);
  }
}
