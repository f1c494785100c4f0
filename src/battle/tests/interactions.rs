//! These tests cover the places where two mechanisms meet, and a league's own entries.

use super::prelude::*;

fn doubles(a: &str, b: &str) -> TestBattle {
    TestBattle::begin("tcod", "doubles", &[a, b], &[])
}

/// Begins a duel in which Glalie has the league's own ability Knack.
fn with_knack(effects: &str, glalie: &str, castform: &str) -> TestBattle {
    let rules = format!("tcod; tables.abilities = 'own.csv'\n# own.csv: name,effects\n# own.csv: Knack,{effects}");
    spar(&rules, &format!("{glalie} | ability = 'Knack'"), castform)
}

#[test]
fn counter_answers_the_foe_that_dealt_the_physical_hit() {
    let mut battle = doubles(
        "Pidgeot: Splash / Wobbuffet: Counter at Slowbro",
        "Tauros: Strength at Wobbuffet / Slowbro: Water Gun at Wobbuffet",
    );
    assert_eq!((battle.pass(1).lost(Id(2)), battle.lost(Id(3))), (20, 0));
}

#[test]
fn assurance_doubles_after_any_damage_in_the_action() {
    let mut battle = duel("tcod", "Tauros: Double-Edge, Splash", "Snorlax: Assurance");
    assert_eq!(battle.series(|battle| battle.lost(A)), [5 + 12, 6]);
}

#[test]
fn a_move_that_does_not_land_starts_no_rampage_and_needs_no_recharge() {
    let mut battle = duel("tcod", "Dragonite: Outrage, Surf", "Clefable: Splash");
    assert_eq!(battle.series(|battle| battle.used(A)), ["Outrage", "Surf"]);
    assert_eq!(duel("cap", "Tauros: Hyper Beam, Surf", "Haunter: Splash").pass(2).used(A), "Surf");
}

#[test]
fn nothing_changes_the_accuracy_of_a_one_hit_knockout() {
    let user = "Fissure | stages.accuracy = 6 | ability = 'Compound Eyes'";
    assert_eq!(spar("tcod", user, "Chill | stages.evasion = 2").act(&[no(Accuracy, 30)]).lost(B), 0);
}

#[test]
fn sheer_force_waives_the_cost_of_a_life_orb_on_the_moves_that_it_boosts() {
    let mut battle = spar("tcod", "Earth Power, Surf | ability = 'Sheer Force' | item = 'Life Orb'", "Chill");
    assert_eq!(battle.series(|battle| battle.lost(A)), [0, 2]);
}

#[test]
fn the_generations_differ_on_facade_and_on_scald() {
    let facade = |rules| spar(rules, "Facade | status = 'burn'", "Chill").pass(1).lost(B);
    assert!(facade("tcod") == 14 && facade("tcod; generation = 5") < 14);
    let is_frozen = |generation| {
        let rules =
            format!("tcod; generation = {generation}; freeze.start = 100; freeze.decay = 0; freeze.relief = false");
        spar(&rules, "Scald", "Chill | status = 'freeze'").act(&[no(Secondary, 30)]).has(B, Freeze)
    };
    assert_eq!([5, 6].map(is_frozen), [true, false]);
}

#[test]
fn a_second_destiny_bond_in_a_row_fails_from_generation_7() {
    let second = |rules| spar(rules, "Destiny Bond", "Chill").pass(2).has(A, DestinyBond);
    assert_eq!(["tcod", "tcod; generation = 7"].map(second), [true, false]);
}

#[test]
fn a_charging_pokemon_is_braced_at_once_and_a_hidden_one_takes_double_from_what_reaches_it() {
    assert_eq!(spar("cap", "Skull Bash", "Chill").pass(1).stage(A, Stat::Def), 1);
    assert_eq!(spar("tcod", "Dig (two actions)", "Earthquake").series(|battle| battle.lost(A)), [20, 10]);
}

