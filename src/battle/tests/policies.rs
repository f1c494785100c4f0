//! These tests read each condition of a written policy from its words, and ask it in a battle.

use super::prelude::*;

fn tester(condition: &str) -> String {
    format!("Water Gun, Swift | policy = \"Water Gun if {condition}; else Swift\"")
}

#[track_caller]
fn assert_conditions(own: &str, foe: &str, conditions: &[(&str, bool)]) {
    for &(condition, holds) in conditions {
        let mut battle = spar("tcod; sleep.relief = false", &format!("{} | {own}", tester(condition)), foe);
        assert_eq!(battle.pass(1).used(A) == "Water Gun", holds, "{condition}");
    }
}

#[test]
fn comparisons_are_exact_at_their_bounds() {
    let conditions = [
        ("my health is under 50", false),
        ("my health is under 51", true),
        ("my HP is over 50", false),
        ("my health is above 49", true),
        ("my health is at least 50", true),
        ("my health is at most 49", false),
        ("my health is 50", true),
        ("my health is not 50", false),
        ("my energy<30", false),
        ("my energy <= 30", true),
        ("my energy >= 31", false),
        ("my energy != 30", false),
        ("the foe's health is 70", true),
        ("the opponent’s energy is less than 21", true),
        ("my attack stage is 2", true),
        ("my special attack stage is 2", false),
        ("the foe's special defence stage is under -1", true),
        ("the foe's speed stage is exactly 0", true),
    ];
    assert_conditions(
        "health = 50 | energy = 30 | stages.atk = 2",
        "Chill | health = 70 | energy = 20 | stages.spd = -2",
        &conditions,
    );
}

#[test]
fn statuses_names_and_speed_are_asked_of_the_right_side() {
    let conditions = [
        ("I am burned", true),
        ("the foe is burned", false),
        ("the foe is asleep", true),
        ("the foe isn't asleep", false),
        ("I am not asleep", true),
        ("the foe is poisoned", true),
        ("the foe is badly poisoned", true),
        ("I am statused", true),
        ("the foe is Castform", true),
        ("the foe is not Castform", false),
        ("I am Castform", false),
        ("I am faster", true),
        ("I am slower", false),
        ("the foe is slower", true),
        ("I am asleep or the foe is asleep", true),
        ("I am burned and the foe is burned", false),
        ("I am burned or I am asleep and I am frozen", true),
    ];
    assert_conditions("status = 'burn'", "Chill | status = ['sleep', 'toxic']", &conditions);
}

#[test]
fn the_order_itself_can_be_asked_about() {
    assert_conditions(
        "energy = 3",
        "Chill | health = 4",
        &[("it knocks out", true), ("I can afford it", true), ("it works", true)],
    );
    assert_conditions("energy = 2", "Chill | health = 5", &[("it knocks out", false), ("I cannot afford it", true)]);
    for (name, foe) in [
        ("Shadow Ball", "Chill"),
        ("Spore", "Chill | status = 'sleep'"),
        ("Recover", "Chill"),
        ("Dream Eater", "Chill"),
    ] {
        let policy = format!("{name}, Swift | policy = '{name} if it works; else Swift'");
        assert_eq!(spar("tcod; sleep.relief = false", &policy, foe).pass(1).used(A), "Swift", "{name}");
    }
}

#[test]
fn the_field_the_clock_and_past_moves_are_asked_as_each_action_begins() {
    let conditions = [
        ("the action is 2", "Chill", [false, true, false, false]),
        ("the round is over 1", "Chill", [false, false, false, true]),
        ("my turns are under 2", "Chill", [true, true, false, false]),
        ("the foe's Chills are 2", "Chill", [false, false, true, false]),
        ("the foe's recoveries are at least 1", "Recover", [false, true, true, true]),
        ("my last move is Swift", "Chill", [false, true, false, true]),
        ("the foe's last move was Growl", "Growl, Chill, Chill", [false, true, false, false]),
        ("the weather is rain", "Rain Dance, Sunny Day", [false, true, false, true]),
        ("the weather is clear", "Chill, Hail", [true, true, false, false]),
        ("Trick Room is up", "Trick Room", [false, true, false, true]),
        ("the foe has Light Screen", "Reflect, Light Screen", [false, false, true, true]),
        ("I have no Reflect", "Reflect", [true; 4]),
        ("I have Stealth Rock", "Spikes, Stealth Rock", [false, false, true, true]),
        ("the foe is behind a substitute", "Substitute", [false, true, true, true]),
    ];
    for (condition, foe, expected) in conditions {
        assert_eq!(
            spar("tcod", &tester(condition), foe).series(|battle| battle.used(A) == "Water Gun"),
            expected,
            "{condition}"
        );
    }
}

#[test]
fn the_foes_order_is_neither_so_nor_not_so_until_it_is_seen() {
    let conditions = [
        ("the foe orders an attack", [false, true]),
        ("the foe orders a special attack", [false, true]),
        ("the foe orders a physical attack", [false, false]),
        ("the foe does not order a status move", [false, true]),
        ("the foe orders a combination", [false, false]),
        ("I order first", [true, false]),
        ("I order second", [false, true]),
    ];
    for (condition, expected) in conditions {
        let sides = [&format!("Glalie: {}", tester(condition)), "Castform: Surf"];
        let holds = |first| {
            TestBattle::begin("cap", "singles", &sides, &[pick(FirstOrders, first, 2)]).pass(1).used(A) == "Water Gun"
        };
        assert_eq!([0, 1].map(holds), expected, "{condition}");
    }
}

#[test]
fn the_random_policy_picks_evenly_among_the_listed_moves_only() {
    let mut battle = spar("tcod", "Pound, Surf, Growl | policy = 'random'", "Chill");
    assert_eq!([0, 1, 2].map(|index| battle.act(&[pick(Command, index, 3)]).used(A)), ["Pound", "Surf", "Growl"]);
}
