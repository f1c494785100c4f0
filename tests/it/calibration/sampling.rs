//! Votes on a sample of opponents are held against the same vote on the whole round robin.

use std::collections::BTreeMap;

use asbsim::{Input, Job, Options};

const FORTY: &str = include_str!("../../../scenarios/rosters/forty.csv");
/// The first change reaches nearly every matchup, the second only a few, and the third ruins one Pokémon.
const SLATE: &str =
    "rules = 'tcod'\nroster = 'forty.csv'\nplay = 'quick'\nopponents = 'all'\nset.natures.enabled = false
[[item]]\nid = 'a'\nyes.";
pub const CHANGES: [&str; 3] = ["damage.stab_factor = 1.5", "sleep.decay = 25", "ban.moves = ['Super Fang']"];

/// These are the shares of votes in which all the Pokémon's intervals held, all those of types and speeds, and the spread's.
#[derive(Debug)]
pub struct Coverage {
    pub pokemon: f64,
    pub kinds: f64,
    pub spread: f64,
}

/// Each name has its change and the bounds of its interval.
type Figures = BTreeMap<String, [f64; 3]>;

fn vote(change: &str, options: Options) -> [Figures; 3] {
    let input = Input::text("slate.toml", &format!("{SLATE}{change}")).file("forty.csv", FORTY);
    let results = Job::vote(&input, &options).unwrap().play().unwrap();
    [("vote_pokemon.csv", "pokemon"), ("vote_kinds.csv", "kind"), ("vote_measures.csv", "measure")].map(
        |(file, key)| {
            let table = results.table(file).unwrap();
            let column = |name: &str| table.columns.iter().position(|it| it == name).unwrap();
            // Who relies on a move depends on the opponents, so such kinds have no one truth.
            let rows = table.rows.iter().filter(|row| row[1] != "move" && (key != "measure" || row[1] == "spread"));
            let figures =
                |row: &Vec<String>| ["delta", "delta_low", "delta_high"].map(|it| row[column(it)].parse().unwrap());
            rows.map(|row| (row[column(key)].clone(), figures(row))).collect()
        },
    )
}

#[test]
fn a_great_fall_shows_on_sixteen_opponents_whoever_is_drawn() {
    for seed in 1..=4 {
        let [pokemon, ..] = vote(CHANGES[2], Options::default().battles(200).opponents(16).seed(seed));
        let are_bounded = pokemon.values().all(|[_, low, high]| high - low < 1.5);
        assert!(pokemon["Pachirisu"][2] < -0.01 && are_bounded, "{pokemon:?}");
    }
}

pub fn calibrate(change: &str, votes: u64, battles: u64) -> Coverage {
    let truth = vote(change, Options::default().battles(4 * battles).seed(0));
    let sampled: Vec<_> =
        (1..=votes).map(|seed| vote(change, Options::default().battles(battles).opponents(8).seed(seed))).collect();
    let [pokemon, kinds, spread] = [0, 1, 2].map(|table| {
        let holds = |(name, [_, low, high]): (&String, &[f64; 3])| (*low..=*high).contains(&truth[table][name][0]);
        sampled.iter().filter(|found| !found[table].is_empty() && found[table].iter().all(holds)).count() as f64
            / votes as f64
    });
    Coverage { pokemon, kinds, spread }
}
