//! These tests hold `asbsim calc` to the leagues' worked numbers.

use serde_json::Value;

use crate::support::Sandbox;

fn figures(json: &Value) -> [u64; 3] {
    ["damage", "crit_damage", "energy"].map(|key| json[key].as_u64().unwrap())
}

fn calc(sandbox: &Sandbox, arguments: &str) -> Value {
    serde_json::from_str(&sandbox.output(&format!("calc {arguments} --format json"))).unwrap()
}

#[test]
fn the_guides_blast_burn_is_shown_step_by_step() {
    let (sandbox, flags) = (Sandbox::with(&[]), "--exp 15 --attack-stage 3 --defence-stage -2");
    for (target, damage) in [("Omastar", 12), ("Vaporeon", 17), ("Snorlax", 25), ("Tangela", 38), ("Scizor", 51)] {
        assert_eq!(
            figures(&calc(&sandbox, &format!("Charizard Blast_Burn {target} {flags}"))),
            [damage, damage + 7, 11]
        );
    }
    let text = sandbox.output(&format!("calc Charizard Blast_Burn Vaporeon {flags}"));
    let places = ["18.75", "+ 5", "23.75", "25.75", "17.2525"].map(|figure| text.find(figure).unwrap());
    assert!(places.is_sorted());
}

#[test]
fn costs_that_depend_on_the_moment_take_it_from_flags() {
    let costs = [
        ("Mew Protect Mew --incoming 12", 6),
        ("Mew Recover Mew --health 77", 18),
        ("Mew Recover Mew --health 76 --rules refcalc", 15),
        ("Mew Counter Mew --incoming 9", 9),
        ("Mew Pain_Split Mew --health 20", 20),
        ("Mew Growl Mew --rules refcalc", 2),
        ("Mew Spore Mew --rules refcalc", 5),
        ("Mew Bullet_Seed Mew --hits 4", 6),
    ];
    for (arguments, energy) in costs {
        assert_eq!(calc(&Sandbox::with(&[]), arguments)["energy"], energy, "{arguments}");
    }
}

#[test]
fn burn_weather_natures_screens_and_a_third_type_are_flags() {
    let hits = [
        ("Glalie Strength Castform --burn", 5),
        ("Glalie Strength Castform --burn severe", 4),
        ("Glalie Surf Castform --weather rain", 11),
        ("Glalie Surf Castform --screen", 4),
        ("Glalie Surf Castform --rules cap --nature Modest --weather sun", 9),
        ("Glalie X-Scissor Malamar --rules refcalc --third-type grass", 21),
    ];
    for (arguments, damage) in hits {
        assert_eq!(calc(&Sandbox::with(&[]), arguments)["damage"], damage, "{arguments}");
    }
}

#[test]
fn the_leagues_stand_side_by_side() {
    let all = calc(&Sandbox::with(&[]), "Glalie Surf Castform --rules all");
    assert_eq!(
        all.as_array().unwrap().iter().map(figures).collect::<Vec<_>>(),
        [[9, 13, 5], [8, 12, 8], [10, 13, 7], [37, 74, 0]]
    );
}

#[test]
fn a_leagues_table_gives_the_d20_texts_percentage_and_a_cost_that_skips_stab() {
    let sandbox = Sandbox::with(&[("moves.csv", "move,percentage,energy\nPound,50%,6")]);
    let stats = "{hp=9,atk=100,def=40,spa=9,spd=9,spe=9}";
    let pound =
        |flags: &str| figures(&calc(&sandbox, &format!("Tauros Pound Mew --set tables.moves=moves.csv {flags}")));
    assert_eq!(pound(&format!("--rules d20 --stats {stats} --defender-stats {stats}")), [16, 32, 0]);
    assert_eq!([pound("--rules tcod")[2], pound("--rules cap")[2]], [6, 5]);
}
