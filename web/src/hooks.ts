// These hooks put questions to a worker as the page's state changes.
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, messageOf } from "./engine/client";
import type { Ask, Replies, Request } from "./engine/types";

export interface Answer<T> {
  /** While a new reply is awaited, this is still the last one. */
  reply?: T;
  error?: string;
  isFresh: boolean;
}

/**
 * Asks again whenever the request is another object, so callers keep theirs with `useMemo`.
 * One request is under way at a time, and those that typing has overtaken are never sent.
 */
export function useAnswer<R extends Request>(
  request: R | undefined,
  asker: Ask = ask,
  delay = 0,
): Answer<Replies[R["ask"]]> {
  const [last, setLast] = useState<{ request?: R; reply?: Replies[R["ask"]]; error?: string }>({});
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    if (!request) return;
    let isWanted = true;
    const send = async () => {
      const answer =
        isWanted &&
        (await asker(request).then(
          (reply) => ({ reply }),
          (error: unknown) => ({ error: messageOf(error) }),
        ));
      if (answer && isWanted) setLast({ request, ...answer });
    };
    const timer = setTimeout(() => void (turn.current = turn.current.then(send)), delay);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [request, asker, delay]);
  return request ? { ...last, isFresh: last.request === request } : { isFresh: true };
}

/** Returns a ref for an element that takes the focus when it appears, if it is to. */
export function useFocus<E extends HTMLElement>(isWanted = true) {
  const element = useRef<E>(null);
  const isWantedAtFirst = useRef(isWanted);
  useEffect(() => {
    if (isWantedAtFirst.current) element.current?.focus();
  }, []);
  return element;
}
