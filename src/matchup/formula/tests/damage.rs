//! These tests cover damage under each league.

use super::*;

const CHARIZARD: &str = "Charizard: Blast Burn | exp = 15 | stages.spa = 3";

fn blast_burn_steps(rules: &str, user: &str, target: &str) -> Vec<String> {
    ask(rules, user, &format!("{target} | stages.spd = -2"), |now, hits| {
        let mut working = super::super::Working::default();
        now.traced_damage(DamageRolls::plain(hits), Some(&mut working));
        working.steps.iter().map(|step| step.value.to_string()).collect()
    })
}

#[test]
fn the_guides_blast_burn_goes_through_its_steps_in_order() {
    assert_eq!(blast_burn_steps("tcod", CHARIZARD, "Snorlax"), ["15", "18.75", "23.75", "25.75", "25"]);
    for (target, scaled, rounded) in [
        ("Omastar", "12.875", "12"),
        ("Vaporeon", "17.2525", "17"),
        ("Tangela", "38.625", "38"),
        ("Scizor", "51.5", "51"),
    ] {
        assert_eq!(blast_burn_steps("tcod", CHARIZARD, target)[4..], [scaled, rounded]);
    }
    assert_eq!(damage("tcod", CHARIZARD, "Ludicolo | stages.spd = -2"), 25);
}

#[test]
fn the_guides_anti_stab_docks_one() {
    assert_eq!(damage("tcod; damage.anti_stab = true", "Mew: Blast Burn", "Snorlax"), 14);
    assert_eq!(damage("tcod", "Mew: Blast Burn", "Snorlax"), 15);
}

#[test]
fn exp_adds_one_for_each_four_and_two_at_most() {
    let with = |rules, exp| damage(rules, &format!("Mew: Pound | exp = {exp}"), "Snorlax");
    assert_eq!([3, 4, 7, 8, 99].map(|exp| with("tcod", exp)), [4, 5, 5, 6, 6]);
    assert_eq!(with("refcalc", 99), 3);
}

#[test]
fn a_hit_deals_at_least_one_unless_the_target_is_immune() {
    for rules in ["tcod", "refcalc", "cap"] {
        assert_eq!(damage(rules, "Mew: Pound | stages.atk = -6", "Golem | stages.def = 6"), 1);
        assert_eq!(crit_damage(rules, "Mew: Pound | stages.atk = 6", "Gengar"), 0);
    }
}

#[test]
fn a_tcod_resistance_is_67_hundredths_and_refcalcs_is_two_thirds() {
    assert_eq!(damage("tcod; damage.divisor = 1", "Mew: Hyper Beam | stages.spa = -1", "Sudowoodo"), 99);
    assert_eq!(damage("refcalc; damage.divisor = 1", "Tauros: Hyper Beam", "Sudowoodo"), 100);
    assert_eq!(damage("refcalc", "Mew: Earthquake", "Tangela"), 6);
}

#[test]
fn refcalc_takes_one_off_without_stab_and_counts_half_for_each_stage() {
    assert_eq!(
        [damage("refcalc", "Raichu: Thunderbolt", "Snorlax"), damage("refcalc", "Mew: Thunderbolt", "Snorlax")],
        [9, 8]
    );
    let boosted = |target: &str| {
        damage("refcalc", "Raichu: Thunderbolt | stages.spa = 2", &format!("{target} | stages.spd = -1"))
    };
    assert_eq!(["Dragonite", "Lanturn", "Tangela", "Vaporeon", "Gyarados"].map(boosted), [10, 10, 7, 15, 21]);
    assert_eq!(damage("refcalc", "Mew: Flamethrower", "Omastar"), 4);
}

#[test]
fn a_refcalc_crit_adds_a_twentieth_of_the_power_uncapped_before_the_minimum() {
    assert_eq!(crit_damage("refcalc", "Raichu: Thunderbolt", "Snorlax"), 9 + 4);
    assert_eq!(crit_damage("refcalc", "Mew: Explosion", "Snorlax"), 24 + 12);
    assert_eq!(crit_damage("refcalc", "Mew: Pound | stages.atk = -6", "Snorlax | stages.def = 6"), 2);
    assert_eq!(crit_damage("refcalc", "Mew: Bullet Seed", "Snorlax"), 11 + 6);
}

