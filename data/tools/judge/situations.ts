// This module makes up situations. Those for one subject use the types, flags, statuses, weather and species that
// Showdown's own code for it names, so that it has a chance to work.
import { readFileSync } from "node:fs";
import { Dex, toID } from "@pkmn/sim";
import { Random } from "./random.js";
import { type Entrant, type GenerationDex, HEALTH, type Situation } from "./types.js";

const GENERATIONS = [5, 6, 7, 8, 9];
/** Showdown has rules of its own for a Pokémon with no ability, so this one stands in. */
const IDLE_ABILITY = "Run Away";
/** An ability or an item often finds no occasion to work, so it gets this many times the situations of a move. */
const PERK_FACTOR = 4;
const STATUSES: Record<string, string> = { brn: "Will-O-Wisp", par: "Thunder Wave", psn: "Poison Powder", tox: "Toxic", slp: "Spore", frz: "Ice Beam" };
/** These moves bring about what most subjects answer. */
const PROBES = `Tackle,Body Slam,Water Gun,Ember,Earthquake,Crunch,Thunderbolt,Rock Slide,Quick Attack,Double-Edge,Giga Drain,
  Growl,Charm,Swords Dance,Protect,Substitute,Spore,Toxic,Confuse Ray,Bullet Seed,U-turn,Knock Off,Reflect,Recover,Fly,
  Dig,Close Combat,Air Slash,Roar,Taunt,Stealth Rock,Spikes,Sand Attack,Double Team,Fake Out,Shadow Ball,Leech Seed`.split(/,\s*/);
/** A handler of one of these names is met by one of those moves. */
const BY_HANDLER: [RegExp, string[]][] = [
  [/Boost/, ["Growl", "Leer", "Sand Attack", "Swords Dance", "Double Team"]],
  [/TakeItem|UseItem/, ["Knock Off", "Trick"]],
  [/DragOut/, ["Roar"]],
  [/Flinch|flinch/, ["Fake Out"]],
  [/[rR]ecoil/, ["Double-Edge"]],
  [/Weight/, ["Low Kick", "Heavy Slam"]],
  [/Accuracy/, ["Hydro Pump", "Stone Edge"]],
  [/drain/, ["Giga Drain"]],
  [/multihit/, ["Bullet Seed"]],
  [/ChargeMove/, ["Solar Beam"]],
  [/MakesContact/, ["Tackle", "Crunch", "Body Slam"]],
  [/damage >= target.hp/, ["Fissure", "Sheer Cold"]],
  [/[cC]rit/, ["Slash", "Storm Throw"]],
  [/ohko/, ["Fissure"]],
  [/riority/, ["Quick Attack"]],
  [/confusion/, ["Confuse Ray"]],
  [/AfterFaint|!target.hp/, ["Explosion", "Close Combat"]],
];
/** These items and abilities have no code of their own, so their occasions are named here. */
const BY_NAME: Record<string, string[]> = {
  "Damp Rock": ["Rain Dance"], "Heat Rock": ["Sunny Day"], "Smooth Rock": ["Sandstorm"], "Icy Rock": ["Hail"],
  "Light Clay": ["Reflect"], "Terrain Extender": ["Grassy Terrain"], "Heavy-Duty Boots": ["Spikes", "U-turn"],
  "Protective Pads": ["Spiky Shield", "Tackle"], "Blunder Policy": ["Zap Cannon"], Levitate: ["Earthquake"],
  Corrosion: ["Toxic"], "Early Bird": ["Spore"], "Shed Shell": ["Mean Look"],
};

function rows(file: string): string[][] {
  return readFileSync(`../${file}`, "utf8").trim().split("\n").slice(1).map((line) => line.split(","));
}

/** Lists what asbsim says that it does not model in a generation. An entry's last row up to then is the one in force. */
function unmodelled(generation: number): Set<string> {
  const inForce = new Map<string, boolean>();
  for (const [name, , flags] of rows("item-facts.csv")) inForce.set(name, flags.includes("acts"));
  for (const file of ["effects.csv", "abilities.csv", "items.csv"]) {
    for (const [name, first, , missing] of rows(file)) if (Number(first) <= generation) inForce.set(name, missing !== "");
  }
  return new Set([...inForce].flatMap(([name, lacks]) => (lacks ? [name] : [])));
}

