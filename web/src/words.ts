// These are the page's own words for its tasks, and for lengths of time. All words about results come from the engine.
import type { Task } from "./engine/types";

export const TASKS: Record<Task, { tab: string; question: string; action: string }> = {
  vote: { tab: "Vote", question: "What would a proposal do?", action: "Measure the proposals" },
  duel: { tab: "Duel", question: "Who wins between these two?", action: "Play the duel" },
  sweep: { tab: "Sweep", question: "What does each value of a range do?", action: "Sweep the values" },
  rank: { tab: "Rank", question: "Who is too strong, and why?", action: "Rank them" },
  tune: { tab: "Tune", question: "Which value would meet our aim?", action: "Find the values" },
};

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  if (seconds < 8) return "a few seconds";
  if (seconds < 55) return `about ${counted(Math.round(seconds / 10) * 10, "second")}`;
  if (seconds < 5400) return `about ${counted(Math.round(seconds / 60), "minute")}`;
  return `about ${counted(Math.round(seconds / 3600), "hour")}`;
}

/** The engine sets names off as a terminal would. */
export function withQuotes(message: string): string {
  return message.replace(/`([^`]*)`/g, "“$1”");
}
