//! These tests cover Protect and its kin, Substitute, and healing.

use super::prelude::*;

#[test]
fn protect_costs_its_base_and_a_share_of_the_damage_stopped() {
    // Petal Blizzard deals 9, or 8 under refcalc.
    for (rules, idle, blocking) in [("tcod", 2, 2 + 3), ("refcalc", 4, 4 + 6), ("cap", 7, 7 + 4)] {
        for guard in ["Protect", "Detect"] {
            let mut battle = spar(rules, &format!("{guard}, Chill"), "Chill, Chill, Petal Blizzard");
            assert_eq!(
                battle.series(|battle| (battle.paid(A), battle.lost(A))),
                [(idle, 0), (0, 0), (blocking, 0)],
                "{rules}"
            );
        }
    }
}

#[test]
fn the_guides_protect_against_a_thunder_of_12_costs_6() {
    let mut battle = spar("tcod", "Protect", "Thunder | stages.spa = 1");
    assert_eq!((battle.pass(1).paid(A), battle.lost(A), battle.paid(B)), (6, 0, 8));
}

#[test]
fn protect_stops_status_moves_lasts_one_action_and_weakens_in_a_row() {
    assert!(!spar("tcod", "Protect", "Spore").pass(1).has(A, Sleep));
    assert_eq!(spar("tcod", "Protect, Chill", "Surf").series(|battle| battle.lost(A)), [0, 9, 0]);
    let mut battle = spar("tcod", "Protect", "Surf");
    battle.pass(1).act(&[yes(GuardHolds, 100.0 / 3.0)]);
    assert_eq!((battle.act(&[no(GuardHolds, 100.0 / 9.0)]).lost(A), battle.paid(A)), (9, 2));
    assert_eq!(battle.pass(1).lost(A), 0);
}

#[test]
fn the_kin_of_protect_have_their_own_reach_and_sting() {
    assert_eq!(spar("tcod", "Spiky Shield", "Pound").pass(1).lost(B), 12);
    assert_eq!(spar("tcod", "Spiky Shield", "Surf").pass(1).lost(B), 0);
    assert_eq!(spar("tcod", "King's Shield", "Pound").pass(1).stage(B, Stat::Atk), -2);
    assert!(spar("tcod", "King's Shield", "Spore").pass(1).has(A, Sleep));
    assert_eq!(
        spar("refcalc", "Mat Block", "Surf").series(|battle| (battle.lost(A), battle.paid(A))),
        [(0, 4 + 6), (8, 4)]
    );
    assert_eq!(spar("tcod", "Protect", "Feint").pass(1).lost(A), 3);
}

#[test]
fn the_guides_endure_at_3_health_against_8_damage_costs_4() {
    for (rules, cost) in [("tcod", 2 + 2), ("refcalc", 2 + 4), ("cap", 7 + 3)] {
        let mut battle = spar(rules, "Endure | health = 3", "Dragon Claw");
        assert_eq!((battle.pass(1).health(A), battle.paid(A)), (1, cost), "{rules}");
    }
    assert_eq!(spar("tcod", "Endure", "Dragon Claw").pass(1).paid(A), 2);
}

#[test]
fn a_substitute_costs_by_its_size() {
    let sizes = [("tcod", 10, 5), ("tcod", 15, 8), ("tcod", 25, 13), ("refcalc", 5, 6), ("refcalc", 25, 18)];
    for (rules, size, cost) in sizes {
        let mut battle = spar(rules, &format!("Substitute ({size})"), "Chill");
        assert_eq!((battle.pass(1).lost(A), battle.paid(A)), (size, cost));
        assert_eq!((battle.pass(1).lost(A), battle.failure(A)), (0, Some(Failure::NoEffect)));
    }
    assert!(!spar("tcod", "Substitute (10) | health = 10", "Chill").pass(1).has(A, Substitute));
}

#[test]
fn a_substitute_takes_hits_statuses_and_secondary_effects_until_it_breaks() {
    let mut battle = spar("tcod", "Substitute (10), Chill, Chill, Chill", "Spore, Nuzzle, Surf, Surf");
    assert_eq!(
        battle.series(|battle| (battle.health(A), battle.has(A, Substitute))),
        [(90, true), (90, true), (90, false), (81, false)]
    );
    assert!(battle.fighter(A).conditions.is_empty());
}

#[test]
fn a_hit_on_a_substitute_brings_recoil_for_what_it_took_from_it() {
    assert_eq!(spar("tcod", "Substitute (10)", "Head Smash").act(&[yes(Accuracy, 80)]).lost(B), 5);
}

#[test]
fn healing_costs_a_share_of_what_it_restores() {
    for (rules, health, healed, cost) in
        [("tcod", 77, 100, 18), ("tcod", 10, 60, 38), ("refcalc", 76, 100, 15), ("tcod", 100, 100, 1)]
    {
        let mut battle = spar(rules, &format!("Recover | health = {health}"), "Chill");
        assert_eq!((battle.pass(1).health(A), battle.paid(A)), (healed, cost));
    }
    assert_eq!(spar("cap", "Recover | health = 10", "Chill").pass(1).health(A), 30);
}

#[test]
fn recoveries_may_be_limited() {
    let mut battle = spar("cap; recovery.limit = 2", "Recover, Milk Drink, Rest | health = 10", "Chill");
    assert_eq!(battle.series(|battle| battle.health(A)), [30, 50, 50]);
    assert!(battle.saw(Event::Barred(A, Bar::Limit)));
}

#[test]
fn rest_heals_to_full_health_even_above_100_cures_and_sleeps() {
    let mut battle = spar("tcod", "Rest | max_health = 200 | health = 80 | status = 'burn'", "Chill");
    assert_eq!((battle.pass(1).health(A), battle.paid(A), battle.fighter(A).conditions), (200, 90, Sleep.into()));
    let mut battle = spar("cap", "Rest, Pound, Pound, Pound | health = 50", "Chill");
    assert_eq!(battle.series(|battle| battle.lost(B)), [0, 0, 0, 4]);
}

#[test]
fn pain_split_costs_half_the_gain_or_two_without_one() {
    for (own, foes, healths, cost) in
        [(20, 100, (60, 60), 20), (100, 20, (60, 60), 2), (50, 50, (50, 50), 2), (100, 200, (100, 150), 25)]
    {
        let mut battle = spar(
            "tcod",
            &format!("Pain Split | health = {own}"),
            &format!("Chill | max_health = 200 | health = {foes}"),
        );
        assert_eq!(((battle.pass(1).health(A), battle.health(B)), battle.paid(A)), (healths, cost));
    }
}

#[test]
fn heal_block_stops_the_gain_but_not_the_price() {
    let mut battle = spar("tcod", "Heal Block", "Pain Split | health = 20");
    assert_eq!((battle.pass(1).health(B), battle.health(A), battle.paid(B), battle.paid(A)), (20, 60, 20, 4));
    let mut battle = spar("tcod", "Heal Block, Chill, Chill, Chill, Chill, Chill", "Giga Drain | health = 20");
    assert_eq!(battle.series(|battle| battle.health(B)), [20, 20, 20, 20, 20, 23]);
}
