// Every part of the form reads the set-up, and what the engine made of it, from this context.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Checked, Field, Names, Remark, Setup } from "../engine/types";

export interface FormState {
  setup: Setup;
  /** This is a set-up with the same league, and stays the same object until the league changes. */
  ofLeague: Setup;
  setSetup: (next: Setup | ((now: Setup) => Setup)) => void;
  change: (fields: Partial<Setup>) => void;
  /** Takes what the engine has changed in a set-up, and keeps whatever else was edited while it worked. */
  merge: (before: Setup, after: Setup) => void;
  checked?: Checked;
  /** The check is of the set-up as it is now. */
  isChecked: boolean;
  checkError?: string;
  names?: Names;
}

export const Form = createContext<FormState | undefined>(undefined);

export function useSetup(): FormState {
  const form = useContext(Form);
  if (!form) throw new Error("The form has no set-up.");
  return form;
}

export function useRemarks(field?: Field): { mistakes: Remark[]; warnings: Remark[] } {
  const { checked } = useSetup();
  const own = (remarks: Remark[] = []) => remarks.filter((it) => JSON.stringify(it.field) === JSON.stringify(field));
  return { mistakes: own(checked?.mistakes), warnings: own(checked?.warnings) };
}

export function without<T>(list: T[], place: number): T[] {
  return list.filter((_, other) => other !== place);
}