function codeOf(entry: object): string {
  return JSON.stringify(entry, (key, value: unknown) => (/esc$|^zMove|^naturalGift|^name$|^id$|^fullname$/.test(key) ? undefined : typeof value === "function" ? String(value) : value));
}

/** A pool has what exists in one generation, and is modelled. */
export class Pool {
  readonly dex: GenerationDex;
  readonly lacking: Set<string>;
  readonly moves: string[];
  readonly abilities: string[];
  readonly items: string[];
  readonly acting: string[];
  readonly species: string[];
  /** Moves are listed under each word by which Showdown's code may refer to them. */
  private readonly byWord = new Map<string, string[]>(Object.entries(STATUSES).map(([id, move]) => [id, [move]]));

  constructor(readonly generation: number) {
    this.dex = Dex.forGen(generation);
    this.lacking = unmodelled(generation);
    const isThere = (entry: { gen: number; name: string; num: number }): boolean => entry.gen <= generation && !this.lacking.has(entry.name) && entry.num !== 0;
    const [listed, withRows] = [new Set(rows("moves.csv").map(([name]) => name)), new Set(rows("items.csv").map(([name]) => name))];
    // Showdown gives a Hidden Power its type by IVs, and has Struggle only for a Pokémon without moves.
    this.moves = this.dex.moves.all().filter((move) => isThere(move) && listed.has(move.name) && !["Hidden Power", "Struggle"].includes(move.name)).map(({ name }) => name);
    this.abilities = this.dex.abilities.all().filter(isThere).map(({ name }) => name);
    this.items = this.dex.items.all().filter((item) => isThere(item) && (withRows.has(item.name) || item.num % 16 === 0)).map(({ name }) => name);
    this.acting = this.items.filter((name) => withRows.has(name));
    this.species = this.dex.species.all().filter((it) => it.num > 0 && it.gen <= generation && !it.forme && !it.maxHP && !["Arceus", "Silvally", "Zacian", "Zamazenta", "Groudon", "Kyogre", "Terapagos"].includes(it.name)).map(({ name }) => name);
    for (const { id, name, weather, type, basePower, flags } of this.moves.map((move) => this.dex.moves.get(move))) {
      const words = [id, weather?.toLowerCase() ?? id, basePower > 0 ? type : id, ...Object.keys(flags).map((flag) => `flag ${flag}`)];
      for (const word of new Set(words)) this.byWord.set(word, [...(this.byWord.get(word) ?? []), name]);
    }
  }

