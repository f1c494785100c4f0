// This script rewrites the tables of facts in the folder above from @pkmn/sim (MIT).
// Run `npm ci && npm run generate` here. Only facts are taken, no description text.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { Dex } from "@pkmn/sim";

type GenerationDex = ReturnType<typeof Dex.forGen>;
type Move = ReturnType<GenerationDex["moves"]["get"]>;
type Secondary = NonNullable<Move["secondaries"]>[number];
type Species = ReturnType<GenerationDex["species"]["get"]>;
type Ability = ReturnType<GenerationDex["abilities"]["get"]>;
type Item = ReturnType<GenerationDex["items"]["get"]>;
type Cell = string | number;

const GENERATIONS = [5, 6, 7, 8, 9];
const LATEST = Dex.forGen(9);
const STATUSES: Record<string, string> = {
  brn: "burn", frz: "freeze", par: "paralysis", psn: "poison", slp: "sleep", tox: "toxic",
  confusion: "confusion", flinch: "flinch", partiallytrapped: "binding",
};
const TARGETS: Record<string, string> = {
  self: "self", allySide: "self", allyTeam: "self", allies: "self", adjacentAllyOrSelf: "self", all: "self",
  foeSide: "foe-side", adjacentAlly: "ally", allAdjacentFoes: "foes", allAdjacent: "others",
};
// These fields become columns or effects, or mean nothing in a battle.
const UNDERSTOOD = new Set(
  `name id fullname effectType exists num gen isNonstandard desc shortDesc type baseMoveType target basePower accuracy
   critRatio priority category pp flags zMove maxMove contestType kind noPPBoosts secondary secondaries ignoreImmunity
   hasSheerForceBoost boosts status drain recoil heal multihit willCrit self selfBoost thawsTarget`.split(/\s+/),
);

