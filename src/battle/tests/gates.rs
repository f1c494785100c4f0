//! These tests follow the statuses that can cost a turn, step by step, under tcod and cap.

use super::prelude::*;

#[test]
fn sleep_starts_certain_falls_by_five_and_ends_on_the_first_failed_roll() {
    let mut battle = spar("tcod", "Chill", "Water Gun | status = 'sleep'");
    for rolls in [&[][..], &[yes(Gate, 95)], &[yes(Gate, 90)]] {
        assert_eq!((battle.act(rolls).lost(A), battle.paid(B)), (0, 0));
    }
    assert_eq!(battle.act(&[no(Gate, 85)]).lost(A), 4);
    assert!(battle.saw(Event::Ended(B, Sleep, EndedBy::Roll)));
}

#[test]
fn a_meter_ends_when_it_reaches_zero() {
    let mut battle = spar("tcod; sleep.decay = 50", "Chill", "Water Gun | status = 'sleep'");
    assert!(battle.pass(1).act(&[yes(Gate, 50)]).saw(Event::Ended(B, Sleep, EndedBy::WoreOff)));
    assert_eq!(battle.pass(1).lost(A), 4);
}

#[test]
fn sleep_inflicted_again_is_unchanged_and_still_paid_for() {
    let mut battle = spar("tcod", "Spore", "Chill");
    assert_eq!(battle.pass(1).act(&[yes(Gate, 95)]).failure(A), Some(Failure::NoEffect));
    assert_eq!(battle.paid(A), 4);
}

#[test]
fn relief_goes_by_the_bands_of_damage() {
    let hits = [
        ("Water Gun", 1, 5, 0),
        ("Water Gun", 2, 6, 10),
        ("Surf", 1, 10, 10),
        ("Surf", 2, 11, 15),
        ("Surf", 6, 15, 15),
        ("Boomburst", 2, 16, 20),
    ];
    for (name, stage, damage, relief) in hits {
        let attacker = format!("{name} | stages = {{ spa = {stage} }}");
        let mut battle = spar(
            "tcod; sleep.start = 90",
            &attacker,
            "Chill | status = ['sleep', 'confusion', 'paralysis', 'attraction']",
        );
        battle.act(&[no(Gate, 90 - relief), no(Gate, 50 - relief), no(Gate, 25), no(Gate, 50 - relief)]);
        assert_eq!(battle.lost(B), damage);
    }
}

#[test]
fn relief_is_from_the_total_of_all_hits() {
    let mut battle = spar("tcod", "Bullet Seed", "Chill | status = 'sleep'");
    assert_eq!(battle.act(&[pick(Hits, 5, 6), yes(Gate, 85)]).lost(B), 12);
}

#[test]
fn recoil_residual_damage_and_self_hits_give_no_relief() {
    let rules = "tcod; confusion.self_hit_power = 200; poison.damage = [60, 60, 60, 60]";
    let mut battle = spar(rules, "Head Smash | status = ['confusion', 'poison']", "Chill");
    assert_eq!(battle.act(&[no(Gate, 50), yes(Accuracy, 80)]).lost(A), 7 + 20);
    assert_eq!(battle.act(&[yes(Gate, 45)]).lost(A), 20 + 20);
    assert!(battle.act(&[no(Gate, 40), no(Accuracy, 80)]).has(A, Confusion));
}

#[test]
fn paralysis_recovers_only_after_a_roll_that_lets_it_move() {
    let mut battle = spar("tcod", "Chill", "Water Gun | status = 'paralysis'");
    assert_eq!((battle.act(&[yes(Gate, 25)]).lost(A), battle.paid(B)), (0, 0));
    for chance in (1..=25).rev().step_by(2) {
        assert_eq!(battle.act(&[no(Gate, chance)]).lost(A), 4);
    }
    assert!(!battle.has(B, Paralysis));
}

