// A gap is a rare detail of the games that asbsim lacks, though no league's rule asks for that. Each names the use of a
// move that may meet it, where the judge then cuts the situation short.
import type { GenerationDex, Pokemon } from "./types.js";

type Move = ReturnType<GenerationDex["moves"]["get"]>;
type Gap = [what: string, meets: (move: Move, user: Pokemon, field: Pokemon[]) => boolean];

const under = (field: Pokemon[], id: string): Pokemon[] => field.filter((it) => id in it.volatiles);
const anyHas = (field: Pokemon[], ...abilities: string[]): boolean => field.some((it) => it.hasAbility(abilities));
const isOneOf = (move: Move, ...ids: string[]): boolean => ids.includes(move.id);

export const GAPS: Gap[] = [
  ["Two Pokémon can lock on to one target.", (move, _user, field) => isOneOf(move, "lockon", "mindreader") && field.length > 2 && under(field, "lockon").length > 0],
  ["Healing Wish and Roost are snatched even when they would fail, and Rest is not.", (move, _user, field) => isOneOf(move, "healingwish", "lunardance", "roost", "rest") && under(field, "snatch").length > 0],
  ["Powder spares a Shell Trap that was not sprung.", (move, user) => move.id === "shelltrap" && "powder" in user.volatiles],
  ["Of two Shell Traps that one hit springs, the later goes first.", (move, user, field) => move.id === "shelltrap" && under(field, "shelltrap").some((it) => it !== user && it.volatiles.shelltrap.gotHit)],
  ["Yawn takes hold in Misty Terrain, though no sleep follows there.", (move, user) => move.id === "yawn" && user.battle.field.isTerrain("mistyterrain")],
  ["Throat Chop ends an Uproar at once.", (move, _user, field) => move.id === "throatchop" && under(field, "uproar").length > 0],
  ["Pressure takes PP for a move at the whole field.", (move, user) => move.target === "all" && anyHas(user.foes(), "pressure")],
  ["Howl and Jungle Healing miss an ally that is soundproof or hidden.", (move, user) => move.target === "allies" && user.allies().some((it) => it.hasAbility("soundproof") || it.isSemiInvulnerable())],
  ["Memento faints its user even if no stage falls.", (move, user) => move.id === "memento" && user.foes().some((it) => "onTryBoost" in it.getAbility() || "mist" in it.side.sideConditions)],
  ["A hazard is turned back otherwise while someone hides.", (move, user, field) => move.target === "foeSide" && user.foes().some((it) => it.isSemiInvulnerable()) && (anyHas(field, "magicbounce") || under(field, "magiccoat").length > 0)],
  ["A Choice item stops a repeating move that Me First has called.", (move, user) => move.id === "mefirst" && user.getItem().isChoice === true],
  ["Supreme Overlord counts the fallen only as it enters.", (_move, user) => user.hasAbility("supremeoverlord") && user.side.totalFainted !== (user.abilityState.fallen ?? 0)],
  ["An ability can change the type of Tera Starstorm.", (move, user) => move.id === "terastarstorm" && "onModifyType" in user.getAbility()],
  ["A second added type replaces the first.", (move, _user, field) => isOneOf(move, "trickortreat", "forestscurse") && field.some((it) => it.addedType !== "")],
  ["Dark Void fails before it can be turned back.", (move, _user, field) => move.id === "darkvoid" && (anyHas(field, "magicbounce") || under(field, "magiccoat").length > 0)],
  ["Anger Point comes before a secondary effect on attack.", (move, _user, field) => move.secondary?.boosts?.atk !== undefined && anyHas(field, "angerpoint")],
  ["A Rowap Berry is eaten for a delayed attack whose user has left.", (move, user) => move.flags.futuremove === 1 && user.side.foe.pokemon.some((it) => it.item === "rowapberry")],
  ["A flung White Herb works on its target.", (move, user) => move.id === "fling" && user.hasItem("whiteherb")],
  ["Protean is set off by some moves that then fail, and not by others.", (move, user) => user.hasAbility(["protean", "libero"]) && (isOneOf(move, "curse", "nightmare") || ["onTry", "onTryHit", "onTryImmunity", "onPrepareHit"].some((it) => it in move)) && move.id !== "suckerpunch"],
];
