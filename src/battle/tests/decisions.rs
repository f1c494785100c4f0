//! These tests play whole battles through the engine's decisions alone, with no policy.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::arbitrary::{any_case, check};
use super::invariants::Bookkeeper;
use super::record::{Log, compile, happenings};
use crate::battle::*;
use crate::matchup::{Draft, Extent};
use crate::scenario::Scenario;
use crate::scenario::tests::{scenario, text_of};

fn open_matchup(scenario: &Scenario) -> Matchup {
    let pairing = scenario.lineups.pairing(0);
    let mut draft = Draft::new(&scenario.league, &pairing);
    draft.matchup().ids().for_each(|who| draft.leave_open(who));
    draft.finish()
}

fn open(rules: &str, format: &str, sides: &[&str]) -> Matchup {
    open_matchup(&scenario(&text_of(rules, format, sides)))
}

/// A chooser picks one of the legal orders for a slot and an action of the round.
type Chooser<'a> = &'a mut dyn FnMut(Decision, usize, u8, &[Order]) -> Order;

struct Client<'a> {
    dice: &'a mut dyn Dice,
    observer: &'a mut dyn Observer,
    choose: Chooser<'a>,
}

impl Task for Client<'_> {
    type Output = Outcome;
    const HAS_COMMON_ENGINE: bool = false;

    fn run<L: Layout, const RARE: bool>(self, start: &Position<'_, L, RARE>) -> Outcome {
        start.branch(self.dice, self.observer, |battle| {
            loop {
                let flow = match battle.decision() {
                    Decision::Nobody => battle.step(Reply::Nothing),
                    Decision::RoundOrders(team) => {
                        let committed = round_orders(battle, team, self.choose);
                        battle.step(Reply::Round(&committed))
                    }
                    _ => {
                        let orders = orders(battle, self.choose);
                        battle.step(Reply::Orders(orders))
                    }
                };
                match flow {
                    Break(outcome) => return outcome,
                    Continue(()) => {}
                }
            }
        })
    }
}

fn orders<L: Layout, const RARE: bool>(position: &Position<'_, L, RARE>, choose: Chooser<'_>) -> [Order; MAX_SLOTS] {
    let mut orders = [Order::default(); MAX_SLOTS];
    for slot in position.deciders() {
        let mut legal = position.legal_orders(slot);
        legal.retain(|order| order.kind != OrderKind::Switch || !orders.contains(order));
        orders[slot] = choose(position.decision(), slot, position.state.place, &legal);
    }
    orders
}

fn round_orders<L: Layout, const RARE: bool>(
    position: &Position<'_, L, RARE>,
    team: u8,
    choose: Chooser<'_>,
) -> [RoundOrders; MAX_SLOTS] {
    let mut committed = [RoundOrders::default(); MAX_SLOTS];
    for who in position.members(team).iter() {
        for place in 0..position.rules.battle.actions_per_round {
            let slot = position.slot_of(who);
            let order = choose(position.decision(), slot, place, &position.legal_orders_at(who, place));
            committed[slot][usize::from(place)] = Some(Commitment { who, order, substitutions: [None; 2] });
        }
    }
    committed
}

fn play(matchup: &Matchup, number: u64, observer: &mut dyn Observer, choose: Chooser<'_>) -> Outcome {
    dispatch(matchup, Client { dice: &mut Stream::new(1, matchup.key).dice(number), observer, choose })
}

/// Plays with even picks among the legal orders, and returns the kinds of decision that came up.
fn play_at_random(matchup: &Matchup, battles: u64) -> HashSet<Discriminant<Decision>> {
    let (mut generator, mut met) = (Pcg64Mcg::new(7), HashSet::new());
    for number in 0..battles {
        play(matchup, number, &mut Bookkeeper::new(matchup), &mut |decision, _, _, legal| {
            met.insert(discriminant(&decision));
            *legal.choose(&mut generator).expect("whoever must decide has a legal order")
        });
    }
    met
}

const PAIR: &str = "Scizor: U-turn, Bullet Punch, Stealth Rock / Lapras: Surf, Roar";
const TRIO: &str = "Mew: U-turn, Psychic / Golem: Earthquake, Rock Slide / Jolteon: Volt Switch, Thunderbolt";

