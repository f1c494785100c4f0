//! These tests cover crits, several hits, drain, recoil, fixed damage and moves of two actions.

use super::prelude::*;

const TCOD: &str = "tcod; crit.multi_hit = 'once'";
const CAP: &str = "cap; crit.multi_hit = 'once'";
const REFCALC: &str = "refcalc; crit.multi_hit = 'once'";

#[test]
fn each_league_has_its_own_ladder_of_crit_chances() {
    for (rules, ladder) in [(TCOD, [5.0, 10.0, 20.0, 30.0]), (CAP, [6.25, 12.5, 25.0, 100.0 / 3.0])] {
        let mut battle = spar(rules, "Pound, Slash, Focus Energy, Focus Energy, Pound, Slash", "Chill");
        battle.act(&[no(Crit, ladder[0])]).act(&[no(Crit, ladder[1])]).pass(2);
        assert_eq!(battle.failure(A), Some(Failure::NoEffect));
        battle.act(&[no(Crit, ladder[2])]).act(&[no(Crit, ladder[3])]);
    }
    let mut battle = spar(REFCALC, "Pound, Slash, Focus Energy, Pound, Slash", "Chill");
    battle.act(&[no(Crit, 6.25)]).act(&[no(Crit, 12.5)]).pass(1).act(&[no(Crit, 50)]);
    assert_eq!(battle.pass(1).lost(B), 6 + 3);
}

#[test]
fn tcod_never_goes_past_the_fifth_domain() {
    let keen = "Slash | status = 'focus-energy' | ability = 'Super Luck' | item = 'Scope Lens'";
    assert_eq!(spar(TCOD, keen, "Chill").act(&[yes(Crit, 50)]).lost(B), 7 + 3);
    assert_eq!(spar(TCOD, "Storm Throw", "Chill").act(&[no(Crit, 50)]).lost(B), 9);
    assert_eq!(spar(REFCALC, "Storm Throw", "Chill").pass(1).lost(B), 7 + 3);
}

#[test]
fn a_tcod_crit_adds_half_the_unburned_base_after_everything_else() {
    let mut battle = duel(TCOD, "Glalie: Strength | status = 'burn' | stages.atk = -6", "Golem: Chill");
    assert_eq!(battle.act(&[yes(Crit, 5)]).lost(B), 1 + 4);
    assert_eq!(spar(TCOD, "Explosion", "Chill").act(&[yes(Crit, 5)]).lost(B), 25 + 7);
    assert_eq!(spar("tcod; crit.bonus_share = 1", "Tackle", "Chill").act(&[yes(Crit, 5)]).lost(B), 5 + 5);
}

#[test]
fn hits_are_rolled_first_then_paid_for_and_accuracy_is_rolled_once() {
    for (roll, damage, energy) in [(0, 3, 2), (1, 3, 2), (2, 4, 3), (3, 4, 3), (4, 6, 3), (5, 7, 4)] {
        let mut battle = spar(TCOD, "Fury Attack", "Chill");
        battle.act(&[pick(Hits, roll, 6), yes(Accuracy, 85), no(Crit, 5)]);
        assert_eq!((battle.lost(B), battle.paid(A)), (damage, energy));
        assert_eq!(battle.act(&[pick(Hits, roll, 6), no(Accuracy, 85)]).paid(A), energy);
    }
}

#[test]
fn a_tcod_multi_hit_crit_is_on_the_whole_base_or_on_each_hit() {
    assert_eq!(spar(TCOD, "Bullet Seed", "Chill").act(&[pick(Hits, 5, 6), yes(Crit, 5)]).lost(B), 12 + 6);
    let per_hit = "tcod; crit.multi_hit = 'per-hit'";
    let rolls = [pick(Hits, 2, 6), yes(Crit, 5), no(Crit, 5), yes(Crit, 5)];
    assert_eq!(spar(per_hit, "Bullet Seed", "Chill").act(&rolls).lost(B), 7 + 1 + 1);
    // Triple Kick's hits have bases of 1, 2 and 3, and it is super effective.
    for (crits, bonus) in [([true, false, false], 0), ([false, false, true], 1), ([true; 3], 2)] {
        let rolls: Vec<_> =
            [yes(Accuracy, 90)].into_iter().chain(crits.map(|crit| ScriptedRoll::Chance(Crit, 5.0, crit))).collect();
        assert_eq!(spar(per_hit, "Triple Kick", "Chill").act(&rolls).lost(B), 9 + bonus);
    }
}

#[test]
fn a_cap_multi_hit_crit_adds_three_once_or_one_or_two_for_each() {
    let mut battle = spar(CAP, "Bullet Seed", "Chill");
    assert_eq!((battle.act(&[pick(Hits, 5, 6), yes(Crit, 6.25)]).lost(B), battle.paid(A)), (15 + 3, 7));
    let (per_hit, crit) = ("cap; crit.multi_hit = 'per-hit'", yes(Crit, 6.25));
    assert_eq!(spar(per_hit, "Bullet Seed", "Chill").act(&[pick(Hits, 0, 6), crit, crit]).lost(B), 6 + 2);
    assert_eq!(spar(per_hit, "Double Kick", "Chill").act(&[crit, crit]).lost(B), 15);
    assert_eq!(spar(per_hit, "Triple Kick", "Chill").act(&[yes(Accuracy, 90), crit, no(Crit, 6.25), crit]).lost(B), 15);
    assert_eq!(spar(per_hit, "Pound", "Chill").act(&[crit]).lost(B), 4 + 3);
}