#[test]
fn refcalcs_fixed_damage_is_a_tenth_of_the_games() {
    assert_eq!(["Mew: Sonic Boom", "Dragonite: Dragon Rage"].map(|user| damage("refcalc", user, "Dragonite")), [2, 4]);
}

#[test]
fn cap_bap_is_a_tenth_of_the_power_rounded_up_with_a_floor_of_four_for_one_hit() {
    let bap = |name: &str| damage("cap", &format!("Glalie: {name}"), "Castform");
    assert_eq!(["Poison Sting", "Body Slam", "Surf", "Twineedle", "Fury Attack"].map(bap), [4, 9, 10, 6, 10]);
}

#[test]
fn cap_puts_stab_crits_and_ranks_inside_the_type_factor_and_stages_outside() {
    // A special attack rank of 3 meets special defence ranks of 3, 3, 3, 4 and 2.
    assert_eq!(
        ["Walrein", "Vaporeon", "Castform", "Dragonite", "Tangela"].map(|target| damage(
            "cap",
            "Glalie: Ice Beam",
            target
        )),
        [6, 9, 13, 26, 22]
    );
    assert_eq!(crit_damage("cap", "Glalie: Ice Beam | stages.spa = 2", "Tangela | stages.spd = -1"), 31);
}

#[test]
fn cap_ranks_are_worth_one_and_a_half_from_one_to_five_and_one_outside() {
    let hit = |rules, user: &str| damage(rules, user, "Castform");
    // Special attacks of 10, 80, 130, 154 and 180 meet a rank worth 4.5.
    let users = [
        "Shuckle: Surf | nature = 'Adamant'",
        "Shuckle: Surf",
        "Glalie: Surf",
        "Gengar: Surf",
        "Mewtwo: Surf",
        "Deoxys-Attack: Surf",
    ];
    assert_eq!(users.map(|user| hit("cap", user)), [6, 7, 10, 13, 14, 15]);
    assert_eq!(users.map(|user| hit("cap; ranks.outer_step = 1.5", user)), [6, 7, 10, 13, 15, 16]);
    assert_eq!(hit("cap", "Glalie: Surf | nature = 'Modest'"), 12);
}

#[test]
fn cap_health_goes_by_rank_and_natures_round_speed_away_from_the_base() {
    let health = |species: &str| ask("cap", &format!("{species}: Pound"), "Mew", |now, _| now.user.health);
    let species = ["Shuckle", "Spinda", "Slowbro", "Mew", "Vaporeon", "Snorlax", "Wailord", "Wobbuffet", "Blissey"];
    assert_eq!(species.map(health), [80, 90, 100, 110, 120, 125, 130, 135, 140]);
    let speed = |nature| ask("cap", &format!("Castform: Pound | nature = '{nature}'"), "Mew", |now, _| now.user.speed);
    assert_eq!(["Jolly", "Hardy", "Brave"].map(speed), [81, 70, 60]);
}

#[test]
fn d20_modifiers_go_by_fifteens() {
    let modifier = |attack| {
        let user = format!("Mew: Pound | stats = {{ hp = 9, atk = {attack}, def = 9, spa = 9, spd = 9, spe = 9 }}");
        ask("d20", &user, "Mew", |now, _| now.attack_modifier())
    };
    assert_eq!([1, 14, 15, 29, 30, 100].map(modifier), [0, 0, 1, 1, 2, 6]);
}

#[test]
fn the_d20_texts_half_of_an_attack_of_100_against_a_defence_of_40_deals_16() {
    let stats = "stats = { hp = 99, atk = 100, def = 40, spa = 9, spd = 9, spe = 9 }";
    let (rules, user) = ("d20; d20.percentage = 40", format!("Mew: Pound | {stats}"));
    assert_eq!(damage(rules, &user, &format!("Mew | {stats}")), 16);
    assert_eq!(crit_damage(rules, &user, &format!("Mew | {stats}")), 32);
}

#[test]
fn a_d20_level_gives_the_average_roll_rounded_down() {
    let stats = |level| ask("d20", &format!("Mew: Pound | level = {level}"), "Mew", |now, _| now.user.profile.stats.0);
    assert_eq!([1, 50].map(stats), [[5, 3, 3, 3, 3, 3], [177, 126, 126, 126, 126, 126]]);
}
