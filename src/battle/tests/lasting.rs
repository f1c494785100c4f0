//! These tests cover moves whose effect on a Pokémon lasts for some actions.

use super::prelude::*;

#[test]
fn taunt_bars_status_moves_but_not_a_chill_and_a_barred_turn_is_free() {
    let mut battle = spar("tcod", "Taunt, Chill, Chill, Chill, Chill", "Growl, Chill, Water Gun, Growl, Growl");
    assert_eq!(battle.series(|battle| battle.used(B)), ["", "Chill", "Water Gun", "", "Growl"]);
    assert_eq!(battle.energy(B), 97);
}

#[test]
fn torment_bars_the_same_move_twice_in_a_row() {
    assert_eq!(spar("tcod", "Torment", "Surf").series(|battle| battle.lost(A)), [9, 0, 9, 0]);
}

#[test]
fn encore_repeats_the_last_move_and_disable_bars_it() {
    let mut battle = spar("tcod", "Chill, Encore, Chill, Chill, Chill, Chill", "Growl, Surf, Surf, Surf, Surf, Surf");
    assert_eq!(battle.series(|battle| battle.used(B)), ["Growl", "Growl", "Growl", "Growl", "Growl", "Surf"]);
    assert_eq!(spar("tcod", "Encore", "Surf").pass(1).failure(A), Some(Failure::NoEffect));
    assert_eq!(
        spar("tcod", "Chill, Disable, Chill", "Surf, Surf, Water Gun").series(|battle| battle.lost(A)),
        [9, 0, 4]
    );
}

#[test]
fn haze_clears_everyones_stages() {
    let mut battle = spar("tcod", "Haze | stages.def = -2", "Chill | stages.atk = 3");
    assert_eq!((battle.pass(1).stage(A, Stat::Def), battle.stage(B, Stat::Atk), battle.paid(A)), (0, 0, 3));
}

#[test]
fn mist_keeps_a_foes_drops_off_and_tailwind_doubles_speed() {
    assert_eq!(spar("tcod", "Mist", "Growl").pass(1).stage(A, Stat::Atk), 0);
    let mut battle = spar("tcod", "Chill", "Tailwind, Chill, Chill, Chill, Chill");
    assert_eq!(battle.series(|battle| battle.turn_order()[0]), [A, B, B, B, A]);
}

#[test]
fn yawn_brings_sleep_at_the_end_of_the_next_action() {
    assert_eq!(spar("tcod", "Yawn, Chill, Chill", "Surf").series(|battle| battle.lost(A)), [9, 9, 0]);
}

#[test]
fn perish_song_takes_both_after_four_actions() {
    let mut battle = spar("tcod", "Perish Song", "Chill");
    assert_eq!(battle.series(TestBattle::verdict), [None, None, None, Some(Verdict::Draw)]);
}

#[test]
fn trick_or_treat_adds_a_third_type_whose_step_multiplies_in() {
    // Ghost and Psychic are weak to Dark, and Grass and Psychic to Bug, which Ghost resists.
    let hit = |rules, species: &str, script: &str| {
        duel(rules, &format!("Jolteon: {script}"), &format!("{species}: Chill")).pass(2).lost(B)
    };
    assert_eq!(hit("refcalc", "Mew", "Trick-or-Treat, Night Slash"), 6 * 2);
    assert_eq!(hit("refcalc", "Celebi", "Trick-or-Treat, X-Scissor"), 10);
    assert_eq!(hit("refcalc", "Mew", "Trick-or-Treat, Pound"), 0);
    assert_eq!(hit("refcalc", "Malamar", "Forest's Curse, X-Scissor"), 7 * 3);
    assert_eq!(hit("refcalc", "Charizard", "Trick-or-Treat, X-Scissor"), 7 / 3);
}

#[test]
fn roost_sheds_the_flying_type_for_its_action() {
    let mut battle = duel("tcod", "Pidgeot: Roost, Chill | health = 90", "Castform: Earthquake");
    assert_eq!(battle.series(|battle| battle.health(A)), [90, 90]);
    assert_eq!(duel("tcod", "Pidgeot: Roost", "Castform: Earthquake").pass(1).health(A), 100);
}
