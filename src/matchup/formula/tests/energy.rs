//! These tests cover what each class of move costs under each league.

use super::*;

#[track_caller]
fn assert_costs(rules: &str, species: &str, costs: &[(&str, u16)]) {
    let found: Vec<_> = costs.iter().map(|&(name, _)| (name, energy(rules, &format!("{species}: {name}")))).collect();
    assert_eq!(found, costs);
}

#[test]
fn the_guides_attacks_cost_what_it_works_out() {
    assert_costs(
        "tcod",
        "Mew",
        &[("Blast Burn (two actions)", 9), ("Thunder Fang", 4), ("Flamethrower", 5), ("Thunder", 8), ("Icy Wind", 4)],
    );
    assert_costs("tcod", "Charizard", &[("Blast Burn (two actions)", 8), ("Blast Burn", 11)]);
}

#[test]
fn tcod_adds_twenty_from_a_power_of_100_and_one_for_an_effect_above_20_percent() {
    assert_costs(
        "tcod",
        "Mew",
        &[
            ("Sludge Wave", 5),
            ("Earthquake", 6),
            ("Crunch", 4),
            ("Poison Jab", 5),
            ("Bullet Seed", 8),
            ("Triple Kick", 3),
        ],
    );
    assert_costs("tcod", "Tauros", &[("Constrict", 1)]);
}

#[test]
fn tcod_charges_once_for_inherent_effects_and_not_for_aim_crits_or_hits() {
    let inherent =
        [("Giga Drain", 5), ("Take Down", 6), ("Quick Attack", 3), ("Close Combat", 8), ("Wrap", 2), ("Fake Out", 3)];
    assert_costs("tcod", "Mew", &inherent);
    assert_costs("tcod", "Mew", &[("Slash", 4), ("Swift", 3), ("Double Kick", 3), ("Vital Throw", 4)]);
    assert_costs("tcod; energy.charge_inherent_effects = false", "Mew", &[("Giga Drain", 4), ("Fake Out", 3)]);
}

#[test]
fn the_guides_nine_classes_cost_what_it_says() {
    let stats = [
        ("Dragon Dance", 2),
        ("Screech", 2),
        ("Leer", 1),
        ("Cotton Guard", 3),
        ("Shell Smash", 6),
        ("Double Team", 1),
        ("Calm Mind", 2),
    ];
    let statuses = [
        ("Thunder Wave", 4),
        ("Hypnosis", 2),
        ("Swagger", 4),
        ("Flatter", 4),
        ("Will-O-Wisp", 3),
        ("Sing", 1),
        ("Attract", 4),
    ];
    let short = [("Taunt", 4), ("Torment", 4), ("Encore", 4), ("Haze", 4), ("Heal Block", 3)];
    let long =
        [("Reflect", 1), ("Safeguard", 1), ("Sandstorm", 5), ("Trick Room", 4), ("Wonder Room", 4), ("Magic Room", 4)];
    let rest = [
        ("Detect", 2),
        ("Endure", 2),
        ("Spikes", 2),
        ("Toxic Spikes", 2),
        ("Stealth Rock", 2),
        ("Sticky Web", 2),
        ("Focus Energy", 5),
        ("Chill", 0),
    ];
    assert_costs("tcod", "Mew", &[&stats[..], &statuses, &short, &long, &rest].concat());
    assert_costs("tcod", "Tyranitar", &[("Taunt", 3), ("Sandstorm", 4), ("Stealth Rock", 2), ("Trick Room", 5)]);
}

#[test]
fn refcalc_attacks_cost_a_tenth_of_their_power_less_one_with_halves_for_effects() {
    let costs = [
        ("Thunderbolt", 8),
        ("Discharge", 8),
        ("Body Slam", 8),
        ("Icy Wind", 6),
        ("Bullet Seed", 12),
        ("Giga Drain", 7),
        ("Constrict", 1),
    ];
    assert_costs("refcalc", "Mew", &costs);
    assert_costs("refcalc", "Raichu", &[("Thunderbolt", 7)]);
    assert_costs("refcalc", "Dragonite", &[("Dragon Rage", 3), ("Sonic Boom", 2)]);
}

#[test]
fn refcalcs_other_moves_cost_what_it_says_and_only_some_get_stab() {
    let stats = [("Growl", 2), ("Calm Mind", 3), ("Shell Smash", 9)];
    let statuses =
        [("Spore", 5), ("Hypnosis", 2), ("Sleep Powder", 3), ("Leech Seed", 4), ("Attract", 5), ("Nightmare", 5)];
    let guards =
        [("Protect", 4), ("Detect", 4), ("Mat Block", 4), ("Spiky Shield", 4), ("King's Shield", 4), ("Endure", 2)];
    let field = [
        ("Taunt", 5),
        ("Heal Block", 5),
        ("Aqua Ring", 3),
        ("Safeguard", 3),
        ("Light Screen", 2),
        ("Hail", 8),
        ("Trick Room", 7),
        ("Spikes", 4),
    ];
    assert_costs("refcalc", "Celebi", &[&stats[..], &statuses, &guards, &field].concat());
    assert_costs("refcalc", "Golem", &[("Stealth Rock", 3), ("Sandstorm", 7), ("Magic Room", 8)]);
}

#[test]
fn cap_prices_attacks_by_bap_and_a_move_of_two_to_five_hits_at_three() {
    let ladder = [
        ("Pound", 3),
        ("Tackle", 3),
        ("Swift", 4),
        ("Slash", 5),
        ("Strength", 6),
        ("Body Slam", 7),
        ("Surf", 7),
        ("Thunder", 8),
        ("High Jump Kick", 9),
        ("Overheat", 10),
    ];
    assert_costs("cap", "Mew", &ladder);
    assert_costs(
        "cap",
        "Mew",
        &[("Bullet Seed", 7), ("Fury Attack", 4), ("Double Kick", 4), ("Triple Kick", 4), ("Psychic", 6)],
    );
}

#[test]
fn cap_prices_other_moves_flat_and_takes_stab_off_them_too() {
    assert_costs(
        "cap",
        "Mew",
        &[
            ("Swords Dance", 7),
            ("Calm Mind", 6),
            ("Spore", 7),
            ("Hypnosis", 6),
            ("Rain Dance", 10),
            ("Trick Room", 9),
            ("Protect", 7),
            ("Chill", 0),
        ],
    );
}

#[test]
fn a_types_discount_is_for_its_listed_moves_without_stab() {
    let rules = "cap; energy.discount_moves.psychic = ['Surf', 'psychic']";
    assert_costs(rules, "Mew", &[("Surf", 6), ("Psychic", 6), ("Ice Beam", 7)]);
    assert_costs(rules, "Ditto", &[("Surf", 7)]);
}