function write(file: string, header: string, rows: Cell[][]): void {
  const quote = (cell: Cell): string => (/[",]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : String(cell));
  writeFileSync(`../${file}`, [header, ...rows.map((row) => row.map(quote).join(","))].join("\n") + "\n");
}

/** Gives a row for the first generation that has the entry, and one for each later generation that changes it. */
function history(name: string, first: number, facts: (dex: GenerationDex) => Cell[]): Cell[][] {
  const rows: Cell[][] = [];
  for (const generation of GENERATIONS.filter((candidate) => candidate >= first)) {
    const now = facts(Dex.forGen(generation));
    if (now.join() !== rows.at(-1)?.slice(2).join()) rows.push([name, generation, ...now]);
  }
  return rows;
}

function stages(who: string, boosts: Move["boosts"]): string[] {
  const changes = Object.entries(boosts ?? {}).map(([stat, by]) => `${stat}${by > 0 ? "+" : ""}${by}`);
  return changes.length ? [`${who} ${changes.join(" ")}`] : [];
}

function inflictions(source: Move | Secondary): string[] {
  return [source.status, source.volatileStatus].flatMap((id) => (id && STATUSES[id] ? [`foe ${STATUSES[id]}`] : []));
}

function secondaryEffects(secondary: Secondary): string[] {
  const effects = [...inflictions(secondary), ...stages("foe", secondary.boosts), ...stages("self", secondary.self?.boosts)];
  return effects.map((effect) => `${secondary.chance ?? 100}% ${effect}`);
}

function effects(move: Move): string {
  const share = (word: string, ratio?: number[] | null): string[] => (ratio ? [`${word} {${ratio.join("/")}}`] : []);
  // The source's 33/100 stands for a third, and would lose a point when rounded down.
  const recoil = move.recoil?.join("/") === "33/100" ? [1, 3] : move.recoil;
  const own = move.target === "allies" ? "side" : "self";
  const ownChance = move.self?.chance ? `${move.self.chance}% ` : "";
  return [
    ...stages(TARGETS[move.target] === "self" ? own : "foe", move.boosts),
    ...inflictions(move),
    ...share("drain", move.drain),
    ...share("recoil", recoil),
    ...share(`heal ${own}`, move.heal),
    ...stages("self", move.self?.boosts ?? move.selfBoost?.boosts).map((effect) => ownChance + effect),
    // Secondary effects that code rewrites are left to `effects.csv`.
    ...(String(move.onModifyMove).includes("secondaries") ? [] : (move.secondaries ?? []).flatMap(secondaryEffects)),
    ...(move.willCrit ? ["always-crits"] : []),
    ...(move.flags.recharge ? ["recharge"] : []),
  ].join("; ");
}

/** Lists the parts of a move that its plain fields do not describe. `effects.csv` says which of these are modelled. */
function code(move: Move): string {
  const parts = Object.entries(move)
    .filter(([field, value]) => value && !UNDERSTOOD.has(field))
    .filter(([field, value]) => !(field === "volatileStatus" && STATUSES[String(value)]))
    .map(([field]) => field);
  const { self, secondaries } = move;
  if (self && (self.onHit || self.sideCondition || self.pseudoWeather || (self.volatileStatus && !move.flags.recharge))) parts.push("self");
  if (secondaries?.some((one) => one.onHit || (one.volatileStatus && !STATUSES[one.volatileStatus]))) parts.push("secondary");
  if (move.flags.cantusetwice) parts.push("onDisableMove");
  if (move.category !== "Status" && move.ignoreImmunity) parts.push("ignoreImmunity");
  return [...new Set(parts)].sort().join(" ");
}

/** The source's types leave out its entries' handlers. */
function handler(entry: object, name: string): unknown {
  return (entry as Record<string, unknown>)[name];
}

function marked(flags: Record<string, unknown>): string {
  return Object.entries(flags).flatMap(([flag, set]) => (set ? [flag] : [])).join(" ");
}

/** Before generation 7 the source lists the moves that crush a minimized target in Minimize itself. */
function crushes(move: Move, dex: GenerationDex): boolean {
  const code = String(handler(dex.conditions.get("minimize"), "onSourceModifyDamage"));
  return code.includes("flags") ? Boolean(move.flags.minimize) : code.includes(`'${move.id}'`);
}

function flags(move: Move, dex: GenerationDex): string {
  const aimed = !["self", "foe-side"].includes(TARGETS[move.target]);
  const { contact, powder, sound, punch, bite, pulse, bullet, slicing, wind, dance, reflectable, defrost } = move.flags;
  return marked({
    contact, powder, sound, punch, bite, pulse, bullet, slicing, wind, dance, reflectable, defrost,
    heals: move.flags.heal,
    thaws: move.thawsTarget,
    leaps: move.flags.gravity,
    crushes: crushes(move, dex),
    snatchable: move.flags.snatch,
    mirrored: move.flags.mirror,
    metronome: move.flags.metronome && (!move.isNonstandard || move.isNonstandard === "Unobtainable") && move.gen <= dex.gen,
    "own-type": move.onModifyType,
    "past-substitute": aimed && move.flags.bypasssub,
    "past-guard": aimed && !move.flags.protect,
    "no-sleep-talk": move.flags.nosleeptalk || move.flags.charge,
    "no-copycat": move.flags.failcopycat,
    "no-assist": move.flags.noassist,
    "no-me-first": move.flags.failmefirst,
    "no-mimic": move.flags.failmimic,
    "no-encore": move.flags.failencore,
    "one-strike": move.flags.noparentalbond || move.flags.charge || move.flags.futuremove,
    "obeys-types": move.category === "Status" && !move.ignoreImmunity,
  });
}

function moveFacts(move: Move, dex: GenerationDex): Cell[] {
  const hits = [move.multihit ?? []].flat().join("-");
  return [
    Math.max(move.num, 0), move.type, move.category, move.basePower || "", move.accuracy === true ? "" : move.accuracy,
    move.pp, move.priority || "", TARGETS[move.target] ?? "", (move.critRatio ?? 1) - 1 || "", hits,
    flags(move, dex), effects(move), code(move),
  ];
}

function byNumber<T extends { num: number; name: string }>(entries: readonly T[]): T[] {
  const place = (entry: T): number => (entry.num > 0 ? entry.num : 10_000 - entry.num);
  return [...entries].sort((a, b) => place(a) - place(b) || (a.name < b.name ? -1 : 1));
}

const MOVES = LATEST.moves.all().filter((move) => !move.isZ && !move.isMax && !move.name.startsWith("Hidden Power "));
const SPECIES = byNumber(LATEST.species.all().filter((species) => species.isNonstandard !== "Custom"));

function writeMoves(): void {
  const rows = byNumber(MOVES).flatMap((move) => history(move.name, move.gen, (dex) => moveFacts(dex.moves.get(move.name), dex)));
  write("moves.csv", "move,generation,number,type,category,power,accuracy,pp,priority,target,crit,hits,flags,effects,code", rows);
}

function speciesFacts(species: Species): Cell[] {
  const { types, baseStats: base, weightkg, gender, nfe, abilities, forme, num, baseSpecies } = species;
  const { tags } = LATEST.species.get(baseSpecies);
  return [
    types[0], types[1] ?? "", base.hp, base.atk, base.def, base.spa, base.spd, base.spe, weightkg, gender, nfe ? "yes" : "",
    [abilities[0], abilities[1]].filter(Boolean).join("/"), abilities.H ?? "",
    tags.some((tag) => /Legendary|Mythical/.test(tag)) ? "yes" : "", forme || num < 0 ? "yes" : "",
  ];
}

function writeSpecies(): void {
  const rows = SPECIES.flatMap(({ name, gen }) => history(name, gen, (dex) => speciesFacts(dex.species.get(name))));
  const columns = "type1,type2,hp,atk,def,spa,spd,spe,weight,gender,evolves,abilities,hidden_ability,legendary,extra";
  write("species.csv", `species,generation,${columns}`, rows);
  const listed = new Set(SPECIES.map(({ name }) => name));
  const looks = SPECIES.flatMap(({ name, cosmeticFormes }) => (cosmeticFormes ?? []).map((form) => [form, name]));
  write("cosmetic-forms.csv", "form,species", looks.filter(([form]) => !listed.has(form)));
}

/** Lists all that a species, or one that it comes from, could learn in any way up to a generation. */
function movepool(species: Species, generation: number): string[] {
  const lineage = LATEST.species.getFullLearnset(species.id);
  const isOld = (source: string): boolean => Number(source[0]) <= Math.max(generation, species.gen);
  return MOVES.filter(({ id }) => lineage.some(({ learnset }) => learnset[id]?.some(isOld))).map(({ name }) => name);
}

/** A row has what a generation adds, less what the species inherits. */
function writeMovepools(): void {
  const rows = SPECIES.flatMap((species) => {
    const parent = LATEST.species.getFullLearnset(species.id).find((one) => one.species.id !== species.id)?.species;
    const known = new Set<string>();
    return GENERATIONS.filter((generation) => generation >= species.gen).flatMap((generation, place) => {
      (parent ? movepool(parent, generation) : []).forEach((name) => known.add(name));
      const added = movepool(species, generation).filter((name) => !known.has(name));
      added.forEach((name) => known.add(name));
      return added.length || place === 0 ? [[species.name, generation, parent?.name ?? "", added.join("/")]] : [];
    });
  });
  write("movepools.csv", "species,generation,inherits,moves", rows);
}

/** A report's security policy lets only the script with this hash run. */
function writeScriptHash(): void {
  const script = "../../src/report/document/table.js";
  writeFileSync(`${script}.sha256`, createHash("sha256").update(readFileSync(script)).digest("base64"));
}

function abilityFlags({ flags }: Ability): string {
  return marked({
    breakable: flags.breakable, fixed: flags.cantsuppress, "no-copy": flags.failroleplay, "no-trace": flags.notrace,
    "no-swap": flags.failskillswap, "no-entrain": flags.noentrain,
  });
}

function writeAbilities(): void {
  const rows = byNumber(LATEST.abilities.all().filter(({ num }) => num !== 0)).flatMap(({ name, gen }) =>
    history(name, gen, (dex) => [abilityFlags(dex.abilities.get(name))]),
  );
  write("ability-facts.csv", "name,generation,flags", rows);
}

/** Returns the simulator's code, in which an item with no handlers of its own may still be named. */
function simulatorCode(): string {
  const root = "node_modules/@pkmn/sim/build/esm";
  const inSim = readdirSync(`${root}/sim`).filter((file) => /^(battle|pokemon|field|side).*\.mjs$/.test(file));
  const files = [...inSim.map((file) => `sim/${file}`), "data/moves.mjs", "data/conditions.mjs"];
  return files.map((file) => readFileSync(`${root}/${file}`, "utf8")).join();
}

/** Names the species from which an item cannot be taken, or `any`. */
function owner(item: Item, dex: GenerationDex): string {
  if (handler(item, "onTakeItem") === undefined) return "";
  const user = Object.keys(item.megaStone ?? {})[0] ?? item.itemUser?.[0] ?? item.forcedForme;
  if (handler(item, "onTakeItem") === false) return "any";
  return user ? dex.species.get(user).baseSpecies : "";
}

function writeItems(): void {
  const code = simulatorCode();
  const acts = (item: Item): boolean =>
    Object.entries(item).some(([field, value]) => /^on(?!TakeItem|Plate)/.test(field) && value) || code.includes(`Item('${item.id}')`);
  const rows = byNumber(LATEST.items.all()).flatMap(({ name, gen }) =>
    history(name, gen, (dex) => {
      const item = dex.items.get(name);
      const flags = marked({ berry: item.isBerry, gem: item.isGem, fixed: item.ignoreKlutz, acts: acts(item) && !item.zMove });
      return [flags, owner(item, dex), item.fling?.basePower ?? "", item.naturalGift?.type ?? "", item.naturalGift?.basePower ?? ""];
    }),
  );
  write("item-facts.csv", "name,generation,flags,owner,fling,gift_type,gift_power", rows);
}

function writeTypeChart(): void {
  const types = LATEST.types.names().filter((name) => name !== "Stellar").sort();
  const cell = (dex: GenerationDex, attack: string, defence: string): Cell => {
    // Generation 5 has no Fairy type, so its pairs come from the first chart that does.
    const chart = dex.gen < 6 && [attack, defence].includes("Fairy") ? Dex.forGen(6) : dex;
    return [1, 2, 0.5, 0][chart.types.get(defence).damageTaken[attack]];
  };
  const rows = types.flatMap((attack) => history(attack, 5, (dex) => types.map((defence) => cell(dex, attack, defence))));
  write("type-chart.csv", ["attack", "generation", ...types].join(","), rows);
}

writeMoves();
writeSpecies();
writeMovepools();
writeScriptHash();
writeAbilities();
writeItems();
writeTypeChart();
write("natures.csv", "nature,plus,minus", LATEST.natures.all().map(({ name, plus, minus }) => [name, plus ?? "", minus ?? ""]));