#[test]
fn a_secondary_effect_under_30_percent_is_weaker_and_the_higher_meter_stands() {
    let mut battle = spar("tcod", "Thunderbolt, Body Slam, Thunderbolt", "Chill");
    battle.act(&[yes(Secondary, 10), no(Gate, 15)]).act(&[yes(Secondary, 30), no(Gate, 25)]);
    assert!(battle.act(&[yes(Secondary, 10), no(Gate, 23)]).has(B, Paralysis));

    let mut battle = spar("tcod", "Psybeam, Confuse Ray, Psybeam", "Chill");
    battle.act(&[yes(Secondary, 10), no(Gate, 25)]).act(&[no(Gate, 50)]);
    assert!(battle.act(&[yes(Secondary, 10), no(Gate, 35)]).has(B, Confusion));
}

/// Alakazam has speed 120, so each severity ties it with another species.
#[test]
fn the_severity_of_paralysis_follows_its_meter() {
    let ties = [(19, "Snorlax"), (18, "Rhydon"), (13, "Rhydon"), (12, "Spinda"), (7, "Spinda"), (6, "Glalie")];
    for (meter, equal) in ties {
        let mut battle = duel(
            &format!("tcod; paralysis.start = {meter}"),
            "Alakazam: Chill | status = 'paralysis'",
            &format!("{equal}: Chill"),
        );
        assert_eq!(battle.act(&[pick(SpeedTie, 1, 2), no(Gate, meter)]).turn_order(), [B, A]);
    }
}

#[test]
fn confusion_wears_down_every_turn_and_a_self_hit_is_priced_as_a_move_of_power_40() {
    for (rules, damage, energy) in [("tcod", 4, 2), ("refcalc", 3, 3)] {
        let mut battle = spar(rules, "Chill", "Surf | status = 'confusion'");
        assert_eq!((battle.act(&[yes(Gate, 50)]).lost(B), battle.paid(B), battle.lost(A)), (damage, energy, 0));
        (1..10).rev().for_each(|step| assert_eq!(battle.act(&[no(Gate, 5 * step),]).lost(B), 0));
        assert!(!battle.has(B, Confusion));
    }
}

#[test]
fn a_self_hit_takes_own_stages_exp_and_burn() {
    let confused = "Chill | status = ['confusion', 'burn'] | exp = 8 | stages = { atk = 3, def = 1 }";
    // The self-hit deals floor(4 × 0.67 + 3 − 1 + 2), and then the burn takes 1.
    assert_eq!(spar("tcod", "Chill", confused).act(&[yes(Gate, 50)]).lost(B), 6 + 1);
}

#[test]
fn a_self_hit_takes_no_type_item_crit_or_screen() {
    let confused = "Gengar: Reflect, Shadow Claw | status = 'confusion' | item = 'Life Orb' | ability = 'Technician'";
    let mut battle = duel("tcod; crit.domains = [100]; arena.damage.normal = 2", confused, "Castform: Chill");
    assert_eq!(battle.act(&[no(Gate, 50)]).act(&[yes(Gate, 45)]).lost(A), 4);
}

#[test]
fn swagger_raises_attack_and_confuses_for_the_price_of_a_status() {
    let mut battle = spar("tcod", "Swagger", "Chill");
    battle.act(&[yes(Accuracy, 90), yes(Gate, 50)]);
    assert_eq!((battle.stage(B, Stat::Atk), battle.lost(B), battle.paid(A)), (2, 6, 4));
}

#[test]
fn gates_come_in_order_and_only_confusion_wears_down_unreached() {
    let all = "Water Gun | status = ['sleep', 'freeze', 'confusion', 'paralysis', 'attraction']";
    let mut battle = spar("tcod", "Chill", all);
    battle.pass(1).act(&[no(Gate, 95), yes(Gate, 50)]).act(&[no(Gate, 35), yes(Gate, 40)]);
    battle.act(&[no(Gate, 35), yes(Gate, 25)]).act(&[no(Gate, 30), no(Gate, 25), yes(Gate, 50)]);
    assert_eq!(battle.health(A), 100);
    battle.act(&[no(Gate, 25), no(Gate, 23), no(Gate, 50)]).act(&[no(Gate, 20), no(Gate, 21), no(Gate, 45)]);
    assert_eq!(battle.health(A), 92);
}

