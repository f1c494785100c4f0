//! These tests cover the dice game.
//! At level 50 a character has 177 health, 126 in each other stat, and so a modifier of 8.

use super::prelude::*;

const A_FIRST: [ScriptedRoll; 3] =
    [ScriptedRoll::Pick(Initiative, 19, 20), ScriptedRoll::Pick(Initiative, 0, 20), ScriptedRoll::Pick(SpeedTie, 0, 2)];

fn fight(a: &str, b: &str) -> TestBattle {
    TestBattle::begin("d20", "singles", &[&format!("Glalie: {a}"), &format!("Castform: {b}")], &A_FIRST)
}

fn d20(face: u32) -> ScriptedRoll {
    die(Accuracy, face, 20)
}

#[test]
fn initiative_is_rolled_once_with_the_speed_modifier_and_ignores_priority() {
    let sides =
        ["Glalie: Chill", "Castform: Quick Attack | stats = { hp = 99, atk = 9, def = 9, spa = 9, spd = 9, spe = 29 }"];
    for (face, coin, first) in [(16, 1, A), (18, 0, B), (17, 0, A), (17, 1, B)] {
        let rolls = [die(Initiative, 10, 20), die(Initiative, face, 20), pick(SpeedTie, coin, 2)];
        let mut battle = TestBattle::begin("d20", "singles", &sides, &rolls);
        (0..3).for_each(|_| assert_eq!(battle.act(&[d20(1)]).turn_order()[0], first));
    }
}

#[test]
fn one_die_settles_the_hit_and_the_crit() {
    // Pound is 110% of 126, rounded up, plus 8, less 126. It needs 11, and Mega Kick at 75% needs 16.
    let mut battle = fight("Pound", "Chill");
    assert_eq!([2, 3, 19, 20].map(|face| battle.act(&[d20(face)]).lost(B)), [0, 21, 21, 42]);
    assert_eq!((battle.health(B), battle.energy(A)), (177 - 84, 100));
    let mut battle = fight("Mega Kick", "Chill");
    assert_eq!([7, 8].map(|face| battle.act(&[d20(face)]).lost(B)), [0, 46]);
}

#[test]
fn a_one_always_misses_and_a_twenty_always_crits() {
    for user in ["Pound | level = 100", "Swift"] {
        let mut battle = fight(user, "Chill");
        assert_eq!(battle.act(&[d20(1)]).lost(B), 0, "{user}");
    }
    assert_eq!(fight("Swift", "Chill").act(&[d20(2)]).lost(B), 27);
    let mut battle = fight("Mega Kick | stages.accuracy = -6", "Chill");
    assert_eq!([17, 20].map(|face| battle.act(&[d20(face)]).lost(B)), [0, 92]);
}

#[test]
fn damage_that_the_defence_stops_is_a_d4_before_type_and_crit() {
    let mut battle = fight("Pound, Karate Chop", "Chill | level = 100");
    assert_eq!(battle.act(&[d20(10), die(FloorDie, 3, 4)]).lost(B), 3);
    assert_eq!(battle.act(&[d20(20), die(FloorDie, 3, 4)]).lost(B), 12);
}

#[test]
fn type_factors_round_up_and_there_is_no_stab() {
    let hit = |name: &str, target: &str| {
        let sides = [format!("Vaporeon: {name}"), format!("{target}: Chill")];
        TestBattle::begin("d20", "singles", &[&sides[0], &sides[1]], &A_FIRST).act(&[d20(10)]).lost(B)
    };
    assert_eq!(
        ["Ludicolo", "Tangela", "Mew", "Flareon", "Golem"].map(|target| hit("Water Gun", target)),
        [6, 11, 21, 42, 84]
    );
}

#[test]
fn stages_scale_stats_and_several_hits_count_as_their_power_together() {
    // The damage is 110% of 189, plus 12, less 126.
    assert_eq!(fight("Pound | stages.atk = 1", "Chill").act(&[d20(2)]).lost(B), 94);
    assert_eq!(fight("Bullet Seed", "Chill").act(&[pick(Hits, 4, 6), d20(10)]).lost(B), 158 + 8 - 126);
}

#[test]
fn a_move_takes_pp_hit_or_miss_and_then_deals_a_sure_d4() {
    let mut battle = fight("Mega Kick | status = 'paralysis'", "Chill");
    battle.act(&[yes(Gate, 50)]);
    (0..5).for_each(|_| assert_eq!(battle.act(&[no(Gate, 50), d20(1)]).lost(B), 0));
    assert_eq!(battle.act(&[no(Gate, 50), die(FloorDie, 4, 4)]).lost(B), 4);
}

#[test]
fn one_primary_status_excludes_another_and_secondary_ones_stack() {
    let mut battle = fight("Thunder Wave, Spore, Confuse Ray", "Chill");
    battle.act(&[no(Gate, 50)]).act(&[no(Gate, 50)]).act(&[pick(Duration, 3, 4), no(Gate, 50), no(Gate, 50)]);
    assert_eq!(battle.fighter(B).conditions, Paralysis | Confusion);
}

