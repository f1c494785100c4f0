//! These tests cover the order of turns, energy, limits, and how a battle ends.

use super::prelude::*;

#[test]
fn priority_comes_before_speed() {
    assert_eq!(spar("tcod", "Pound", "Pound").pass(1).turn_order(), [A, B]);
    assert_eq!(spar("tcod", "Pound", "Quick Attack").pass(1).turn_order(), [B, A]);
    assert_eq!(spar("tcod", "Vital Throw", "Pound").pass(1).turn_order(), [B, A]);
}

#[test]
fn a_speed_tie_is_a_coin_flipped_anew_each_action() {
    let mut battle = duel("tcod", "Mew: Pound", "Mew: Pound");
    assert_eq!(battle.act(&[pick(SpeedTie, 0, 2)]).turn_order(), [A, B]);
    assert_eq!(battle.act(&[pick(SpeedTie, 1, 2)]).turn_order(), [B, A]);
}

#[test]
fn speed_stages_scale_as_in_the_games_unrounded() {
    let mut battle = duel("tcod", "Glalie: Chill | stages = { spe = 1 }", "Alakazam: Chill");
    assert_eq!(battle.act(&[pick(SpeedTie, 1, 2)]).turn_order(), [B, A]);

    assert_eq!(duel("tcod", "Sawsbuck: Chill | stages = { spe = -1 }", "Spinda: Chill").pass(1).turn_order(), [A, B]);
}

#[test]
fn accuracy_and_evasion_stages_go_by_thirds() {
    for (own, foes, percent) in [(0, 1, 75.0 * 3.0 / 4.0), (-1, 1, 45.0), (-6, 6, 25.0), (2, 2, 75.0)] {
        let (user, target) =
            (format!("Mega Kick | stages.accuracy = {own}"), format!("Chill | stages.evasion = {foes}"));
        assert_eq!(spar("tcod", &user, &target).act(&[yes(Accuracy, percent)]).lost(B), 12);
    }
    assert_eq!(spar("tcod", "Swift", "Chill | stages.evasion = 6").pass(1).lost(B), 6);
}

#[test]
fn double_team_costs_one_for_each_clone() {
    let mut battle = spar("tcod", "Double Team (3)", "Water Gun");
    assert_eq!((battle.act(&[no(Accuracy, 50)]).paid(A), battle.lost(A)), (3, 0));
}

#[test]
fn stages_stop_at_six() {
    assert_eq!(spar("tcod", "Swords Dance", "Chill").series(|battle| battle.stage(A, Stat::Atk)), [2, 4, 6, 6]);
    assert_eq!(spar("tcod", "Charm", "Chill").series(|battle| battle.stage(B, Stat::Atk)), [-2, -4, -6, -6]);
}

#[test]
fn energy_is_paid_for_a_miss_and_for_an_immune_target() {
    assert_eq!(spar("tcod", "Mega Kick", "Chill").act(&[no(Accuracy, 75)]).paid(A), 7);
    let mut battle = spar("tcod; crit.domains = [100]", "Lick", "Chill");
    assert_eq!((battle.pass(1).paid(A), battle.lost(B), battle.has(B, Paralysis)), (3, 0, false));
}

#[test]
fn a_user_left_without_energy_finishes_its_move_and_then_faints() {
    let mut battle = spar("tcod", "Surf | energy = 5", "Surf");
    assert_eq!((battle.pass(1).lost(B), battle.lost(A)), (9, 0));
    assert_eq!(
        battle.outcome.map(|outcome| (outcome.verdict, outcome.ending)),
        Some((Verdict::Won(1), Ending::Energy))
    );
    assert_eq!(spar("tcod", "Surf | energy = 6", "Surf").pass(1).verdict(), None);
}

#[test]
fn a_pokemon_that_falters_keeps_its_last_energy() {
    let mut battle = spar("tcod; energy.at_zero = 'falter'", "Surf | energy = 5", "Chill");
    assert!(battle.pass(1).saw(Event::Barred(A, Bar::Energy)));
    assert_eq!((battle.lost(B), battle.energy(A)), (0, 5));
}

#[test]
fn a_double_knockout_is_a_draw() {
    let draws = [
        ("Double-Edge | health = 1", "Chill | health = 9"),
        ("Surf | energy = 5", "Chill | health = 9"),
        ("Explosion", "Chill | health = 9"),
        ("Chill | health = 1 | status = 'poison'", "Chill | health = 1 | status = 'burn'"),
        ("Destiny Bond | health = 1", "Surf"),
    ];
    for (a, b) in draws {
        assert_eq!(spar("tcod", a, b).pass(1).verdict(), Some(Verdict::Draw), "{a}");
    }
}

#[test]
fn a_knockout_ends_the_battle_before_residual_damage() {
    let mut battle = spar("tcod", "Surf | health = 1 | status = 'poison'", "Surf | health = 9");
    assert_eq!(battle.pass(1).verdict(), Some(Verdict::Won(0)));
}

