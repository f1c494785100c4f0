//! These tests cover teams in singles: replacement, switching, hazards and the bench.

use super::prelude::*;

const SECOND: Id = Id(1);
/// The other side's first Pokémon has this number, behind a team of two.
const FOE: Id = Id(2);

fn teams(rules: &str, a: &str, b: &str) -> TestBattle {
    TestBattle::begin(rules, "singles", &[a, b], &[])
}

/// Begins a battle under cap. `first` is the side that orders first in the first round.
fn tossed(first: u32, a: &str, b: &str) -> TestBattle {
    TestBattle::begin("cap", "singles", &[a, b], &[pick(FirstOrders, first, 2)])
}

#[test]
fn the_next_pokemon_replaces_one_that_faints_and_the_last_to_fall_loses() {
    let mut battle = teams("tcod", "Castform: Surf | health = 1 / Spinda: Surf | health = 1", "Glalie: Pound");
    assert!(battle.pass(1).saw(Event::Entered(SECOND)));
    assert_eq!((battle.verdict(), battle.health(FOE)), (None, 100));
    assert_eq!(battle.pass(1).verdict(), Some(Verdict::Won(1)));
}

#[test]
fn with_orders_by_the_round_a_faint_ends_the_round_and_nobody_pays_to_strike_an_empty_field() {
    for (lead, attack) in [("health = 1", "Pound"), ("health = 1 | status = 'poison'", "Growl")] {
        let mut battle = tossed(
            0,
            &format!("Castform: Chill | {lead} / Spinda: Chill"),
            &format!("Glalie: {attack} | status = 'toxic'"),
        );
        assert!(battle.pass(1).saw(Event::Entered(SECOND)), "{lead}");
        assert!(battle.pass(1).saw(Event::ActionBegins { round: 1, place: 0 }));
        assert_eq!((battle.failure(FOE), battle.lost(FOE)), (None, 2), "the round's end raised the toxic damage");
    }
}

#[test]
fn a_switch_on_command_takes_the_turn_and_the_newcomer_takes_the_hit() {
    let mut battle =
        teams("tcod", "Castform: switch to Spinda | moves = 'Pound' / Spinda: Pound", "Glalie: Quick Attack");
    assert_eq!((battle.pass(1).lost(A), battle.lost(SECOND), battle.lost(FOE)), (0, 4, 0));
}

#[test]
fn a_switch_ends_minor_statuses_and_stages_and_major_ones_wait_on_the_bench() {
    let lead = "Castform: switch to Spinda | moves = 'Pound' | status = ['confusion', 'attraction', 'poison'] | stages.atk = 2";
    let mut battle = teams("tcod", &format!("{lead} / Spinda: Chill"), "Glalie: Chill");
    assert_eq!(
        (battle.pass(3).fighter(A).conditions, battle.stage(A, Stat::Atk), battle.health(A)),
        (Poison.into(), 0, 100)
    );
}

#[test]
fn a_trapped_pokemon_cannot_switch() {
    let mut battle = teams("tcod", "Castform: Chill, switch to Spinda / Spinda: Chill", "Glalie: Mean Look");
    assert!(battle.pass(2).saw(Event::Barred(A, Bar::CannotSwitch)));
}

#[test]
fn u_turn_and_roar_send_a_pokemon_out() {
    let mut battle = teams("tcod", "Jolteon: U-turn / Spinda: Chill", "Castform: Surf");
    assert_eq!((battle.pass(1).lost(FOE), battle.lost(A), battle.lost(SECOND)), (7, 0, 9));
    let mut battle = teams("tcod", "Jolteon: Chill / Spinda: Chill / Ditto: Chill", "Castform: Roar");
    assert!(battle.act(&[pick(Dragged, 1, 2)]).saw(Event::Entered(Id(2))));
}