#[test]
fn attraction_needs_opposite_genders() {
    for (gender, takes_hold) in [("F", true), ("M", false), ("N", false)] {
        let mut battle = spar("tcod", "Chill | gender = 'M'", &format!("Attract | gender = '{gender}'"));
        assert_eq!(battle.pass(1).has(A, Attraction), takes_hold);
    }
}

#[test]
fn each_attraction_by_the_same_pokemon_halves_the_chance_of_the_next() {
    let mut battle = spar("tcod; attraction.decay = 50", "Attract | gender = 'F'", "Chill | gender = 'M'");
    battle.act(&[no(Gate, 50)]).act(&[no(Charm, 50)]).act(&[yes(Charm, 50), yes(Gate, 50)]);
    assert_eq!(battle.act(&[no(Gate, 50)]).failure(A), Some(Failure::NoEffect));
    assert!(battle.act(&[yes(Charm, 25), yes(Gate, 50)]).has(B, Attraction));
}

#[test]
fn freeze_falls_by_fifteen_has_no_relief_and_melts_under_fire() {
    let mut battle = spar("tcod", "Ice Beam, Ice Beam, Surf, Ember", "Water Gun");
    battle.act(&[yes(Secondary, 10), yes(Gate, 50)]).act(&[yes(Secondary, 10), yes(Gate, 35)]).act(&[yes(Gate, 20)]);
    assert_eq!((battle.act(&[no(Secondary, 10)]).lost(A), battle.has(B, Freeze)), (4, false));
}

#[test]
fn a_flinch_takes_the_turn_of_this_action_only() {
    let mut battle = spar("tcod", "Bite, Chill", "Water Gun");
    assert_eq!((battle.act(&[yes(Secondary, 30)]).lost(A), battle.paid(B)), (0, 0));
    assert_eq!(battle.pass(1).lost(A), 4);

    let mut battle = spar("tcod", "Water Gun", "Bite, Chill");
    assert_eq!(battle.act(&[yes(Secondary, 30)]).pass(1).lost(B), 4);
}

#[test]
fn a_chill_meets_the_gates_and_a_lost_turn_spends_its_command() {
    let mut battle = spar("tcod", "Chill", "Chill, Surf | status = 'paralysis' | energy = 50");
    assert_eq!(battle.act(&[yes(Gate, 25)]).energy(B), 50);
    assert_eq!(battle.act(&[no(Gate, 25)]).used(B), "Surf");
}

#[test]
fn types_keep_off_the_statuses_of_their_generation() {
    let tries = [
        (6, "Flareon", "Inferno", Burn, false),
        (6, "Muk", "Poison Gas", Poison, false),
        (6, "Klink", "Toxic", Toxic, false),
        (6, "Sandslash", "Thunder Wave", Paralysis, false),
        (6, "Sandslash", "Glare", Paralysis, true),
        (6, "Raichu", "Glare", Paralysis, false),
        (5, "Raichu", "Glare", Paralysis, true),
        (6, "Tangela", "Spore", Sleep, false),
        (5, "Tangela", "Spore", Sleep, true),
        (6, "Tangela", "Leech Seed", LeechSeed, false),
        (6, "Gengar", "Glare", Paralysis, true),
        (6, "Tauros", "Confuse Ray", Confusion, true),
    ];
    for (generation, species, name, condition, takes_hold) in tries {
        // Evasion at its lowest makes every try land, and the slow user moves after the target's gates.
        let target = format!("{species}: Chill | stages = {{ evasion = -6 }}");
        let mut battle = duel(&format!("tcod; generation = {generation}"), &format!("Shuckle: {name}"), &target);
        assert_eq!(battle.pass(1).has(B, condition), takes_hold, "{name} on {species} in generation {generation}");
    }
    assert!(!spar("tcod", "Chill", "Ice Beam").act(&[yes(Secondary, 10)]).has(A, Freeze));
}

