// A table is one Showdown battle with forced rolls, whose handlers can be watched and replaced.
import { Battle, toID } from "@pkmn/sim";
import { Random } from "./random.js";
import { POOLS } from "./situations.js";
import { type Facts, HEALTH, type Pokemon, type Situation } from "./types.js";

type Method = (...args: never[]) => unknown;
type Call<F> = F extends (...args: infer A) => infer R ? (original: (...args: A) => R, ...args: A) => R : never;

/** Replaces a method of one object with a function that may call the original. */
export function wrap<T extends object, K extends keyof T>(target: T, name: K, wrapper: Call<T[K]>): void {
  const original = (target[name] as Method).bind(target);
  target[name] = ((...args: never[]) => (wrapper as (...all: unknown[]) => unknown)(original, ...args)) as T[K];
}

/** Speeds are multiplied by this, so that no factor rounds them. */
export const STAT_SCALE = 240;

export class Table {
  readonly battle: Battle;
  readonly random: Random;
  readonly pokemon: Pokemon[];
  /** These are the facts of the action under way. */
  facts: Facts = {};
  /** The action under way has met a difference that cannot be bridged, which is named here. */
  cutBy?: string;
  /** This holds the seat of the foe that each Pokémon's order names. */
  readonly aims = new Map<Pokemon, number>();
  /** This says what the rolls being made are for. */
  rolling: "accuracy" | "crit" | "secondary" | "other" = "other";
  private readonly silenced: string[] = [];

  constructor(readonly situation: Situation, prepare: (table: Table) => void) {
    const { generation, doubles, teams, seed } = situation;
    this.random = new Random(seed + 1);
    this.battle = new Battle({ formatid: toID(`gen${String(generation)}${doubles ? "doubles" : ""}customgame`), seed: "1,2,3,4" });
    this.battle.spreadModify = (base) => ({ hp: HEALTH, atk: base.atk * STAT_SCALE, def: base.def * STAT_SCALE, spa: base.spa * STAT_SCALE, spd: base.spd * STAT_SCALE, spe: base.spe * STAT_SCALE });
    this.forceRolls();
    const stats = { hp: 0, atk: 0, def: 0, spa: 0, spd: 0, spe: 0 };
    const [first, second] = teams.map((team) => team.map(({ species, gender, moves, ability, item }) => (
      { name: species, species, gender, moves, ability, item: item ?? "", nature: "Serious", level: 100, evs: stats, ivs: stats }
    )));
    this.battle.setPlayer("p1", { team: first });
    this.battle.setPlayer("p2", { team: second });
    this.pokemon = this.battle.sides.flatMap((side) => side.pokemon);
    this.pokemon.forEach((one, number) => { this.setUp(one, number); });
    prepare(this);
    this.applySilence();
  }

  id(pokemon: Pokemon): number {
    return this.pokemon.indexOf(pokemon);
  }

  lacks(name: string): boolean {
    return POOLS.some((pool) => pool.generation === this.situation.generation && pool.lacking.has(name));
  }

  cut(difference: string): void {
    this.cutBy ??= difference;
  }

  /** Runs some work with its rolls counted as being of one kind. */
  rollFor<T>(kind: Table["rolling"], work: () => T): T {
    const outer = this.rolling;
    this.rolling = kind;
    const result = work();
    this.rolling = outer;
    return result;
  }

  /** Takes some handlers out of the game, each written as `effect.onEvent`. */
  silence(...handlers: string[]): void {
    this.silenced.push(...handlers);
  }

  private applySilence(): void {
    const { battle, silenced } = this;
    const original = battle.getCallback.bind(battle);
    // This is Showdown's hottest method, so it is wrapped once and by hand.
    battle.getCallback = (target, effect, name) => {
      const callback = original(target, effect, name);
      return callback !== undefined && silenced.includes(`${effect.id}.${name}`) ? undefined : callback;
    };
  }

  private setUp(pokemon: Pokemon, number: number): void {
    const { health, status, stages } = this.situation.teams.flat()[number];
    pokemon.hp = health;
    pokemon.updateMaxHp = () => undefined;
    Object.assign(pokemon.boosts, stages);
    if (status !== undefined) {
      pokemon.status = toID(status);
      pokemon.statusState = this.battle.initEffectState({ id: status, target: pokemon, time: 3, startTime: 3, stage: 0 });
    }
    for (const slot of pokemon.moveSlots) slot.pp = slot.maxpp = this.battle.dex.moves.get(slot.id).pp;
    // Showdown's speeds wrap around at 13 bits, and these are larger.
    pokemon.getActionSpeed = () => (this.battle.field.getPseudoWeather("trickroom") ? 1e8 - pokemon.getStat("spe") : pokemon.getStat("spe"));
  }

  /** asbsim lists Pokémon by their numbers, types by their names, and a party's moves by their owners. */
  private inOrder<T>(items: readonly T[]): T[] {
    const { activePokemon: user, effect } = this.battle;
    if (effect.id === "assist") return this.pokemon.filter((it) => it.side === user?.side && it !== user).flatMap((it) => it.moves as T[]).filter((id) => items.includes(id));
    const number = (item: T): number => (this.pokemon as unknown[] | undefined)?.indexOf(item) ?? -1;
    return effect.id === "conversion2" ? [...items].sort() : [...items].sort((one, other) => number(one) - number(other));
  }

  private forceRolls(): void {
    const { battle, situation: { luck } } = this;
    battle.randomChance = (numerator, denominator) => numerator / denominator > luck[this.rolling === "accuracy" || this.rolling === "crit" ? this.rolling : "effect"];
    battle.random = (from = 1, to) => {
      if (from === 100 && this.rolling === "secondary") return Math.floor(luck.effect * 100);
      // Effect Spore rolls once for whether and for which, and its middle status is at 15.
      if (battle.effect.id === "effectspore") return luck.effect < 0.3 ? 15 : 99;
      return Math.floor((to === undefined ? from : from + to) / 2);
    };
    battle.sample = (items) => (battle.effect.id === "metronome" && items.length > 100 ? this.random.pick(items) : this.inOrder(items)[Math.floor(items.length / 2)]);
    battle.randomizer = (damage) => damage;
    wrap(battle.actions, "hitStepAccuracy", (original, ...args) => this.rollFor("accuracy", () => original(...args)));
    wrap(battle.actions, "secondaries", (original, ...args) => { this.rollFor("secondary", () => { original(...args); }); });
    wrap(battle.actions, "selfDrops", (original, ...args) => { this.rollFor("secondary", () => { original(...args); }); });
    wrap(battle.actions, "moveHit", (original, ...args) => this.rollFor("other", () => original(...args)));
    wrap(battle.actions, "getDamage", (original, ...args) => this.rollFor("crit", () => original(...args)));
    wrap(battle, "randomChance", (original, ...args) => battle.effect.id !== "ficklebeam" && original(...args));
  }
}