#[test]
fn upkeep_is_paid_from_the_bench_and_the_screen_shelters_the_newcomer() {
    let mut battle = teams("tcod", "Jolteon: Light Screen, switch to Spinda / Spinda: Chill", "Castform: Surf");
    let actions = battle.pass(1).series(|battle| (battle.paid(A), battle.paid(SECOND), battle.lost(SECOND)));
    assert_eq!(actions, [(1, 0, 4), (1, 0, 4), (1, 0, 4), (1, 0, 4), (0, 0, 9)]);
}

/// Returns a battle just after a newcomer has come in on the hazards that a script laid.
fn onto(script: &str, newcomer: &str) -> TestBattle {
    let layers = script.split(", ").count();
    let lead = format!("Castform: {}switch to Newcomer", "Chill, ".repeat(layers));
    let mut battle =
        teams("tcod", &format!("{lead} / {newcomer} | name = 'Newcomer'"), &format!("Glalie: {script}, Chill"));
    battle.pass(layers + 1);
    battle
}

#[test]
fn spikes_go_by_layers_and_spare_what_is_off_the_ground() {
    for (layers, damage) in [(1, 12), (2, 16), (3, 25), (4, 25)] {
        assert_eq!(onto(&vec!["Spikes"; layers].join(", "), "Spinda: Chill").lost(SECOND), damage);
    }
    assert_eq!(onto("Spikes", "Pidgeot: Chill").lost(SECOND), 0);
    assert_eq!(onto("Spikes", "Spinda: Chill | ability = 'Levitate'").lost(SECOND), 0);
}

#[test]
fn stealth_rock_takes_the_leagues_type_factor_and_never_rounds_to_nothing() {
    let lost = |newcomer| onto("Stealth Rock", newcomer).lost(SECOND);
    assert_eq!(
        ["Spinda: Chill", "Charizard: Chill", "Steelix: Chill", "Steelix: Chill | max_health = 5"].map(lost),
        [12, 25, 6, 1]
    );
}

#[test]
fn toxic_spikes_poison_and_a_sticky_web_slows() {
    assert!(onto("Toxic Spikes", "Spinda: Chill").has(SECOND, Poison));
    assert!(onto("Toxic Spikes, Toxic Spikes", "Spinda: Chill").has(SECOND, Toxic));
    assert!(
        onto("Toxic Spikes", "Muk: Chill").saw(Event::FeatureEnds(Feature::Hazard(0, crate::dex::Hazard::ToxicSpikes)))
    );
    assert_eq!(onto("Sticky Web", "Spinda: Chill").stage(SECOND, Stat::Spe), -1);
}

#[test]
fn a_hazard_can_faint_the_last_newcomer() {
    let mut battle =
        teams("tcod", "Castform: Chill | health = 1 / Spinda: Chill | health = 12", "Glalie: Spikes, Pound");
    assert!(battle.pass(2).saw(Event::Hurt { who: SECOND, cause: Cause::Spikes, damage: 12 }));
    assert_eq!(battle.verdict(), Some(Verdict::Won(1)));
}

const LEAVES: &str = "Castform: Chill | policy = 'switch to Spinda; else Chill' / Spinda: Pound";

#[test]
fn a_switch_phase_that_is_declined_keeps_the_order_and_costs_no_turn() {
    let mut battle = tossed(0, LEAVES, "Glalie: Chill / Ditto: Chill");
    assert_eq!((battle.pass(1).ordering(), battle.used(SECOND)), (vec![0, 1], "Pound".to_owned()));
}

#[test]
fn a_counterswitch_forfeits_ordering_second() {
    let mut battle = tossed(0, LEAVES, "Glalie: Chill | policy = 'switch to Ditto; else Chill' / Ditto: Chill");
    assert_eq!(battle.pass(1).ordering(), [1, 0]);
    assert!(battle.saw(Event::Entered(Id(3))));
}

#[test]
fn only_the_side_ordering_first_opens_a_switch_phase_and_only_before_a_round() {
    let mut battle = tossed(1, LEAVES, "Glalie: Chill / Ditto: Chill");
    assert_eq!(battle.series(|battle| battle.saw(Event::Withdrew(A))), [false, false, false, true]);
}
