// This is the one list of the ways in which asbsim differs from the games on purpose, each with the league rule behind
// it. Most bend Showdown to the rule, so that everything around them is still compared. The rest cut a situation short
// where it meets them.
import { GAPS } from "./gaps.js";
import { STAT_SCALE, type Table, wrap } from "./table.js";
import { type ActiveMove, HEALTH, type Pokemon } from "./types.js";

interface Difference {
  name: string;
  rule: string;
  apply: (table: Table, cut: () => void) => void;
}

/** A stage is worth this much damage, and a round's sixteenth is this much health, in the rules that asbsim is given. */
const STAGE_STEP = 5;
const SIXTEENTH = 48;
const TOXIC_STEP = 10;
const PRECISION = 1000;
const LONG = 50;

function hitsOf(move: ActiveMove): number {
  return (move as { judgedHits?: number }).judgedHits ?? 1;
}

/** Has `see` called as each move is about to hit its targets. */
function onHit(table: Table, see: (move: ActiveMove, user: Pokemon, target: Pokemon) => void): void {
  wrap(table.battle.actions, "hitStepMoveHitLoop", (original, targets, user, move) => {
    for (const target of targets) see(move, user, target);
    return original(targets, user, move);
  });
}

function onUse(table: Table, see: (move: ReturnType<Table["battle"]["dex"]["moves"]["get"]>, user: Pokemon) => void): void {
  wrap(table.battle.actions, "useMove", (original, move, user, options) => {
    see(table.battle.dex.moves.get(typeof move === "string" ? move : move.id), user);
    return original(move, user, options);
  });
}

function damageByPower(table: Table): void {
  const { battle } = table;
  let stats: [Pokemon, "atk" | "def" | "spa" | "spd" | "spe"][] = [];
  for (const pokemon of table.pokemon) {
    // With these two stats the games' base damage at level 100 is the power times the precision.
    pokemon.calculateStat = (stat) => ((stats = stats.length === 1 ? [...stats, [pokemon, stat]] : [[pokemon, stat]]).length === 1 ? 500 * PRECISION : 420);
  }
  wrap(battle.actions, "modifyDamage", (original, base, user, target, move, quiet) => {
    const stage = ([owner, stat]: (typeof stats)[0], reader: Pokemon): number =>
      (battle.runEvent("ModifyBoost", reader, null, null, { [stat]: owner.boosts[stat] }) as Record<string, number>)[stat];
    const stages = (move.ignoreOffensive ? 0 : stage(stats[0], user)) - (move.ignoreDefensive ? 0 : stage(stats[1], target));
    const weight = ["triplekick", "tripleaxel"].includes(move.id) && hitsOf(move) > 1 ? 6 : hitsOf(move);
    const scaled = (original(base - 2, user, target, move, quiet) / PRECISION) * weight * 1.0005;
    const crit = target.getMoveHitData(move).crit ? (battle.gen >= 6 ? 1.5 : 2) * (user.hasAbility("sniper") ? 1.5 : 1) : 1;
    return Math.max(1, Math.floor(scaled + (move.hit > 1 ? 0 : stages * STAGE_STEP * crit)));
  });
}

function oneTotal(table: Table, cut: () => void): void {
  onHit(table, (move, user, target) => {
    const answers = [target.getAbility(), target.getItem(), ...Object.keys(target.volatiles).map((id) => table.battle.dex.conditions.get(id))];
    if (move.multihitType === "parentalbond" || (move.multihit && user.hasItem("loadeddice"))) {
      const isPlain = !move.secondaries && !move.self && !move.onHit && !move.basePowerCallback && !move.damageCallback && move.multihit !== 10 && !move.multiaccuracy;
      if (!isPlain || target.hp < HEALTH / 2 || answers.some((it) => Object.keys(it).some((key) => key.startsWith("on")))) cut();
    } else if (move.multihit) {
      Object.assign(move, { judgedHits: Array.isArray(move.multihit) ? 3 : move.multihit, multihit: undefined, multiaccuracy: false });
      if (target.hasAbility(["disguise", "sturdy"]) || target.hasItem(["focussash", "focusband"]) || target.moves.includes("ragefist")) cut();
    }
  });
}

