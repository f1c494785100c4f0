//! These tests cover doubles, tag and melee.

use super::prelude::*;

fn doubles(rules: &str, a: &str, b: &str) -> TestBattle {
    TestBattle::begin(rules, "doubles", &[a, b], &[])
}

fn losses(battle: &TestBattle) -> [i32; 4] {
    [0, 1, 2, 3].map(|who| battle.lost(Id(who)))
}

const IDLE: &str = "Castform: Chill / Spinda: Chill";

#[test]
fn everyone_on_the_field_moves_by_priority_and_speed() {
    let mut battle = doubles("tcod", "Glalie: Chill / Ditto: Chill", "Castform: Chill / Spinda: Quick Attack");
    assert_eq!(battle.pass(1).turn_order(), [3, 0, 2, 1].map(Id));
}

#[test]
fn a_tie_of_four_gives_each_order_once() {
    let order = |lot| {
        doubles("tcod", "Mew: Chill / Mew: Chill", "Mew: Chill / Mew: Chill")
            .act(&[pick(SpeedTie, lot, 24)])
            .turn_order()
    };
    assert_eq!((0..24).map(order).collect::<std::collections::HashSet<_>>().len(), 24);
}

#[test]
fn an_order_goes_at_its_named_target_or_else_the_weakest_foe() {
    assert_eq!(losses(doubles("tcod", "Glalie: Pound at Spinda / Ditto: Chill", IDLE).pass(1)), [0, 0, 0, 4]);
    assert_eq!(losses(doubles("tcod", "Glalie: Pound at Ditto / Ditto: Chill", IDLE).pass(1)), [0, 4, 0, 0]);
    assert_eq!(
        losses(doubles("tcod", "Glalie: Pound / Ditto: Chill", &format!("{IDLE} | health = 50")).pass(1)),
        [0, 0, 0, 4]
    );
}

#[test]
fn an_attack_whose_target_has_fallen_turns_to_the_other_foe() {
    let mut battle =
        doubles("tcod", "Glalie: Pound at Spinda / Ditto: Water Gun at Spinda", &format!("{IDLE} | health = 1"));
    assert_eq!(losses(battle.pass(1)), [0, 0, 4, 1]);
}

#[test]
fn a_spread_move_is_paid_once_rolled_for_each_target_and_weaker() {
    let mut battle = doubles("tcod", "Glalie: Surf, Rock Slide / Ditto: Chill", IDLE);
    assert_eq!((losses(battle.pass(1)), battle.paid(A)), ([0, 6, 6, 6], 5));
    assert_eq!(losses(battle.act(&[no(Accuracy, 90), yes(Accuracy, 90), no(Secondary, 30)])), [0, 0, 0, 5]);
}

#[test]
fn protect_covers_its_user_and_wide_guard_its_side() {
    assert_eq!(
        losses(doubles("tcod", "Glalie: Swift / Ditto: Chill", "Castform: Protect / Spinda: Chill").pass(1)),
        [0, 0, 0, 4]
    );
    assert_eq!(
        losses(doubles("tcod", "Glalie: Swift / Ditto: Chill", "Castform: Wide Guard / Spinda: Chill").pass(1)),
        [0; 4]
    );
}

#[test]
fn tag_partners_win_together_and_a_melee_goes_on_to_the_last_one_standing() {
    let sides =
        ["Glalie: Swift", "Castform: Chill | health = 1", "Ditto: Chill | health = 1", "Spinda: Chill | health = 1"];
    let mut tag = TestBattle::begin("tcod", "tag", &sides, &[]);
    assert_eq!((tag.pass(1).verdict(), tag.health(Id(2))), (Some(Verdict::Won(0)), 1));
    let mut melee = TestBattle::begin("tcod", "melee", &[sides[1], sides[2], "Glalie: Pound"], &[]);
    assert_eq!(melee.series(TestBattle::verdict), [None, Some(Verdict::Won(2))]);
}

/// Returns the teams' order of giving orders, after a switch phase that the first opens and in which these trainers
/// switch.
fn ordering(format: &str, teams: u32, switchers: [bool; 4]) -> Vec<u8> {
    let pairs = [("Jolteon", "Raichu"), ("Mew", "Glalie"), ("Castform", "Spinda"), ("Ditto", "Snorlax")];
    let side = |((lead, next), switches)| match switches {
        true => format!("{lead}: Chill | policy = 'switch to {next}; else Chill' / {next}: Chill"),
        false => format!("{lead}: Chill / {next}: Chill"),
    };
    let sides: Vec<String> = pairs.into_iter().zip(switchers).map(side).collect();
    let sides: Vec<&str> = sides.iter().map(String::as_str).collect();
    TestBattle::begin("cap; generation = 6", format, &sides, &[pick(FirstOrders, 0, teams)]).pass(1).ordering()
}

#[test]
fn the_texts_melee_orders_d_b_a_c() {
    assert_eq!(ordering("melee", 4, [true, true, false, true]), [3, 1, 0, 2]);
    assert_eq!(ordering("melee", 4, [true, false, false, false]), [0, 1, 2, 3]);
    assert_eq!(ordering("melee", 4, [false, true, true, true]), [0, 1, 2, 3]);
}

#[test]
fn the_tag_team_that_switches_most_orders_first() {
    assert_eq!(ordering("tag", 2, [true, true, true, false]), [0, 1]);
    assert_eq!(ordering("tag", 2, [true, true, false, true]), [1, 0]);
    assert_eq!(ordering("tag", 2, [true, true, false, false]), [1, 0]);
}

#[test]
fn a_dungeons_next_fight_starts_with_a_fresh_damage_cap() {
    let sides = ["Castform: Pound", "Glalie: Surf | health = 1 / Jolteon: Surf"];
    assert_eq!(
        TestBattle::begin("tcod; damage_cap = 10", "dungeon", &sides, &[]).series(|battle| battle.lost(A)),
        [9, 9]
    );
}