#[test]
fn encore_holds_a_sleeper_to_sleep_talk_and_not_to_the_move_that_it_called() {
    let sleeper = "Sleep Talk | moves = ['Sleep Talk', 'Pound'] | status = 'sleep'";
    let mut battle = spar("tcod; sleep.start = 100; sleep.decay = 0", sleeper, "Encore, Chill");
    assert_eq!(battle.series(|battle| battle.used(A)), ["Sleep Talk"; 2]);
    assert!(battle.has(A, Encore));
}

#[test]
fn a_combination_does_not_get_past_disable() {
    let mut battle = spar("tcod; combinations.allowed = true", "Surf, Surf + Pound, Chill", "Disable, Chill");
    assert!(battle.pass(2).saw(Event::Barred(A, Bar::Condition(Disable))));
}

#[test]
fn a_fire_move_that_has_another_type_does_not_thaw() {
    let rules = "tcod; freeze.start = 100; freeze.decay = 0; freeze.relief = false; freeze.thawed_by_fire = true";
    let is_frozen = |user| spar(rules, user, "Chill | status = 'freeze'").pass(1).has(B, Freeze);
    assert_eq!(["Flame Burst", "Flame Burst | ability = 'Normalize'"].map(is_frozen), [false, true]);
}

#[test]
fn a_switch_starts_the_count_of_toxic_again_and_a_ghost_slips_out_of_a_binding() {
    let rules = "tcod; battle.actions_per_round = 1";
    let team =
        "Mew: Chill, Chill, switch to Lapras, Chill | status = 'toxic' / Lapras: switch to Mew | moves = ['Chill']";
    let [first, second, _, back] = duel(rules, team, "Ditto: Chill").series(|battle| battle.lost(A));
    assert!(second > first && back == first, "{first}, {second}, {back}");
    let team = "Haunter: Chill, switch to Lapras / Lapras: Chill";
    assert!(duel("tcod", team, "Umbreon: Infestation, Chill").pass(2).saw(Event::Withdrew(A)));
}

#[test]
fn an_item_without_effect_is_still_held() {
    let damage = |user| spar("tcod", user, "Chill").pass(1).lost(B);
    assert_eq!(["Acrobatics", "Acrobatics | item = 'Rare Bone'"].map(damage), [11, 5]);
}

#[test]
fn a_pokemon_has_all_its_abilities_at_once_and_regeneration_adds_up() {
    assert_eq!(spar("tcod", "Pound | ability = ['Technician', 'Huge Power']", "Chill").pass(1).lost(B), 12);
    let mut battle = with_knack("regenerates 6", "Chill | item = 'Leftovers' | health = 50", "Chill");
    assert_eq!(battle.pass(3).health(A), 59);
}

#[test]
fn a_leagues_own_ability_is_one_row_and_keeps_to_its_predicate() {
    let mut battle = with_knack("on hit: foe spe-1 if move-is special", "Chill", "Pound, Surf");
    assert_eq!(battle.series(|battle| battle.stage(B, Stat::Spe)), [0, -1]);
    let mut battle = with_knack("immune poison if self-unhurt", "Chill", "Poison Gas, Pound, Poison Gas");
    let accuracy = [yes(Accuracy, 90)];
    assert!(!battle.act(&accuracy).has(A, Poison) && battle.pass(1).act(&accuracy).has(A, Poison));
}

#[test]
fn a_pokemon_under_encore_may_still_be_withdrawn() {
    let mut battle = duel("tcod", "Jolteon: Growl, switch to Lapras / Lapras: Chill", "Shuckle: Encore, Chill");
    assert!(battle.pass(1).has(A, Encore) && battle.pass(1).saw(Event::Withdrew(A)));
}

#[test]
fn a_spread_attack_strikes_every_target_before_it_weakens_its_user() {
    let mut battle = doubles("Glalie: Make It Rain / Shuckle: Chill", "Castform: Chill / Spinda: Chill");
    assert_eq!((battle.pass(1).lost(Id(2)), battle.stage(A, Stat::Spa)), (battle.lost(Id(3)), -1));
}

#[test]
fn a_future_attack_strikes_on_time_though_it_is_tried_again() {
    assert_eq!(spar("tcod", "Future Sight", "Chill").series(|battle| battle.lost(B)), [0, 0, 12]);
}