#[test]
fn sleep_and_freeze_lose_one_to_three_turns() {
    for turns in 1..=3 {
        let mut battle = fight("Spore, Chill, Chill, Chill", "Growl");
        battle.act(&[die(Duration, turns, 3)]).pass(3);
        assert_eq!(battle.stage(A, Stat::Atk), turns as i8 - 4);
        let mut battle = fight("Ice Beam, Chill, Chill, Chill", "Growl");
        battle.act(&[d20(10), yes(Secondary, 10), die(Duration, turns, 3)]).pass(3);
        assert_eq!(battle.stage(A, Stat::Atk), turns as i8 - 4);
    }
}

#[test]
fn confusion_deals_a_d6_half_the_time_for_one_to_four_turns() {
    let mut battle = fight("Confuse Ray", "Chill");
    assert_eq!(battle.act(&[die(Duration, 2, 4), yes(Gate, 50), die(SelfHitDie, 5, 6)]).lost(B), 5);
    assert!(!battle.act(&[no(Gate, 50)]).has(B, Confusion));
}

#[test]
fn love_and_paralysis_never_wear_off() {
    let mut battle = fight("Chill | status = ['paralysis', 'attraction']", "Chill");
    (0..30).for_each(|_| assert_eq!(battle.act(&[no(Gate, 50); 2]).fighter(A).conditions, Paralysis | Attraction));
}

#[test]
fn burn_poison_and_curse_deal_a_d4_and_then_a_d6_after_the_holders_turn() {
    for (name, accuracy) in
        [("Will-O-Wisp", Some(85)), ("Poison Powder", Some(75)), ("Toxic", Some(90)), ("Curse", None)]
    {
        let sides = [&format!("Mismagius: {name}, Chill, Confuse Ray"), "Castform: Chill"];
        let mut battle = TestBattle::begin("d20", "singles", &sides, &A_FIRST);
        let first: Vec<_> =
            accuracy.map(|percent| yes(Accuracy, percent)).into_iter().chain([die(ResidualDie, 4, 4)]).collect();
        assert_eq!((battle.act(&first).lost(B), battle.act(&[die(ResidualDie, 6, 6)]).lost(B)), (4, 6), "{name}");
        let lost_turn = [die(Duration, 4, 4), yes(Gate, 50), die(SelfHitDie, 1, 6), die(ResidualDie, 2, 6)];
        assert_eq!(battle.act(&lost_turn).lost(B), 3);
    }
}

#[test]
fn a_burn_weakens_nothing_and_is_not_rolled_after_a_winning_move() {
    let mut battle = fight("Pound | status = 'burn' | health = 1", "Chill | health = 21");
    assert_eq!(battle.act(&[d20(10)]).verdict(), Some(Verdict::Won(0)));
}

#[test]
fn a_flinch_takes_the_next_turn_and_never_two_in_a_row() {
    let bite = [d20(10), yes(Secondary, 30)];
    let mut battle = fight("Bite", "Splash");
    assert_eq!([(); 4].map(|()| battle.act(&bite).used(B).is_empty()), [true, false, true, false]);
    let mut battle = fight("Splash", "Bite");
    assert_eq!([(); 4].map(|()| battle.act(&bite).used(A).is_empty()), [false, true, false, true]);
}

#[test]
fn a_dungeon_carries_health_pp_and_primary_statuses_to_the_next_fight_and_nothing_else() {
    let hero = "Glalie: Mega Kick | status = ['paralysis', 'attraction'] | stages.def = 2 | health = 90";
    let mut battle =
        TestBattle::begin("d20", "dungeon", &[hero, "Castform: Chill | health = 1 / Spinda: Chill"], &A_FIRST);
    (0..4).for_each(|_| assert_eq!(battle.act(&[no(Gate, 50), no(Gate, 50), d20(1)]).lost(B), 0));
    battle.act(&[no(Gate, 50), no(Gate, 50), d20(10), die(Initiative, 20, 20), die(Initiative, 1, 20)]);
    assert_eq!((battle.health(A), battle.fighter(A).conditions, battle.stage(A, Stat::Def)), (90, Paralysis.into(), 0));
    assert_eq!(battle.act(&[no(Gate, 50), die(FloorDie, 2, 4)]).turn_order(), [Id(2), A]);
    assert_eq!(battle.lost(Id(2)), 2);
}

#[test]
fn a_move_that_goes_by_speed_takes_the_characters_and_not_the_species() {
    // Equal speeds give Electro Ball a power of 60.
    let mut battle = TestBattle::begin("d20", "singles", &["Electrode: Electro Ball", "Shuckle: Chill"], &A_FIRST);
    assert_eq!(battle.act(&[d20(10)]).lost(B), 145 + 8 - 126);
}

#[test]
fn without_energy_a_limit_on_chills_bars_nothing() {
    let mut battle =
        TestBattle::begin("d20; chill.limit = 0", "singles", &["Glalie: Chill", "Castform: Chill"], &A_FIRST);
    assert_eq!(battle.pass(1).used(A), "Chill");
}
