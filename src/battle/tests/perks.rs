//! These tests cover abilities and items, at their assumed sizes.

use super::prelude::*;
use crate::dex::{Circumstance, Dex, Hook};

const CRITS: &str = "tcod; crit.multi_hit = 'once'";

fn damage(rules: &str, user: &str, rolls: &[ScriptedRoll]) -> i32 {
    spar(rules, user, "Chill").act(rolls).lost(B)
}

#[test]
fn sniper_makes_a_tcod_crit_worth_ten() {
    assert_eq!(damage(CRITS, "Pound | ability = 'Sniper'", &[yes(Crit, 5)]), 4 + 10);
    assert_eq!(damage(CRITS, "Explosion | ability = 'Sniper'", &[yes(Crit, 5)]), 25 + 10);
    assert_eq!(damage(CRITS, "Pound | ability = 'Sniper'", &[no(Crit, 5)]), 4);
}

#[test]
fn luck_and_lenses_add_a_domain_and_armour_bars_crits() {
    for perk in ["ability = 'Super Luck'", "item = 'Scope Lens'", "item = 'Razor Claw'"] {
        assert_eq!(damage(CRITS, &format!("Pound | {perk}"), &[yes(Crit, 10)]), 6);
    }
    for ability in ["Battle Armor", "Shell Armor"] {
        assert_eq!(spar(CRITS, "Storm Throw", &format!("Chill | ability = '{ability}'")).pass(1).lost(B), 9);
    }
}

#[test]
fn guts_boosts_physical_moves_under_a_status_and_ignores_the_burn() {
    assert_eq!(damage("tcod", "Strength | ability = 'Guts'", &[]), 8);
    assert_eq!(damage("tcod", "Strength | ability = 'Guts' | status = 'burn'", &[]), 12);
    assert_eq!(damage("tcod", "Surf | ability = 'Guts' | status = 'burn'", &[]), 9);
}

#[test]
fn hustle_trades_accuracy_for_power_and_compound_eyes_adds_accuracy() {
    assert_eq!(damage("tcod", "Strength | ability = 'Hustle'", &[yes(Accuracy, 80)]), 12);
    assert_eq!(damage("tcod", "Surf | ability = 'Hustle'", &[]), 9);
    assert_eq!(damage("tcod", "Hypnosis | ability = 'Compound Eyes'", &[no(Accuracy, 78)]), 0);
}

#[test]
fn sturdy_survives_one_hit_at_full_health_and_is_armour_under_cap() {
    let mut battle = spar("tcod", "Surf", "Chill | ability = 'Sturdy' | max_health = 5");
    assert_eq!(battle.series(|battle| battle.health(B)), [1, 0]);
    assert_eq!(spar("cap", "Pound", "Chill | ability = 'Sturdy'").pass(1).lost(B), 3);
}

#[test]
fn serene_grace_and_sheer_force_change_effects_but_not_their_price() {
    let mut battle = spar("tcod", "Psybeam | ability = 'Serene Grace'", "Chill");
    assert_eq!(battle.act(&[yes(Secondary, 20), no(Gate, 25)]).paid(A), 4);
    let mut battle = spar("tcod", "Body Slam, Strength | ability = 'Sheer Force'", "Chill");
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(11, 6), (8, 4)]);
}

#[test]
fn skill_link_always_hits_five_times_and_technician_helps_weak_moves() {
    let mut battle = spar("tcod", "Bullet Seed | ability = 'Skill Link'", "Chill");
    assert_eq!((battle.pass(1).lost(B), battle.paid(A)), (12, 8));
    assert_eq!(spar("tcod", "Swift, Slash | ability = 'Technician'", "Chill").series(|battle| battle.lost(B)), [9, 7]);
}

#[test]
fn early_bird_wears_sleep_down_twice_as_fast() {
    let mut battle = spar("tcod", "Spore, Chill", "Chill | ability = 'Early Bird'");
    assert!(battle.pass(1).act(&[yes(Gate, 90)]).has(B, Sleep));
    let mut battle = spar("cap", "Spore, Chill", "Water Gun | ability = 'Early Bird'");
    assert_eq!(battle.act(&[pick(Duration, 2, 3)]).pass(1).lost(A), 4);
}

#[test]
fn some_abilities_keep_a_status_off() {
    let tries = [
        ("Insomnia", "Spore", None),
        ("Vital Spirit", "Spore", None),
        ("Limber", "Nuzzle", None),
        ("Own Tempo", "Confuse Ray", None),
        ("Inner Focus", "Fake Out", None),
        ("Immunity", "Sludge", Some(30)),
        ("Water Veil", "Scald", Some(30)),
        ("Magma Armor", "Ice Beam", Some(10)),
    ];
    for (ability, name, chance) in tries {
        let mut battle = spar("tcod", name, &format!("Water Gun | ability = '{ability}'"));
        battle.act(chance.map(|chance| yes(Secondary, chance)).as_slice());
        assert!(battle.lost(A) == 4 && battle.fighter(B).conditions.is_empty(), "{ability}");
    }
}

#[test]
fn levitate_avoids_ground_moves_and_intimidate_lowers_attack_on_entry() {
    assert_eq!(spar("tcod", "Earthquake", "Chill | ability = 'Levitate'").pass(1).failure(A), Some(Failure::Immune));
    assert_eq!(spar("tcod", "Strength", "Chill | ability = 'Intimidate'").pass(1).lost(B), 7);
}

#[test]
fn leftovers_heal_each_action_and_a_life_orb_bites_back() {
    assert_eq!(
        spar("tcod", "Chill | item = 'Leftovers' | health = 98", "Chill").series(|battle| battle.health(A)),
        [99, 100, 100]
    );
    let mut battle = spar("tcod", "Earthquake | item = 'Life Orb'", "Chill");
    assert_eq!((battle.pass(1).lost(B), battle.lost(A)), (13, 2));
}

#[test]
fn a_berry_cures_once() {
    for item in ["Lum Berry", "Chesto Berry"] {
        assert_eq!(
            spar("tcod", "Spore", &format!("Water Gun | item = '{item}'")).series(|battle| battle.lost(A)),
            [4, 0]
        );
    }
}

#[test]
fn every_type_has_items_that_boost_it_and_no_other() {
    assert_eq!(spar("tcod", "Earthquake, Surf | item = 'Soft Sand'", "Chill").series(|battle| battle.lost(B)), [12, 9]);
    let dex = Dex::of_generation(6);
    let boosts =
        dex.items.iter().flat_map(|item| &item.clauses).filter(|it| it.hook == Hook::Power && it.effects.is_empty());
    let boosted = boosts.filter_map(|clause| match clause.when.circumstances().collect::<Vec<_>>()[..] {
        [Circumstance::MoveOfType(types)] => Some(types),
        _ => None,
    });
    assert_eq!(boosted.collect::<crate::dex::Types>().len(), 18);
}

#[test]
fn an_item_that_is_knocked_off_stops_working() {
    assert_eq!(
        spar("tcod", "Chill, Knock Off", "Surf | item = 'Mystic Water'").series(|battle| battle.lost(A)),
        [10, 9]
    );
}