#[test]
fn each_format_plays_to_its_end_under_both_timings_and_stops_for_each_of_its_decisions() {
    let formats: [(&str, &[&str]); 5] = [
        ("singles", &[PAIR, TRIO]),
        ("doubles", &[TRIO, TRIO]),
        ("tag", &[PAIR, TRIO, PAIR, TRIO]),
        ("melee", &[PAIR, TRIO, PAIR]),
        ("dungeon", &[TRIO, PAIR]),
    ];
    let always = [Decision::Orders, Decision::Pivot(Id(0)), Decision::Replacements];
    let by_the_round = [Decision::RoundOrders(0), Decision::Withdrawal(Id(0))];
    for (format, sides) in formats {
        let met = play_at_random(&open("tcod; switching.method = 'command'", format, sides), 10);
        assert_eq!(met, always.iter().map(discriminant).collect(), "{format}");
        let met = play_at_random(&open("cap; combinations.allowed = true", format, sides), 10);
        assert_eq!(met, always.iter().chain(&by_the_round).map(discriminant).collect(), "{format}");
    }
}

#[test]
fn any_legal_orders_keep_any_battle_within_its_bounds() {
    check(100, any_case(), |case| {
        prop_assert!(!play_at_random(&open_matchup(&case.scenario), 3).is_empty());
        Ok(())
    });
}

#[test]
fn orders_handed_in_give_the_battles_that_a_script_of_them_gives() {
    let sides = ["Gengar: Hypnosis, Shadow Ball, Sludge Bomb", "Machamp: Stone Edge, Bulk Up, Crunch"];
    for rules in ["tcod", "cap"] {
        let (open, scripted) = (open(rules, "singles", &sides), compile(&scenario(&text_of(rules, "singles", &sides))));
        for (number, (outcome, events)) in (0..).zip(happenings(&scripted, 0..20)) {
            let mut log = Log::default();
            assert_eq!(play(&open, number, &mut log, &mut |_, _, place, legal| legal[usize::from(place)]), outcome);
            assert_eq!(log.0.into_iter().filter_map(Event::as_compared).collect::<Vec<_>>(), events);
        }
    }
}

/// Returns the first slot's legal orders for an action of the first round, in words.
fn legal_at(matchup: &Matchup, wanted: u8) -> Vec<String> {
    let mut words = Vec::new();
    play(matchup, 0, &mut (), &mut |decision, slot, place, legal| {
        let is_for_an_action = matches!(decision, Decision::Orders | Decision::RoundOrders(_));
        if is_for_an_action && slot == 0 && place == wanted && words.is_empty() {
            let target = |order: &Order| &matchup.fighter(order.target).label;
            words.extend(legal.iter().map(|order| match order.kind {
                OrderKind::Move => {
                    format!("{} > {}", matchup.fighters[0].moves[usize::from(order.index)].label, target(order))
                }
                _ => format!("switch to {}", target(order)),
            }));
        }
        legal[0]
    });
    words
}

#[test]
fn a_move_with_one_target_can_go_at_anyone_else_and_a_switch_to_anyone_on_the_bench() {
    let sides = ["Mew: Pound, Surf / Ditto: Chill / Lapras: Chill", "Glalie: Chill / Castform: Chill"];
    assert_eq!(
        legal_at(&open("tcod; switching.method = 'command'", "doubles", &sides), 0),
        ["Pound > Ditto", "Pound > Glalie", "Pound > Castform", "Surf > Glalie", "Chill > Glalie", "switch to Lapras"]
    );
}

#[test]
fn any_two_attacks_combine_but_not_on_a_rounds_last_action() {
    let matchup = open("cap; combinations.allowed = true", "singles", &["Mew: Pound, Surf, Growl", "Glalie: Chill"]);
    let plain = ["Pound", "Surf", "Growl", "Chill"];
    let combinations = ["Pound + Pound", "Pound + Surf", "Surf + Pound", "Surf + Surf"];
    let at_glalie = |names: &[&str]| names.iter().map(|name| format!("{name} > Glalie")).collect::<Vec<_>>();
    assert_eq!(legal_at(&matchup, 1), at_glalie(&[plain, combinations].concat()));
    assert_eq!(legal_at(&matchup, 2), at_glalie(&plain));
}

#[test]
fn each_of_hundreds_of_moves_has_its_own_pp() {
    let attacks = super::arbitrary::moves_where(|data| super::arbitrary::is_common(data) && data.is_attack());
    let side = format!("Mew: {}, Splash", attacks.join(", "));
    let matchup = open("d20; battle.max_rounds = 45", "singles", &[&side, "Glalie: Chill"]);
    assert!(attacks.len() > 256 && matchup.extent == Extent::Teams, "{}", attacks.len());
    let mut log = Log::default();
    play(&matchup, 0, &mut log, &mut |_, slot, _, legal| legal[if slot == 0 { attacks.len() } else { 0 }]);
    // Splash has 40 PP.
    assert_eq!(log.0.iter().filter(|&&event| event == Event::OutOfPp(Id(0))).count(), 5);
}