#[test]
fn snore_and_sleep_talk_pass_sleep_and_fail_without_it() {
    let mut battle = spar("tcod", "Snore | status = 'sleep'", "Chill");
    assert_eq!((battle.act(&[no(Secondary, 30)]).lost(B), battle.paid(A)), (5, 4));
    assert_eq!((battle.act(&[no(Gate, 95)]).lost(B), battle.failure(A)), (0, Some(Failure::NoEffect)));

    let talker = "Sleep Talk | moves = ['Sleep Talk', 'Pound', 'Surf'] | status = 'sleep'";
    let mut battle = spar("tcod", talker, "Chill");
    assert_eq!((battle.act(&[pick(CalledMove, 1, 2)]).lost(B), battle.paid(A)), (9, 4 + 5));
    assert_eq!(battle.act(&[no(Gate, 95)]).lost(B), 0);
}

#[test]
fn snore_works_on_the_last_turn_slept() {
    let mut battle = spar("tcod; sleep.decay = 100", "Snore | status = 'sleep'", "Chill");
    assert_eq!((battle.act(&[no(Secondary, 30)]).lost(B), battle.has(A, Sleep)), (5, false));
}

#[test]
fn cap_sleep_loses_one_one_or_two_turns_whatever_the_damage() {
    for (roll, lost) in [(0, 1), (1, 1), (2, 2)] {
        let mut battle = spar("cap", "Spore, Surf, Surf", "Water Gun");
        battle.act(&[pick(Duration, roll, 3)]).pass(2);
        assert_eq!(battle.health(A), 100 - 4 * (3 - lost));
    }
}

#[test]
fn counted_sleep_is_held_until_the_next_gate_and_so_cannot_be_chained() {
    let mut battle = spar("cap", "Spore", "Water Gun");
    battle.act(&[pick(Duration, 0, 3)]).pass(1);
    assert_eq!((battle.failure(A), battle.lost(A)), (Some(Failure::NoEffect), 4));
}

#[test]
fn cap_freeze_loses_none_one_or_two_turns() {
    for lost in 0..3 {
        let mut battle = spar("cap", "Ice Beam, Chill, Chill", "Water Gun");
        battle.act(&[yes(Secondary, 10), pick(Duration, lost, 3)]).pass(2);
        assert_eq!(battle.health(A), 100 - 4 * (3 - lost as i32));
    }
}

#[test]
fn cap_paralysis_falls_by_five_at_each_end_of_round_the_first_included() {
    let mut battle = duel("cap", "Alakazam: Chill", "Snorlax: Chill, Chill, Thunder Wave");
    battle.pass(3);
    for chance in [20, 15, 10, 5].into_iter().flat_map(|chance| [chance; 3]) {
        battle.act(&[pick(SpeedTie, 0, 2), no(Gate, chance)]);
    }
    assert!(!battle.has(A, Paralysis));
}

#[test]
fn cap_confusion_is_even_odds_for_two_three_or_four_turns() {
    for (roll, turns) in [(0, 2), (1, 3), (2, 4)] {
        let mut battle = spar("cap", "Confuse Ray, Surf, Surf, Surf", "Surf");
        assert_eq!((battle.act(&[pick(Duration, roll, 3), yes(Gate, 50)]).lost(B), battle.paid(B)), (4, 3));
        (1..turns).for_each(|_| assert_eq!(battle.act(&[no(Gate, 50)]).lost(A), 10));
        assert!(!battle.has(B, Confusion));
    }
}

#[test]
fn a_cap_self_hit_goes_by_own_ranks_and_once_cost_the_ordered_move() {
    let sides = ["Machamp: Surf | status = 'confusion'", "Castform: Chill"];
    let mut battle =
        TestBattle::begin("cap; confusion.self_hit_cost = 'ordered-move'", "singles", &sides, &[pick(Duration, 0, 3)]);
    // Attack rank 5 meets defence rank 3, and BAP 10 costs 7.
    assert_eq!((battle.act(&[yes(Gate, 50)]).lost(A), battle.paid(A)), (4 + 3, 7));
}

#[test]
fn cap_attraction_has_no_relief() {
    let mut battle = spar("cap", "Surf", "Chill | status = 'attraction'");
    assert!(battle.act(&[no(Gate, 50)]).act(&[yes(Gate, 45)]).act(&[no(Gate, 45)]).has(B, Attraction));
}
