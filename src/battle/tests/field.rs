//! These tests cover screens, upkeep, weather and rooms.

use super::prelude::*;

fn then_chills(name: &str) -> String {
    format!("{name}{}", ", Chill".repeat(20))
}

#[test]
fn the_guides_full_safeguard_lasts_five_actions_and_costs_six() {
    let mut battle = spar("tcod", &then_chills("Safeguard"), "Spore");
    let actions = battle.series(|battle| (battle.paid(A), battle.has(A, Sleep)));
    assert_eq!(actions, [(2, false), (1, false), (1, false), (1, false), (1, false), (0, true)]);
}

#[test]
fn a_screen_weakens_moves_of_its_own_category() {
    let taken = |rules, screen, attack| spar(rules, &then_chills(screen), attack).series(|battle| battle.lost(A));
    assert_eq!(taken("tcod", "Light Screen", "Surf"), [4, 4, 4, 4, 4, 9, 9]);
    assert_eq!(taken("tcod", "Reflect", "Dragon Claw, Surf"), [4, 9, 4, 9, 4, 9, 8]);
    assert_eq!(taken("cap", "Reflect", "Dragon Claw"), [3, 3, 3, 3, 3, 3, 8]);
}

#[test]
fn brick_break_goes_through_screens_and_ends_them() {
    assert_eq!(
        spar("tcod", &then_chills("Reflect"), "Brick Break, Dragon Claw").series(|battle| battle.lost(A)),
        [11, 8]
    );
}

#[test]
fn refcalc_upkeep_goes_on_while_it_is_paid() {
    assert_eq!(
        spar("refcalc", &then_chills("Reflect"), "Chill").series(|battle| battle.paid(A)),
        [4, 1, 1, 1, 1, 1, 1, 1]
    );
    assert_eq!(duel("refcalc", "Mew: Reflect", "Castform: Chill").pass(1).paid(A), 3 - 1 + 1);
    let mut battle = spar("refcalc", "Reflect, Growl | energy = 27", "Dragon Claw | stages.atk = 1");
    assert_eq!(battle.series(|battle| battle.energy(A)), [23, 21]);
    assert!(battle.events.iter().any(|event| matches!(event, Event::FeatureEnds(_))));
}

#[test]
fn upkeep_can_exhaust_its_payer() {
    assert_eq!(spar("tcod", "Reflect | energy = 2", "Chill").pass(1).verdict(), Some(Verdict::Won(1)));
}

#[test]
fn aqua_ring_heals_for_its_upkeep() {
    let mut battle = spar("tcod", &format!("{} | health = 50", then_chills("Aqua Ring")), "Chill");
    assert_eq!(
        battle.series(|battle| (battle.lost(A), battle.paid(A))),
        [(-2, 2), (-2, 1), (-2, 1), (-2, 1), (-2, 1), (0, 0)]
    );
}

#[test]
fn a_trapping_move_hurts_each_action_and_has_upkeep_under_refcalc() {
    let after_the_hit = |rules| {
        spar(rules, &then_chills("Fire Spin"), "Chill")
            .act(&[yes(Accuracy, 85)])
            .series(|battle| (battle.lost(B), battle.paid(A)))
    };
    assert_eq!(after_the_hit("tcod"), [(1, 0), (1, 0), (1, 0), (0, 0), (0, 0)]);
    assert_eq!(after_the_hit("refcalc"), [(1, 1); 5]);
}

#[test]
fn rain_and_sun_favour_one_type_and_hinder_the_other() {
    let before = "cap; weather.effect = 'factor'";
    for (rules, cost, favoured, hindered) in
        [("tcod", 5, 11, 6), ("refcalc", 8, 10, 5), ("cap", 10, 13, 7), (before, 10, 15, 5)]
    {
        let mut battle = spar(rules, "Rain Dance, Sunny Day", "Surf");
        assert_eq!(
            battle.series(|battle| (battle.paid(A), battle.lost(A))),
            [(cost, favoured), (cost, hindered)],
            "{rules}"
        );
    }
}

#[test]
fn weather_lasts_three_rounds_or_four_under_cap() {
    for (rules, actions) in [("refcalc", 9), ("cap", 12)] {
        let lost: [i32; 14] = spar(rules, &then_chills("Hail"), "Chill").series(|battle| battle.lost(B));
        assert_eq!(lost.iter().take_while(|&&lost| lost > 0).count(), actions);
    }
}

#[test]
fn sand_spares_rock_types_and_gives_them_a_rank_under_cap() {
    let mut battle = duel("cap", "Glalie: Psyshock, Dragon Pulse", "Sudowoodo: Sandstorm");
    // Sudowoodo's special defence of 65 is rank 3, and its defence of 115 rank 4.
    assert_eq!(battle.series(|battle| (battle.lost(A), battle.lost(B))), [(2, 7), (2, 8)]);
}

#[test]
fn solar_beam_needs_no_charge_in_the_sun() {
    assert_eq!(spar("tcod", "Sunny Day", "Solar Beam").pass(1).paid(B), 7);
    assert_eq!(spar("cap", "Sunny Day", "Solar Beam").pass(1).lost(A), 12);
}

#[test]
fn trick_room_reverses_speed_for_three_rounds_with_upkeep_under_refcalc() {
    let mut battle = spar("refcalc", &then_chills("Trick Room"), "Chill");
    let actions = battle.series(|battle| (battle.turn_order()[0], battle.paid(A)));
    assert_eq!(actions, [(B, 8), (B, 0), (B, 1), (B, 0), (B, 0), (B, 1), (B, 0), (B, 0), (B, 1), (A, 0)]);
    assert_eq!(spar("tcod", "Trick Room, Quick Attack", "Pound").pass(2).turn_order(), [A, B]);
}

#[test]
fn wonder_room_swaps_defences_and_magic_room_stills_items() {
    // Cloyster's defence is rank 7, worth 9.5, and its special defence rank 2, worth 3.
    let hit = |room| duel("cap", "Spinda: Dragon Claw", &format!("Cloyster: {room}, Chill")).pass(2).lost(B);
    assert_eq!((hit("Chill"), hit("Wonder Room")), (2, 8));
    assert_eq!(
        spar("tcod", "Chill, Magic Room", "Surf | item = 'Mystic Water'").series(|battle| battle.lost(A)),
        [10, 9]
    );
}