#[test]
fn a_gem_is_used_up_before_the_hit_and_so_doubles_acrobatics() {
    assert_eq!(spar("tcod", "Acrobatics | item = 'Flying Gem'", "Chill").series(|battle| battle.lost(B)), [14, 11]);
}

#[test]
fn nothing_freezes_in_the_sun() {
    let rolls = [yes(Secondary, 10)];
    let is_frozen = |first| {
        spar("tcod; freeze.start = 100", &format!("{first}, Powder Snow"), "Chill").pass(1).act(&rolls).has(B, Freeze)
    };
    assert_eq!(["Rain Dance", "Sunny Day"].map(is_frozen), [true, false]);
}

#[test]
fn a_healing_wish_comes_before_the_hazards() {
    let mut battle = duel("tcod", "Mew: Chill, Healing Wish / Glalie: Chill | health = 30", "Ditto: Spikes, Chill");
    assert_eq!(battle.pass(2).health(Id(1)), 88);
}

#[test]
fn revenge_is_not_doubled_on_a_newcomer_for_the_hit_of_the_one_who_left() {
    let lost = |first| {
        let team = format!("Glalie: {first} | moves = ['U-turn'] / Spinda: Chill");
        duel("tcod", &team, "Castform: Revenge").pass(1).lost(Id(1))
    };
    assert_eq!(lost("U-turn"), lost("switch to Spinda"));
}

#[test]
fn clear_smog_resets_the_stages_before_its_target_answers_the_hit() {
    let mut battle = spar("tcod", "Clear Smog", "Chill | ability = 'Stamina' | stages = { def = 3 }");
    assert_eq!(battle.pass(1).stage(B, Stat::Def), 1);
}

#[test]
fn sleep_ends_a_rampage() {
    let mut battle = duel("tcod", "Glalie: Thrash, switch to Lapras / Lapras: Chill", "Castform: Spore, Chill");
    assert!(battle.act(&[pick(Rampage, 1, 2)]).has(A, Sleep));
    assert!(battle.pass(1).saw(Event::Withdrew(A)));
}

#[test]
fn protean_is_not_set_off_by_a_move_that_fails_of_itself() {
    let changes = |foe| {
        let mut battle = spar("tcod", "Sucker Punch | ability = 'Protean'", foe);
        battle.pass(1).saw(Event::TypesChanged(A, crate::dex::Type::Dark.into()))
    };
    assert_eq!(["Pound", "Chill"].map(changes), [true, false]);
}

#[test]
fn abilities_start_when_neutralizing_gas_leaves() {
    let team = "Weezing: Chill, switch to Lapras | ability = 'Neutralizing Gas' / Lapras: Chill";
    let mut battle = duel("tcod", team, "Ditto: Chill | ability = 'Intrepid Sword'");
    assert_eq!(battle.series(|battle| battle.stage(Id(2), Stat::Atk)), [0, 1]);
}

#[test]
fn strength_sap_heals_nothing_from_a_substitute() {
    assert_eq!(spar("tcod", "Substitute, Chill", "Strength Sap | health = 10").pass(1).health(B), 10);
}

#[test]
fn a_move_that_heals_an_ally_too_pays_for_all_that_it_restores() {
    let paid = |name: &str, health| {
        let team = format!("Jolteon: {name} | health = {health} / Lapras: Chill | health = 5");
        doubles(&team, "Onix: Chill / Abra: Chill").pass(1).paid(A)
    };
    assert_eq!([paid("Life Dew", 100), paid("Life Dew", 50), paid("Lunar Blessing", 50)], [19, 38, 38]);
}

#[test]
fn aurora_veil_has_the_upkeep_of_a_screen() {
    let mut battle = spar("tcod", "Hail, Aurora Veil, Splash, Splash", "Chill");
    let [veiled, plain] = [battle.pass(3).energy(A), spar("tcod", "Hail, Reflect, Splash", "Chill").pass(3).energy(A)];
    assert_eq!(veiled, plain);
}
