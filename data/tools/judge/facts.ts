// This module puts what Showdown does and holds into the names that asbsim has for it.
import { STAT_SCALE, type Table, wrap } from "./table.js";
import type { Facts, Pokemon } from "./types.js";

function pairs(text: string): Record<string, string> {
  return Object.fromEntries(text.trim().split(/\s+/).map((pair) => [pair.split("=")[0], pair.split("=").at(-1) ?? ""]));
}

export const STATUSES = pairs("brn=burn par=paralysis psn=poison tox=toxic slp=sleep frz=freeze");
/** The test leaves the same few out: those that end within the action, and those that Showdown keeps in other ways. */
const VOLATILES = pairs(`confusion attract=attraction focusenergy=focus-energy curse leechseed=leech-seed nightmare
  partiallytrapped=binding trapped=trap taunt torment encore disable healblock=heal-block yawn=drowsiness
  perishsong=perish-song aquaring=aqua-ring substitute destinybond=destiny-bond magnetrise=magnet-rise charge=charged
  dragoncheer=cheered defensecurl=curled embargo flashfire=flash-fire grudge foresight=identified imprison ingrain
  laserfocus=laser-focus minimize=minimized miracleeye=miracle-eye noretreat=no-retreat octolock glaiverush=overreached rage
  saltcure=salt-cure smackdown=smacked-down stockpile gastroacid=suppressed syrupbomb=syrupy tarshot=tarred telekinesis
  throatchop=throat-chopped mudsport=mud-sport watersport=water-sport`);
const FIELD = pairs(`raindance=rain sunnyday=sun sandstorm hail snowscape=snow electricterrain=electric-terrain
  grassyterrain=grassy-terrain mistyterrain=misty-terrain psychicterrain=psychic-terrain trickroom=trick-room
  wonderroom=wonder-room magicroom=magic-room gravity fairylock=fairy-lock mudsport=mud-sport watersport=water-sport
  reflect lightscreen=light-screen safeguard mist luckychant=lucky-chant tailwind auroraveil=aurora-veil spikes
  toxicspikes=toxic-spikes stealthrock=stealth-rock stickyweb=sticky-web`);
/** Showdown will not let these be ordered where they would fail. A league's order is given, paid for, and fails. */
export const FAIL_LATE = ["belch", "fakeout", "firstimpression"];

function lasting(states: [string, { duration?: number; layers?: unknown }][]): string {
  return states.filter(([id]) => id in FIELD).map(([id, state]) => `${FIELD[id]} ${String(Number(state.layers ?? state.duration ?? 1))}`).sort().join(", ");
}

function standing(table: Table, pokemon: Pokemon): Facts {
  const { dex } = table.battle;
  const own = { health: pokemon.hp, status: STATUSES[pokemon.status] ?? "", item: dex.items.get(pokemon.item).name };
  if (pokemon.hp === 0) return { health: 0 };
  if (!pokemon.isActive) return own;
  const { atk, def, spa, spd, spe } = pokemon.storedStats;
  return {
    ...own,
    volatiles: Object.keys(pokemon.volatiles).flatMap((id) => VOLATILES[id] ?? []).sort().join(", "),
    stages: Object.values(pokemon.boosts).join(" "),
    ability: dex.abilities.get(pokemon.ability).name,
    types: [...new Set(pokemon.getTypes())].filter((type) => type !== "???").sort().join("/"),
    stats: [atk, def, spa, spd, spe].map((stat) => Math.floor(stat / STAT_SCALE)).join(" "),
    can: choices(pokemon),
  };
}

function choices(pokemon: Pokemon): string {
  if (pokemon.getLockedMove() ?? ("truant" in pokemon.volatiles && pokemon.hasAbility("truant"))) return "";
  const moves = pokemon.moveSlots.filter((slot) => !slot.disabled && slot.pp > 0 && !FAIL_LATE.includes(slot.id)).map((slot) => slot.move);
  const canSwitch = !pokemon.trapped && pokemon.side.pokemon.some((other) => !other.isActive && other.hp > 0);
  return [...moves.sort(), ...(canSwitch ? ["switch"] : [])].join(", ");
}

export function state(table: Table): Facts {
  const { field, sides } = table.battle;
  const facts: Facts = { field: lasting([[field.weather, field.weatherState], [field.terrain, field.terrainState], ...Object.entries(field.pseudoWeather)]) };
  sides.forEach((side, number) => { facts[`side ${String(number)}`] = lasting(Object.entries(side.sideConditions)); });
  facts.slots = sides.flatMap((side) => side.active).map((it) => (it.hp > 0 ? table.id(it) : "-")).join(" ");
  for (const pokemon of table.pokemon) {
    for (const [name, value] of Object.entries(standing(table, pokemon))) facts[`${name} ${String(table.id(pokemon))}`] = value;
  }
  return facts;
}

/** Notes who uses what in which order, and the odds and damage of each move on each target. */
export function watch(table: Table): void {
  const { battle } = table;
  const used = (user: Pokemon, name: string): void => { table.facts.moves = `${String(table.facts.moves ?? "")}${String(table.id(user))} ${name}; `; };
  const key = (what: string, user: Pokemon, target: Pokemon): string => `${what} ${String(table.id(user))}>${String(table.id(target))}`;
  const forget = (...names: string[]): void => { table.facts = Object.fromEntries(Object.entries(table.facts).filter(([name]) => !names.includes(name))); };
  wrap(battle.actions, "useMove", (original, move, user, options) => {
    const { id, name, flags } = battle.dex.moves.get(typeof move === "string" ? move : move.id);
    // A charged move was used in the action that it began.
    if (!(flags.charge && id in user.volatiles)) used(user, name);
    return original(move, user, options);
  });
  wrap(battle, "add", (original, ...parts) => {
    if (parts[0] === "cant" && parts[2] === "Focus Punch") used(parts[1] as Pokemon, "Focus Punch");
    // A hit that a disguise takes deals nothing.
    if (parts[0] === "-activate" && parts[2] === "ability: Disguise" && battle.activePokemon) forget(key("damage", battle.activePokemon, parts[1] as Pokemon), key("crit", battle.activePokemon, parts[1] as Pokemon));
    original(...parts);
  });
  let name: string | undefined;
  wrap(battle.actions, "hitStepAccuracy", (original, targets, user, move) => {
    name = move.category !== "Status" ? `accuracy ${String(table.id(user))}` : move.spreadHit || move.hasBounced ? undefined : `status-accuracy ${String(table.id(user))}`;
    return original(targets, user, move);
  });
  wrap(battle, "randomChance", (original, numerator, denominator) => {
    // A Pokémon's least accuracy in the action stands for them all.
    if (name !== undefined && table.rolling === "accuracy" && numerator < denominator) table.facts[name] = Math.min(Number(table.facts[name] ?? 100), (100 * numerator) / denominator);
    return original(numerator, denominator);
  });
  wrap(battle.actions, "getDamage", (original, user, target, move, quiet) => {
    const damage = original(user, target, move, quiet);
    if (typeof damage === "number" && damage > 0 && typeof move === "object") {
      table.facts[key("damage", user, target)] = Number(table.facts[key("damage", user, target)] ?? 0) + (move.ohko ? target.hp : damage);
      if (target.getMoveHitData(move).crit) table.facts[key("crit", user, target)] = "yes";
    }
    return damage;
  });
}
