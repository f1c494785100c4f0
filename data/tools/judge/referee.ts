// The referee plays one situation on Showdown, with random orders among those that it allows.
import { DIFFERENCES } from "./differences.js";
import { FAIL_LATE, STATUSES, state, watch } from "./facts.js";
import { Table } from "./table.js";
import type { Action, Order, Pokemon, Situation } from "./types.js";

const ACTIONS = 4;

function bench(pokemon: Pokemon): Pokemon | undefined {
  return pokemon.side.pokemon.find((other) => !other.isActive && other.hp > 0);
}

/** Returns an order, and the same in Showdown's words. Where Showdown would pick a foe itself, it picks the last. */
function order(table: Table, pokemon: Pokemon, isFirst: boolean, maySwitch: boolean): [Order, string] | undefined {
  const { random, situation: { subject, doubles } } = table;
  const [who, foes, newcomer] = [table.id(pokemon), pokemon.foes(), bench(pokemon)];
  const last = [...foes].sort((one, other) => table.id(one) - table.id(other)).at(-1) ?? pokemon;
  if (pokemon.getLockedMove()) return [{ who, move: "", target: table.id(last) }, "move 1"];
  if (maySwitch && newcomer && !pokemon.trapped && random.chance(isFirst ? 0.03 : 0.1)) return [{ who, target: table.id(newcomer) }, `switch ${String(newcomer.position + 1)}`];
  const usable = pokemon.moveSlots.filter((slot) => !slot.disabled && slot.pp > 0);
  if (usable.length === 0 || (usable.every(({ id }) => FAIL_LATE.includes(id)) && "encore" in pokemon.volatiles)) return undefined;
  const slot = usable.find(({ move }) => move === subject && random.chance(0.5)) ?? random.pick(usable);
  const aim = pokemon.getMoveRequestData().moves.find(({ id }) => id === slot.id)?.target ?? slot.target ?? "";
  const ally = pokemon.side.active.find((other) => other !== pokemon) ?? pokemon;
  const isFree = ["normal", "any", "adjacentFoe"].includes(aim) && !("encore" in pokemon.volatiles);
  const target = !isFree ? last : aim !== "adjacentFoe" && ally !== pokemon && ally.hp > 0 && random.chance(0.1) ? ally : random.pick(foes);
  const aimedAt = aim === "adjacentAlly" ? ally : aim === "adjacentAllyOrSelf" ? pokemon : target;
  const place = doubles && table.battle.actions.targetTypeChoices(aim) ? ` ${String(pokemon.getLocOf(aimedAt))}` : "";
  return [{ who, move: slot.move, target: table.id(target) }, `move ${slot.id}${place}`];
}

/** Each team has one Pokémon on its bench, so nobody has a choice of who comes in. */
function replace(table: Table): void {
  const { battle } = table;
  for (let tries = 0; battle.requestState === "switch" && !battle.ended && tries < 9; tries++) battle.makeChoices();
}

function playAction(table: Table, isFirst: boolean): Action | undefined {
  const { battle } = table;
  const orders: Order[] = [];
  for (const side of battle.sides) {
    const words = side.active.map((pokemon) => {
      const switches = orders.some((given) => given.move === undefined && table.pokemon[given.who].side === side);
      const given = pokemon.hp > 0 ? order(table, pokemon, isFirst, !switches) : ([undefined, "pass"] as const);
      if (given?.[0]) orders.push(given[0]);
      if (given?.[0]?.move) table.aims.set(pokemon, side.foe.active.indexOf(table.pokemon[given[0].target]));
      return given?.[1];
    });
    if (words.includes(undefined) || !side.choose(words.join(", "))) return undefined;
  }
  table.facts = {};
  battle.commitChoices();
  replace(table);
  return table.cutBy !== undefined || battle.ended ? undefined : { orders, facts: { ...table.facts, ...state(table) } };
}

export function play(situation: Situation, withLog: boolean): object {
  const table = new Table(situation, (it) => {
    for (const { name, apply } of DIFFERENCES) apply(it, () => { it.cut(name); });
    watch(it);
  });
  table.battle.makeChoices();
  const actions: Action[] = table.cutBy === undefined ? [{ orders: [], facts: state(table) }] : [];
  while (actions.length > 0 && actions.length <= ACTIONS) {
    const action = playAction(table, actions.length === 1);
    if (action === undefined) break;
    actions.push(action);
  }
  const teams = situation.teams.map((team) => team.map((one) => ({ ...one, status: STATUSES[one.status ?? ""] })));
  return { ...situation, teams, actions, cut: table.cutBy, log: withLog ? table.battle.log : undefined };
}