#[test]
fn a_hundred_rounds_are_a_timeout() {
    let mut battle = spar("tcod", "Chill", "Chill");
    assert_eq!(battle.pass(299).verdict(), None);
    assert_eq!(battle.pass(1).outcome.map(|outcome| (outcome.verdict, outcome.actions)), Some((Verdict::Timeout, 300)));
}

#[test]
fn a_chill_restores_up_to_full_energy_and_may_be_limited() {
    let energies = |rules| spar(rules, "Chill | energy = 75", "Chill").series(|battle| battle.energy(A));
    assert_eq!(energies("tcod"), [85, 95, 100]);
    assert_eq!(energies("cap"), [87, 99, 100]);
    assert_eq!(energies("tcod; chill.limit = 1"), [85, 85, 85]);
}

#[test]
fn cap_charges_four_more_for_a_move_paid_for_in_the_previous_action() {
    let mut battle = spar("cap", "Pound, Pound, Pound, Chill, Pound, Water Gun, Pound", "Chill");
    assert_eq!(battle.series(|battle| battle.paid(A)), [3, 7, 7, 0, 3, 3, 3]);

    let mut battle = spar("cap", "Chill", "Water Gun | status = 'paralysis'");
    assert_eq!(battle.act(&[no(Gate, 25)]).act(&[yes(Gate, 25)]).act(&[no(Gate, 25)]).paid(B), 3);
}

#[test]
fn the_second_action_of_a_move_pays_for_nothing_and_so_brings_no_repeat_cost() {
    assert_eq!(spar("cap", "Dig", "Chill").series(|battle| battle.paid(A)), [6, 0, 6, 0]);
}

#[test]
fn a_cap_stage_holds_for_two_actions_and_then_drops_at_each_end_of_round() {
    let stages = |script: &str| {
        spar("cap", &format!("{script}{}", ", Chill".repeat(8)), "Chill").series(|battle| battle.stage(A, Stat::Atk))
    };
    assert_eq!(stages("Swords Dance"), [2, 2, 1, 1, 1, 0, 0, 0, 0]);
    assert_eq!(stages("Chill, Swords Dance"), [0, 2, 2, 2, 2, 1, 1, 1, 0]);
    assert_eq!(stages("Swords Dance, Chill, Howl"), [2, 2, 3, 3, 3, 2, 2, 2, 1]);
    assert_eq!(stages("Howl"), [1, 1, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn small_cap_changes_from_zero_hold_for_four_actions() {
    let stages = |rules, first: &str, stat| {
        spar(rules, &format!("{first}{}", ", Chill".repeat(6)), "Chill").series(|battle| battle.stage(A, stat))
    };
    assert_eq!(stages("cap", "Bulk Up", Stat::Atk), [1, 1, 1, 1, 1, 0]);
    assert_eq!(stages("cap", "Close Combat", Stat::Def), [-1, -1, -1, -1, -1, 0]);
    assert_eq!(stages("cap; stages.small_change_hold = 2", "Bulk Up", Stat::Atk), [1, 1, 0, 0, 0, 0]);
    assert_eq!(stages("cap", "Shell Smash", Stat::Def), [-1, -1, 0, 0, 0, 0]);
    assert_eq!(stages("tcod", "Bulk Up", Stat::Atk), [1; 6]);
}

#[test]
fn cap_speed_natures_add_to_accuracy_after_stages() {
    let yes_side = "cap; natures.accuracy = 'speed-squared'; natures.evasion_penalty = 10";
    // Jolly Glalie has speed 92, whose square over 1000 rounds to 8.
    for (rules, evasion, percent) in [("cap", 0, 70), (yes_side, 0, 78), ("cap", 3, 40)] {
        let target = format!("Chill | nature = 'Brave' | stages.evasion = {evasion}");
        assert!(!spar(rules, "Hypnosis | nature = 'Jolly'", &target).act(&[no(Accuracy, percent)]).has(B, Sleep));
    }
}

#[test]
fn the_damage_cap_holds_for_a_round_and_spares_no_energy() {
    let mut battle = spar("tcod; damage_cap = 20", "Surf", "Chill");
    assert_eq!(battle.series(|battle| battle.lost(B)), [9, 9, 2, 9]);
    let mut battle = spar("tcod; damage_cap = 40", "Endeavor | health = 10", "Chill | status = 'poison'");
    assert_eq!((battle.pass(1).lost(B), battle.paid(A)), (40, 45));
}

#[test]
fn an_arena_changes_the_damage_and_cost_of_a_type() {
    let mut battle =
        spar("tcod; arena.damage.water = 1.5; arena.bonus.water = 1; arena.energy.water = -2", "Surf, Pound", "Chill");
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(15, 3), (4, 2)]);
}
