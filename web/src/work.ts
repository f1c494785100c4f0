// This file decides which set-up the page opens with. Nothing here starts a job.
import { ask, messageOf } from "./engine/client";
import type { Setup } from "./engine/types";
import { loadSetup, setAside } from "./store";

const LINK_MARK = "#setup=";

export interface Opened {
  setup: Setup;
  notice?: string;
}

export function linkTo(packed: string): string {
  return location.href.replace(/#.*/, "") + LINK_MARK + packed;
}

export async function openLink(link: string): Promise<Setup> {
  if (!link.includes(LINK_MARK)) throw new Error("This is not a link that the page made.");
  return ask({ ask: "open_link", link: link.slice(link.indexOf(LINK_MARK) + LINK_MARK.length).trim() });
}

/** The link then leaves the address bar, or a reload would undo what has been changed since. */
export function takeLink(): string | undefined {
  const link = location.hash;
  if (!link.startsWith(LINK_MARK)) return undefined;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  return link;
}

export async function openWork(): Promise<Opened> {
  const text = await loadSetup();
  try {
    if (text) return { setup: await ask({ ask: "open", text }) };
  } catch (error) {
    setAside(text ?? "");
    const notice = `Your stored work cannot be opened here, and has been set aside. ${messageOf(error)}`;
    return { setup: await ask({ ask: "example" }), notice };
  }
  return { setup: await ask({ ask: "example" }) };
}
