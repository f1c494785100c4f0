// These types are shared by the judge's modules.
import type { Battle, Dex } from "@pkmn/sim";

export type GenerationDex = ReturnType<typeof Dex.forGen>;
export type Pokemon = Battle["sides"][0]["pokemon"][0];
export type ActiveMove = NonNullable<Battle["activeMove"]>;

/** Every Pokémon has this much health, of which the games' fractions are whole numbers. */
export const HEALTH = 800;

export interface Entrant {
  species: string;
  gender: "M" | "F" | "N";
  moves: string[];
  ability: string;
  item?: string;
  health: number;
  status?: string;
  stages: Record<string, number>;
}

/** A roll succeeds when its chance is above the luck of its kind. Any pick among equals is the middle one. */
export interface Luck {
  accuracy: number;
  crit: number;
  effect: number;
}

export interface Situation {
  /** The subject is the move, ability or item that the situation was made for. */
  subject: string;
  seed: number;
  generation: number;
  doubles: boolean;
  luck: Luck;
  teams: Entrant[][];
}

/** An order names its Pokémon and its target by their numbers in the two teams together. One with no move is a switch. */
export interface Order {
  who: number;
  move?: string;
  target: number;
}

/** Numbers are compared within a tolerance, and texts exactly. */
export type Facts = Record<string, number | string>;

export interface Action {
  orders: Order[];
  facts: Facts;
}