  /** Lists groups of moves, each of which meets something that the code names. */
  hintedMoves(name: string, code: string): string[][] {
    const words = new Set([...code.matchAll(/['"]([A-Za-z-]+)\\?['"]/g)].map((match) => match[1]));
    const groups = [...words].map((word) => this.byWord.get(code.includes(`flags['${word}']`) ? `flag ${word}` : word) ?? []);
    const byHandler = BY_HANDLER.filter(([handler]) => handler.test(code)).map(([, moves]) => moves);
    const byName = (BY_NAME[name] ?? []).map((move) => [move]);
    return [...groups, ...byHandler, ...byName].map((group) => group.filter((it) => this.byWord.has(toID(it)))).filter((group) => group.length > 0);
  }

  hintedSpecies(code: string): string[] {
    const named = [...code.matchAll(/['"]([A-Za-z’-]{4,})\\?['"]/g)].map((match) => this.dex.species.get(match[1]));
    return named.filter((it) => it.exists && it.gen <= this.generation && !it.battleOnly && !/^(Arceus|Silvally)/.test(it.name) && !it.isNonstandard?.startsWith("C") && toID(it.name) === it.id).map(({ name }) => name);
  }
}

export const POOLS = GENERATIONS.map((generation) => new Pool(generation));

function entrant(pool: Pool, random: Random, species: string, moves: string[]): Entrant {
  const { gender } = pool.dex.species.get(species);
  const stage = (stat: string): [string, number][] => (random.chance(0.2) ? [[stat, random.pick([-1, 1, 2])]] : []);
  return {
    species,
    gender: gender === "" ? random.pick(["M", "F"] as const) : gender,
    moves: [...new Set(moves)],
    ability: IDLE_ABILITY,
    health: random.pick([HEALTH, HEALTH, 650, 650, 450, 450, 240]),
    stages: Object.fromEntries(["atk", "def", "spa", "spd", "spe", "accuracy", "evasion"].flatMap(stage)),
  };
}

/** A Pokémon starts with a status only where nothing on its team could have kept that off. */
function giveStatus(pool: Pool, team: Entrant[], one: Entrant, status: string): void {
  const wards = team.some(({ ability }) => /SetStatus|onImmunity/.test(Object.keys(pool.dex.abilities.get(ability)).join()));
  if (!wards && pool.dex.getImmunity(status === "tox" ? "psn" : status, pool.dex.species.get(one.species))) one.status = status;
}

function frame(pool: Pool, random: Random, subject: string, seed: number, doubles: boolean, make: (side: number, place: number) => Entrant): Situation {
  const teams = [0, 1].map((side) => Array.from({ length: doubles ? 3 : 2 }, (_, place) => make(side, place)));
  for (const team of teams) {
    for (const one of team) if (random.chance(0.15)) giveStatus(pool, team, one, random.pick(Object.keys(STATUSES)));
    team[team.length - 1].stages = {};
  }
  const luck = { accuracy: random.pick([0.021, 0.021, 0.021, 0.837]), crit: random.pick([0.99, 0.99, 0.99, 0.2, 0.01]), effect: random.pick([0.07, 0.07, 0.27, 0.97]) };
  return { subject, seed, generation: pool.generation, doubles, luck, teams };
}

function forSubject(pool: Pool, kind: "moves" | "abilities" | "items", subject: string, seed: number, variant: number): Situation {
  const random = new Random(seed);
  const code = codeOf(pool.dex[kind].get(subject));
  const [hints, species] = [pool.hintedMoves(subject, kind === "moves" ? code.replace(/"(type|baseMoveType)":"\w+"|"metronome":1/g, "") : code), pool.hintedSpecies(code)];
  const probes = PROBES.filter((move) => pool.dex.moves.get(move).gen <= pool.generation);
  const move = (): string => random.pick(hints.length > 0 && random.chance(0.7) ? random.pick(hints) : probes);
  const needsItems = kind !== "items" && /[iI]tem/.test(code);
  return frame(pool, random, subject, seed, variant % 2 === 1, (side, place) => {
    const isHolder = side === 0 && place === 0;
    const one = entrant(pool, random, random.pick(isHolder && species.length > 0 && random.chance(0.8) ? species : pool.species), [move(), move(), move()]);
    if (needsItems && random.chance(0.7)) one.item = random.pick(random.chance(0.5) ? pool.acting : ["Sitrus Berry", "Lum Berry", "Leftovers", "Salac Berry"]);
    if (/[aA]bility/.test(code.replace(/\[from\] ability|ignoreAbility":false|"effectType":"Ability"|'ability: |'-ability'/g, "")) && random.chance(0.6)) one.ability = random.pick(pool.abilities);
    if (kind === "moves" && (isHolder || random.chance(0.2))) one.moves = [subject, ...one.moves.filter((it) => it !== subject).slice(0, 2)];
    if (kind === "abilities" && isHolder) one.ability = subject;
    if (kind === "items" && isHolder) one.item = subject;
    return one;
  });
}

function combination(seed: number): Situation {
  const random = new Random(seed);
  const pool = random.pick(POOLS);
  const move = (): string => random.pick(random.chance(0.25) ? PROBES : pool.moves);
  return frame(pool, random, "combination", seed, random.chance(0.5), () => ({
    ...entrant(pool, random, random.pick(pool.species), [move(), move(), move(), move()]),
    ability: random.chance(0.8) ? random.pick(pool.abilities) : IDLE_ABILITY,
    item: random.chance(0.7) ? random.pick(pool.acting) : undefined,
  }));
}

/** A situation's seed goes by its subject, generation and variant alone, so a sample is a part of the whole. */
export function* situations(variants: number, combinations: number, keeps: (number: number, subject: string) => boolean): Generator<Situation> {
  let number = 0;
  for (const pool of POOLS) {
    for (const kind of ["moves", "abilities", "items"] as const) {
      for (const subject of pool[kind]) {
        const hash = [...Buffer.from(kind + subject)].reduce((sum, byte) => (sum * 31 + byte) % 1_000_003, 0);
        for (let variant = 0; variant < (kind === "moves" ? variants : PERK_FACTOR * variants); variant++) {
          const seed = hash * 1000 + pool.generation * 100 + variant;
          if (keeps(number++, subject)) yield forSubject(pool, kind, subject, seed, variant + pool.generation);
        }
      }
    }
  }
  for (let seed = 0; seed < combinations; seed++) if (keeps(number++, "combination")) yield combination(seed);
}