function residualSizes(table: Table, cut: () => void): void {
  const { battle } = table;
  const scaled = (amount: number): number => {
    const isResidual = ["Residual", "Weather"].includes(battle.event.id) && [1, 2, 4].includes((amount * 16) / HEALTH);
    return isResidual ? (amount * 16 * SIXTEENTH) / HEALTH : amount;
  };
  wrap(battle, "damage", (original, amount, ...rest) => {
    const isToxic = battle.effect.id === "tox" && battle.event.id === "Residual";
    return original(isToxic ? SIXTEENTH + TOXIC_STEP * (Number(battle.effectState.stage) - 1) : scaled(amount), ...rest);
  });
  wrap(battle, "heal", (original, amount, ...rest) => original(battle.effect.id === "poisonheal" ? 2 * SIXTEENTH : scaled(amount), ...rest));
  wrap(battle, "runAction", (original, action) => {
    if (action.choice === "residual" && battle.getAllActive().some((it) => it.status === "tox" && it.hasAbility(["poisonheal", "magicguard"]) && it.baseAbility !== it.ability)) cut();
    return original(action);
  });
}

function residualOrder(table: Table, cut: () => void): void {
  const { battle } = table;
  wrap(battle, "fieldEvent", (original, event, ...rest) => {
    if (event !== "Residual") { original(event, ...rest); return; }
    const [start, before] = [battle.log.length, battle.getAllActive().map((it) => [it, it.hp] as const)];
    const heals = (it: Pokemon): boolean =>
      it.hasItem(["leftovers", "blacksludge"]) || it.hasAbility(["raindish", "dryskin", "icebody", "poisonheal"]) || battle.field.isTerrain("grassyterrain") ||
      ["aquaring", "ingrain"].some((id) => id in it.volatiles) || "wish" in it.side.slotConditions[it.position] || before.some(([other]) => "leechseed" in other.volatiles);
    const healers = before.map(([it]) => it).filter(heals);
    const isTied = before.some(([it]) => it.hasAbility(["baddreams", "cloudnine", "airlock", "neutralizinggas"]) || ["partiallytrapped", "octolock", "syrupbomb"].some((id) => id in it.volatiles));
    original(event, ...rest);
    const log = battle.log.slice(start);
    if (log.some((line) => line.includes("Sand Spit") || line.includes("Seed Sower"))) cut();
    for (const [pokemon, health] of before) {
      const isHurt = log.some((line) => line.startsWith(`|-damage|${pokemon.toString()}`));
      if (isHurt && healers.includes(pokemon) && (health > HEALTH * 0.7 || health < HEALTH * 0.35 || pokemon.hp === 0)) cut();
      if (isHurt && pokemon.hasAbility("harvest") && pokemon.getItem().isBerry) cut();
      if (pokemon.hp === 0 && (healers.length > 0 || log.some((line) => /Future Sight|Doom Desire/.test(line)) || isTied)) cut();
    }
  });
}

function leagueDurations(table: Table): void {
  const { battle } = table;
  for (const pokemon of table.pokemon) {
    wrap(pokemon, "addVolatile", (original, status, ...rest) => {
      const [id, added] = [battle.dex.conditions.get(status).id, original(status, ...rest) as unknown];
      if (added && ["taunt", "encore", "disable", "partiallytrapped"].includes(id) && id in pokemon.volatiles) pokemon.volatiles[id].duration = LONG;
      if (added && id === "confusion" && id in pokemon.volatiles) pokemon.volatiles[id].time = LONG;
      return added;
    });
  }
  wrap(battle.field, "setWeather", (original, status, source, effect) => {
    if (battle.field.weather === battle.dex.conditions.get(status).id) return false;
    const isSet = original(status, source, effect);
    const rock = { raindance: "damprock", sunnyday: "heatrock", sandstorm: "smoothrock" }[battle.field.weather as string] ?? "icyrock";
    if (isSet && !battle.field.weatherState.duration) battle.field.weatherState.duration = (battle.field.weatherState.source as Pokemon).hasItem(rock) ? 8 : 5;
    return isSet;
  });
  table.silence("slp.onSwitchIn");
}

