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
  ["Some moves are snatched even when they would fail, and others are not.", (move, _user, field) => isOneOf(move, "healingwish", "lunardance", "roost", "rest", "bellydrum", "swallow", "wideguard", "quickguard") && under(field, "snatch").length > 0],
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
  ["An ability can change the type of Tera Starstorm and Raging Bull.", (move, user) => isOneOf(move, "terastarstorm", "ragingbull") && "onModifyType" in user.getAbility()],
  ["A second added type replaces the first.", (move, _user, field) => isOneOf(move, "trickortreat", "forestscurse") && field.some((it) => it.addedType !== "")],
  ["Dark Void fails before it can be turned back.", (move, _user, field) => move.id === "darkvoid" && (anyHas(field, "magicbounce") || under(field, "magiccoat").length > 0)],
  ["Anger Point comes before a secondary effect on attack.", (move, _user, field) => move.secondary?.boosts?.atk !== undefined && anyHas(field, "angerpoint")],
  ["A Rowap Berry is eaten for a delayed attack whose user has left.", (move, user) => move.flags.futuremove === 1 && user.side.foe.pokemon.some((it) => it.item === "rowapberry")],
  ["A flung White Herb works on its target, a flung Shell Bell does not heal, and Klutz eats no flung berry.", (move, user, field) => move.id === "fling" && (user.hasItem(["whiteherb", "shellbell"]) || anyHas(field, "klutz"))],
  ["With no target left, Fling keeps its item and Mind Blown still costs health.", (move, user, field) => (move.id === "fling" || move.mindBlownRecoil === true) && field.length < 2 * user.side.active.length],
  ["Big Root strengthens Aqua Ring and Ingrain.", (move, user) => isOneOf(move, "aquaring", "ingrain") && user.hasItem("bigroot")],
  ["Safety Goggles ignore Rage Powder.", (move, user) => move.id === "ragepowder" && user.foes().some((it) => it.hasItem("safetygoggles"))],
  ["Soundproof keeps Heal Bell off in some generations.", (move, user) => move.id === "healbell" && user.side.pokemon.some((it) => it.ability === "soundproof")],
  ["Stench still works on the hit that loses it to Mummy.", (_move, user) => user.hasAbility("stench") && anyHas(user.foes(), "mummy", "lingeringaroma", "wanderingspirit")],
  ["A gem also strengthens a delayed attack in the same action.", (move, user) => move.flags.futuremove === 1 && user.getItem().isGem],
  ["Rototiller and Flower Shield reach a hidden Pokémon.", (move, _user, field) => isOneOf(move, "rototiller", "flowershield") && field.some((it) => it.isSemiInvulnerable())],
  ["Pickpocket steals after its own berry is eaten.", (move, user) => move.flags.contact === 1 && user.foes().some((it) => it.hasAbility("pickpocket") && it.getItem().isBerry)],
  ["Sketch copies Chatter in generation 9.", (move, user) => move.id === "sketch" && user.foes().some((it) => it.lastMove?.id === "chatter")],
  ["Protean and Stance Change are set off by some moves that then fail.", (move, user) => user.hasAbility(["protean", "libero", "stancechange"]) && (isOneOf(move, "curse", "nightmare") || ["onTry", "onTryHit", "onTryImmunity", "onPrepareHit"].some((it) => it in move)) && !isOneOf(move, "suckerpunch", "kingsshield")],
];
