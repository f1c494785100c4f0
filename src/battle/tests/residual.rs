//! These tests cover damage and healing at the end of an action.

use super::prelude::*;

/// Returns what a target that is sure to be hit loses in each of the actions after a script's first.
fn losses<const ACTIONS: usize>(rules: &str, script: &str) -> [i32; ACTIONS] {
    spar(rules, &format!("{script}{}", ", Chill".repeat(40)), "Chill | stages.evasion = -6")
        .series(|battle| battle.lost(B))
}

#[test]
fn a_status_move_gives_the_moderate_grade_from_the_action_of_its_use() {
    assert_eq!(losses("tcod", "Will-O-Wisp"), [1, 1, 1, 1, 1, 1]);
    assert_eq!(losses("tcod", "Poison Powder"), [1, 1, 2, 1, 1, 2]);
    assert_eq!(losses("tcod", "Chill, Chill, Poison Powder"), [0, 0, 2, 1]);
}

#[test]
fn a_secondary_effect_is_mild_under_30_percent_and_moderate_from_there() {
    for (name, chance, round) in
        [("Ember", 10, [0, 1, 1]), ("Scald", 30, [1, 1, 1]), ("Poison Tail", 10, [1, 1, 1]), ("Sludge", 30, [1, 1, 2])]
    {
        let mut battle = spar("tcod", &format!("Chill, Chill, {name}, Chill, Chill, Chill"), "Chill");
        assert_eq!(battle.pass(2).act(&[yes(Secondary, chance)]).series(|battle| battle.lost(B)), round, "{name}");
    }
}

#[test]
fn burn_and_poison_go_up_a_grade_when_inflicted_again_and_stop_at_severe() {
    assert_eq!(losses("tcod", "Will-O-Wisp, Will-O-Wisp, Will-O-Wisp"), [1, 1, 2, 1, 1, 2]);
    assert_eq!(losses("tcod", "Poison Powder, Poison Powder, Poison Powder"), [1, 2, 2, 2, 2, 2]);
}

#[test]
fn a_burn_weakens_physical_moves_by_its_grade() {
    let mut battle = spar("tcod", "Chill, Will-O-Wisp, Chill", "Outrage, Outrage, Surf | status = 'burn'");
    assert_eq!(battle.act(&[pick(Rampage, 0, 2)]).lost(A), 8);
    assert_eq!(battle.act(&[yes(Accuracy, 85)]).lost(A), 6);
    assert_eq!(battle.act(&[no(Gate, 50)]).lost(A), 9);
    assert_eq!(spar("tcod", "Ember", "Dragon Claw").act(&[yes(Secondary, 10)]).lost(A), 6);
}

#[test]
fn a_cap_burn_takes_its_degree_off_bap_or_formerly_off_the_final_damage() {
    let hit = |rules| duel(rules, "Glalie: Brick Break | status = 'burn'", "Castform: Chill").pass(1).lost(B);
    assert_eq!((hit("cap"), hit("cap; burn.weakens = 'final'")), (8, 9));
    assert_eq!(spar("cap", "Ember", "Dragon Claw").act(&[yes(Secondary, 10)]).lost(A), 8 - 2);
}

#[test]
fn toxic_strikes_at_each_end_of_round_from_two_to_ten() {
    let lost: [i32; 33] = losses("tcod", "Chill, Chill, Toxic");
    let by_round: Vec<&[i32]> = lost.chunks(3).collect();
    assert_eq!(by_round, [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10].map(|damage| [0, 0, damage]));
}

#[test]
fn toxic_replaces_poison_and_blocks_it() {
    assert_eq!(losses("tcod", "Poison Powder, Toxic, Poison Powder"), [1, 0, 2, 0, 0, 3]);
}

#[test]
fn cap_residuals_strike_each_action_and_are_not_made_worse() {
    assert_eq!(losses("cap", "Will-O-Wisp, Will-O-Wisp"), [2; 4]);
    assert_eq!(losses("cap", "Poison Powder, Poison Powder"), [2; 4]);
    assert_eq!(losses("cap", "Chill, Toxic"), [0, 1, 1, 2, 2, 2, 3]);
}

#[test]
fn leech_seed_gives_the_seeder_what_it_takes() {
    for (rules, cost, sapped) in [("tcod", 5, 1), ("refcalc", 4, 1), ("cap", 7, 3)] {
        let mut battle = spar(rules, "Leech Seed, Chill, Chill | health = 50", "Chill");
        assert_eq!(battle.act(&[yes(Accuracy, 90)]).paid(A), cost, "{rules}");
        assert_eq!(battle.series(|battle| (battle.lost(B), battle.lost(A))), [(sapped, -sapped); 2]);
    }
}

#[test]
fn a_ghost_pays_half_its_health_for_a_curse_and_anyone_else_changes_stages() {
    for (rules, cost) in [("tcod", 4), ("refcalc", 5), ("cap", 6)] {
        let mut battle = duel(rules, "Mismagius: Curse | max_health = 100", "Castform: Chill");
        assert_eq!((battle.pass(1).health(A), battle.lost(B), battle.paid(A)), (50, 5, cost), "{rules}");
        assert_eq!(battle.pass(1).health(A), 50, "a curse that fails takes no health");
    }
    let mut battle = spar("tcod", "Curse", "Chill");
    assert_eq!(
        (battle.pass(1).paid(A), battle.stage(A, Stat::Def), battle.stage(A, Stat::Spe), battle.lost(B)),
        (2, 1, -1, 0)
    );
}

#[test]
fn a_nightmare_needs_sleep_and_ends_with_it() {
    assert_eq!(spar("tcod", "Nightmare", "Chill").pass(1).failure(A), Some(Failure::NoEffect));
    let mut battle = spar("refcalc", "Nightmare, Chill", "Chill | status = 'sleep'");
    assert_eq!((battle.pass(1).lost(B), battle.paid(A)), (4, 5));
    assert_eq!((battle.act(&[no(Gate, 95)]).lost(B), battle.has(B, Nightmare)), (0, false));
}

#[test]
fn regeneration_does_not_save_a_pokemon_from_residual_damage() {
    let mut battle = spar("tcod", "Chill | health = 1 | status = 'poison' | item = 'Leftovers'", "Chill");
    assert_eq!(battle.pass(1).verdict(), Some(Verdict::Won(1)));
}