function closeCalls(table: Table, cut: () => void): void {
  const entries = table.pokemon.flatMap((it) => [it.getAbility(), it.getItem(), ...it.moves.map((id) => table.battle.dex.moves.get(id))]);
  const weighsHealth = entries.some((entry) => entry.id === "metronome" || Object.values(entry).some((it) => /hp [<>]=? \(?\w+\.maxhp|hp \* 2 <=/.test(String(it))));
  const isClose = (health: number): boolean => (weighsHealth ? [0, 1 / 4, 1 / 3, 1 / 2] : [0]).some((share) => Math.abs(health - share * HEALTH) <= 6);
  for (const pokemon of table.pokemon) {
    wrap(pokemon, "damage", (original, amount, source, effect) => {
      const isExact = effect?.id !== "recoil" && (amount === pokemon.hp || amount === pokemon.hp - 1);
      if (!isExact && isClose(pokemon.hp - amount)) cut();
      return original(amount, source, effect);
    });
  }
  wrap(table.battle.actions, "runMove", (original, ...args) => {
    original(...args);
    for (const { storedStats } of table.pokemon) for (const stat of ["atk", "def", "spa", "spd"] as const) storedStats[stat] -= storedStats[stat] % STAT_SCALE;
  });
  wrap(table.battle.actions, "getDamage", (original, user, target, ...rest) => {
    const damage = original(user, target, ...rest);
    const held = [target.hp, Number(target.volatiles.substitute?.hp ?? -99)];
    if (typeof damage === "number" && !table.battle.activeMove?.ohko && held.some((health) => Math.abs(damage - health) <= 6)) cut();
    return damage;
  });
}

export const DIFFERENCES: Difference[] = [
  { name: "damage formula", rule: "Each league has its own: damage goes by power, stages add to it, and a crit ignores none.", apply: damageByPower },
  {
    name: "weather on defence", rule: "Only a league with ranks raises a defence in sand or snow, and by a rank.",
    apply: (table) => { table.silence("sandstorm.onModifySpD", "snowscape.onModifyDef"); },
  },
  {
    name: "crit on a screen", rule: "No league's formula lets a crit pass a screen.",
    apply: (table, cut) => {
      wrap(table.battle.actions, "modifyDamage", (original, base, user, target, move, quiet) => {
        if (target.getMoveHitData(move).crit && ["reflect", "lightscreen", "auroraveil"].some((id) => id in target.side.sideConditions)) cut();
        return original(base, user, target, move, quiet);
      });
    },
  },
  { name: "several hits", rule: "Accuracy is rolled once a move, and all its hits are one total that sets effects off once.", apply: oneTotal },
  {
    name: "gates", rule: "Each league has its own odds for sleep, freeze, confusion, paralysis and attraction, so here only sleep and freeze cost turns.",
    apply: ({ battle }) => {
      wrap(battle, "randomChance", (original, ...args) => {
        const isGate = battle.event.id === "BeforeMove" && ["par", "frz", "confusion", "attract"].includes(battle.effect.id);
        return isGate ? battle.effect.id === "confusion" && battle.gen < 7 : original(...args);
      });
    },
  },
  { name: "durations", rule: "How long statuses, Taunt and its kin, binding and weather last are rule values.", apply: leagueDurations },
  { name: "residual sizes", rule: "Damage and healing at the end of an action are rule values, in percent a round.", apply: residualSizes },
  { name: "residual order", rule: "Residual damage falls on everyone at once, before any healing, and faints are checked after it all.", apply: residualOrder },
  {
    name: "speed within an action", rule: "Speed is taken before the action's first turn.",
    apply: ({ battle }) => {
      wrap(battle, "getActionSpeed", (original, action) => { if (action.speed === undefined) original(action); });
    },
  },
  {
    name: "a guard raised last", rule: "Where there is no priority a guard lasts until its user's next turn, so it need not come before another move.",
    apply: ({ battle }) => { wrap(battle.queue, "willAct", (original) => original() ?? ({} as ReturnType<typeof original>)); },
  },
  {
    name: "Life Orb", rule: "Its cost is a rule value, as a share of the health removed, and is paid with the hit.",
    apply: (table, cut) => {
      const { battle } = table;
      let removed = 0;
      onHit(table, (move, user, target) => {
        if (user.hasItem("lifeorb") && move.category !== "Status" && (move.drain || move.flags.futuremove || move.forceSwitch || "substitute" in target.volatiles || target.hasAbility(["disguise", "pickpocket", "mummy", "wanderingspirit", "lingeringaroma"]) || target.hasItem("redcard") || user.hp < HEALTH / 8 || move.id === "fling" || (move.spreadHit && move.basePowerCallback))) cut();
        if (target.hasItem("lifeorb") && ["thief", "covet"].includes(move.id)) cut();
      });
      wrap(battle.actions, "hitStepMoveHitLoop", (original, targets, user, move) => {
        const result = original(targets, user, move);
        removed = move.totalDamage || 0;
        return result;
      });
      wrap(battle, "damage", (original, amount, ...rest) => (battle.effect.id === "lifeorb" ? removed > 0 && original(Math.max(1, Math.floor(removed / 5)), ...rest) : original(amount, ...rest)));
    },
  },
  {
    name: "points of health", rule: "A league's health is no stat, so Strength Sap, Oran Berry and Berry Juice heal shares of it.",
    apply: (table, cut) => {
      const { battle } = table;
      onHit(table, (move, user, target) => { if (move.id === "strengthsap" && (target.hasAbility("liquidooze") || user.hasItem("bigroot"))) cut(); });
      const shares: Record<string, number> = { strengthsap: 1 / 2, oranberry: 1 / 30, berryjuice: 1 / 15 };
      wrap(battle, "heal", (original, amount, ...rest) => original(battle.effect.id in shares ? Math.floor(HEALTH * shares[battle.effect.id]) : amount, ...rest));
    },
  },
  {
    name: "friendship", rule: "A league counts no friendship, so Return and Frustration have their full power.",
    apply: (table) => { onUse(table, (move, user) => { Object.assign(user, { happiness: move.id === "frustration" ? 0 : 255 }); }); },
  },
  {
    name: "flinch before focus", rule: "A turn meets its gates before its move, so a Pokémon that is focusing can flinch.",
    apply: (table) => { table.silence("focuspunch.onTryAddVolatile"); },
  },
  {
    name: "thawing first", rule: "Relief follows from a hit before its secondary effects are rolled, so one hit can thaw and burn.",
    apply: (table, cut) => { onHit(table, (move, user, target) => { if (target.status === "frz" && (move.type === "Fire" || move.thawsTarget) && (move.secondaries ?? user.hasAbility(["poisontouch", "toxicchain"]))) cut(); }); },
  },
  {
    name: "orders by name", rule: "An order names a Pokémon and not a seat, so it follows one that comes back in another slot, and Imposter picks by lot.",
    apply: (table, cut) => {
      const seats = new Map<Pokemon, number>();
      wrap(table.battle.actions, "switchIn", (original, pokemon, seat, ...rest) => {
        const isAimedAt = table.battle.getAllActive().some((it) => it.getLockedMove()) || table.battle.queue.list.some((it) => it.choice === "move" && it.originalTarget === pokemon);
        if (((seats.get(pokemon) ?? seat) !== seat && isAimedAt) || (table.situation.doubles && pokemon.baseAbility === "imposter")) cut();
        seats.set(pokemon, seat);
        return original(pokemon, seat, ...rest);
      });
    },
  },
  {
    name: "named targets", rule: "Every order names a target, where a rampage or a called move goes too.",
    apply: (table) => {
      const { battle } = table;
      wrap(battle, "getRandomTarget", (original, user, move) => {
        const [drawn, named] = [original(user, move), user.side.foe.active[table.aims.get(user) ?? -1] as Pokemon | undefined];
        return drawn?.side === user.side.foe && named?.hp ? named : drawn;
      });
    },
  },
  {
    name: "fainting after the turn", rule: "Faints are checked after a turn, so a Pokémon that explodes is there with its ability to the end.",
    apply: (table, cut) => { onHit(table, (_move, user, target) => { if (user.hp === 0 && (/onAny|onAlly/.test(Object.keys(user.getAbility()).join()) || user.hasAbility("defeatist") || target.hasItem("redcard"))) cut(); }); },
  },
  {
    name: "faults of Showdown", rule: "The games keep an item that would raise nothing, time Charge by turns, let Fissure reach Dig, let no Flash Fire make a move sure, and in generation 5 tie a sport to its user.",
    apply: (table, cut) => {
      const { battle, situation: { doubles, generation } } = table;
      onUse(table, (move) => { if (generation === 5 && doubles && ["mudsport", "watersport"].includes(move.id)) cut(); });
      onUse(table, (move) => { if (move.id === "fissure" && table.pokemon.some((it) => "dig" in it.volatiles)) cut(); });
      wrap(battle, "fieldEvent", (original, event, ...rest) => {
        const outlasts = (it: Pokemon): boolean => generation < 9 && "charge" in it.volatiles && (it.moveThisTurn !== "charge" || !it.moveThisTurnResult);
        const wastes = (it: Pokemon): boolean => [it.item, it.lastItem].some((id) => id === "lansatberry") && (it.hasAbility("harvest") || it.moves.includes("focusenergy"));
        if (event === "Residual" && table.pokemon.some((it) => outlasts(it) || wastes(it))) cut();
        original(event, ...rest);
      });
      wrap(battle.actions, "hitStepAccuracy", (original, targets, user, move) => {
        if (move.spreadHit && move.type === "Fire" && battle.getAllActive().some((it) => it.hasAbility("flashfire"))) cut();
        return original(targets, user, move);
      });
      wrap(battle, "boost", (original, ...args) => {
        const result = original(...args);
        if (!result && (args[3] ?? battle.effect).effectType === "Item") cut();
        return result;
      });
    },
  },
  {
    name: "follow-ups", rule: "A move that repeats ends when it fails, and so does Uproar.",
    apply: (table, cut) => {
      wrap(table.battle, "fieldEvent", (original, event, ...rest) => {
        if (event === "Residual" && table.pokemon.some((it) => "uproar" in it.volatiles && it.moveThisTurnResult !== true)) cut();
        original(event, ...rest);
      });
    },
  },
  {
    name: "charging in one action", rule: "A charge move may take one action, so its user stays charged until it strikes.",
    apply: (table, cut) => { onUse(table, (move, user) => { if (move.id === "electroshot" && "charge" in user.volatiles) cut(); }); },
  },
  {
    name: "price of Curse", rule: "A league prices the two kinds of Curse apart, so it goes by the types that its user was brought with.",
    apply: (table, cut) => { onUse(table, (move, user) => { if (move.id === "curse" && user.hasType("Ghost") !== user.baseSpecies.types.includes("Ghost")) cut(); }); },
  },
  {
    name: "barred as the turn comes", rule: "Orders may be given a round ahead, so Torment and traps bar an order as it is carried out.",
    apply: (table, cut) => {
      const { battle } = table;
      onHit(table, (move, _user, target) => { if (move.id === "torment" && battle.queue.willMove(target)?.moveid === target.lastMove?.id) cut(); });
      onHit(table, (move, _user, target) => { if (move.id === "encore" && "torment" in target.volatiles) cut(); });
      wrap(battle.actions, "switchIn", (original, pokemon, ...rest) => {
        if ("onFoeTrapPokemon" in pokemon.getAbility() && battle.queue.list.some((it) => it.choice === "switch")) cut();
        return original(pokemon, ...rest);
      });
    },
  },
  {
    name: "no PP left", rule: "The league that counts PP has its own rule for a move without any.",
    apply: (table, cut) => { wrap(table.battle, "add", (original, ...parts) => { if (parts[2] === "nopp") cut(); original(...parts); }); },
  },
  {
    name: "no illusions", rule: "A league's Pokémon are known to all, so Illusion hides nobody and stops no Transform.",
    apply: (table, cut) => {
      const copies = table.pokemon.some((it) => it.ability === "imposter" || it.moves.includes("transform"));
      if (copies && table.pokemon.some((it) => it.ability === "illusion")) cut();
    },
  },
  {
    name: "lost turns of Truant", rule: "A turn that is lost to a gate or a bar is no move, so Truant counts it as rest.",
    apply: (table, cut) => {
      wrap(table.battle, "add", (original, ...parts) => {
        if (parts[0] === "cant" && (parts[1] as Pokemon).hasAbility("truant") && !["ability: Truant", "flinch"].includes(parts[2] as string)) cut();
        original(...parts);
      });
    },
  },
  {
    name: "gaps", rule: "No rule asks for these, which `gaps.ts` lists.",
    apply: (table, cut) => { onUse(table, (move, user) => { if (GAPS.some(([, meets]) => meets(move, user, table.battle.getAllActive()))) cut(); }); },
  },
  {
    name: "unmodelled moves", rule: "Metronome calls only the moves that can be played.",
    apply: (table, cut) => { onUse(table, (move) => { if (table.lacks(move.name) || move.id === "hiddenpower" || move.id === "struggle") cut(); }); },
  },
  { name: "rounding", rule: "The leagues' arithmetic is exact, and the games' rounds at each step, so a point or two may decide.", apply: closeCalls },
];
