// This module is the seeded source of every choice in a situation.
import { PRNG } from "@pkmn/sim";

export class Random {
  private readonly source: PRNG;

  constructor(seed: number) {
    this.source = new PRNG(`gen5,${(Math.imul(seed + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0").repeat(2)}`);
  }

  chance(probability: number): boolean {
    return this.source.random() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return this.source.sample(items);
  }
}