#[test]
fn drain_and_recoil_are_shares_of_the_health_removed_rounded_down_and_at_least_one() {
    for (health, drained, recoil) in [(100, 3, 7), (5, 2, 2), (1, 1, 1)] {
        let target = format!("Chill | health = {health}");
        assert_eq!(spar("tcod", "Giga Drain | health = 50", &target).pass(1).lost(A), -drained);
        assert_eq!(spar("tcod", "Head Smash", &target).act(&[yes(Accuracy, 80)]).lost(A), recoil);
    }
    assert_eq!(spar("tcod", "Giga Drain | health = 99", "Chill").pass(1).health(A), 100);
}

#[test]
fn a_recoil_of_one_third_is_not_rounded_down_from_33_percent() {
    assert_eq!(spar("tcod", "Double-Edge", "Chill").pass(1).lost(A), 12 / 3);
}

#[test]
fn secondary_effects_are_rolled_one_by_one_and_never_on_a_fainted_target() {
    let mut battle = spar("tcod", "Thunder Fang", "Water Gun");
    battle.act(&[yes(Accuracy, 95), no(Secondary, 10), yes(Secondary, 10)]);
    assert_eq!((battle.has(B, Paralysis), battle.lost(A)), (false, 0));
    assert!(!spar("tcod", "Body Slam", "Chill | health = 8").pass(1).has(B, Paralysis));
}

#[test]
fn fixed_damage_ignores_stab_type_stages_items_and_crits_but_not_immunity() {
    let user = "Dragonite: Dragon Rage, Seismic Toss | stages = { spa = 6, atk = 6 } | exp = 20 | item = 'Dragon Fang'";
    for (rules, costs) in [(TCOD, [2, 5]), (REFCALC, [3, 6])] {
        let mut battle = duel(rules, user, "Druddigon: Chill");
        assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(4, costs[0]), (10, costs[1])]);
    }
    assert_eq!(duel(TCOD, "Glalie: Seismic Toss", "Gengar: Chill").pass(1).lost(B), 0);
    assert_eq!(spar(TCOD, "Super Fang", "Chill | health = 51").act(&[yes(Accuracy, 90)]).lost(B), 25);
}

#[test]
fn counter_returns_twice_a_physical_hit_of_this_action_for_half_that_in_energy() {
    let mut battle = spar("tcod", "Counter", "Dragon Claw, Surf, Chill");
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(16, 8), (0, 1), (0, 1)]);
    let mut battle = spar("refcalc", "Mirror Coat", "Surf, Dragon Claw");
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(16, 10), (0, 1)]);
}

#[test]
fn endeavor_brings_the_target_down_to_its_user() {
    let mut battle = spar("tcod", "Endeavor | health = 35", "Chill");
    assert_eq!((battle.pass(1).health(B), battle.paid(A)), (35, 33));
    assert_eq!(battle.pass(1).failure(A), Some(Failure::NoEffect));
}

#[test]
fn tcod_charge_and_recharge_moves_take_one_action_for_three_more_or_two_by_choice() {
    let mut battle = spar("tcod", "Solar Beam", "Chill");
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(12, 7 + 3); 2]);
    let mut battle = spar("tcod", "Solar Beam (two actions)", "Chill");
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(0, 7), (12, 0)]);
    let mut battle = spar("tcod", "Hyper Beam, Hyper Beam (two actions), Pound, Pound", "Chill");
    assert_eq!((battle.act(&[yes(Accuracy, 90)]).paid(A), battle.act(&[yes(Accuracy, 90)]).paid(A)), (12, 9));
    assert_eq!(battle.series(|battle| battle.lost(B)), [0, 4]);
}

#[test]
fn a_cap_recharge_move_loses_the_next_turn() {
    let mut battle = spar("cap", "Hyper Beam, Pound, Pound", "Chill");
    assert_eq!((battle.act(&[yes(Accuracy, 90)]).lost(B), battle.paid(A)), (15, 10));
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(0, 0), (4, 3)]);
}

#[test]
fn a_pokemon_underground_is_reached_only_by_what_reaches_there() {
    assert_eq!(spar("cap", "Dig", "Surf").pass(1).failure(B), Some(Failure::OutOfReach));
    assert!(spar("cap", "Dig", "Earthquake").pass(1).lost(A) >= 10);
}

#[test]
fn a_rampage_repeats_and_then_confuses() {
    let mut battle = spar("tcod", "Outrage, Chill, Chill", "Chill");
    assert_eq!(battle.act(&[pick(Rampage, 0, 2)]).pass(1).used(A), "Outrage");
    assert_eq!(battle.act(&[no(Gate, 50)]).used(A), "Chill");
}

#[test]
fn conditional_moves_follow_their_conditions() {
    assert_eq!(spar("tcod", "Facade | status = 'poison'", "Chill").pass(1).lost(B), 14);
    assert_eq!(spar("tcod", "Sucker Punch", "Pound, Chill").series(|battle| battle.lost(B)), [8, 0]);
    assert_eq!(
        spar("tcod", "Fake Out", "Water Gun").series(|battle| (battle.lost(B), battle.lost(A))),
        [(4, 0), (0, 4)]
    );
    assert_eq!(spar("tcod", "False Swipe", "Chill | health = 3").pass(2).health(B), 1);
    assert_eq!(spar("tcod", "High Jump Kick", "Chill").act(&[no(Accuracy, 90)]).lost(A), 50);
    assert_eq!(
        spar("tcod", "Belly Drum", "Chill").series(|battle| (battle.health(A), battle.stage(A, Stat::Atk))),
        [(50, 6); 2]
    );
}
