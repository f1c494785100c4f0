//! Every key does something, and none of its allowed values breaks a battle.

use std::collections::HashMap;

use super::variations;
use crate::battle::tests::record::{compile, happenings, records};
use crate::dex::{MarkId, SizeKey, Table};
use crate::matchup::Matchup;
use crate::rules::schema::Kind;
use crate::rules::{KeyId, Schema};
use crate::scenario::tests::{text_of, try_changed};

const ATTACKS: &str = "Bullet Seed, Double Kick, Stone Edge, Frost Breath, Quick Attack, Hyper Beam, Giga Drain, \
    Close Combat, Dragon Rage, Seismic Toss, Body Slam, Thunderbolt, Flamethrower, Ice Beam, Bite, Poison Sting, Surf";
const STATUSES: &str = "Spore, Thunder Wave, Confuse Ray, Attract, Will-O-Wisp, Toxic, Poison Powder, Focus Energy, \
    Shell Smash, Growl, Chill, Fake Out, Nuzzle, Powder Snow, Ember, Astonish, Curse, Rest, Nightmare, Leech Seed";
const FIELD: &str = "Protect, Endure, Spiky Shield, King's Shield, Substitute, Recover, Pain Split, Reflect, Aqua Ring, \
    Rain Dance, Sandstorm, Trick Room, Fire Spin, Taunt, Torment, Encore, Disable, Heal Block, Yawn, Perish Song, \
    Magnet Rise, Mist, Lucky Chant, Tailwind, Outrage, Spikes, Stealth Rock, Water Gun, Ember, Tackle";
const LISTED_COSTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/rules/tests/listed-costs.csv");
const PERKS: [&str; 6] = [
    "ability = 'Compound Eyes' | item = 'Leftovers'",
    "ability = 'Early Bird' | item = 'Life Orb'",
    "ability = 'Guts' | item = 'Scope Lens'",
    "ability = 'Hustle' | item = 'Charcoal'",
    "ability = 'Intimidate'",
    "ability = 'Sniper'",
];
const MORE_PERKS: [&str; 5] = ["Serene Grace", "Sheer Force", "Sturdy", "Super Luck", "Technician"];

/// Returns lineups that between them use every mechanism.
fn showcases(rules: &str) -> Vec<String> {
    let pair = |moves: &str| {
        let keys = "policy = 'random' | exp = 5";
        let a = format!("Froslass: {moves} | {keys} | nature = 'Jolly'");
        let b = format!("Relicanth: {moves} | {keys} | nature = 'Brave' | gender = 'M'");
        text_of(rules, "singles", &[&a, &b])
    };
    let holder = |keys: &str| format!("Tauros: Slash, Surf, Spikes, Stealth Rock | policy = 'random' | {keys}");
    let (one, other) = (PERKS.map(holder), MORE_PERKS.map(|ability| holder(&format!("ability = '{ability}'"))));
    let switcher = "Mew: Pound | policy = 'switch to Ditto if my turns are 1; else Pound' / Ditto: Pound";

    vec![
        pair(ATTACKS),
        pair(STATUSES),
        pair(FIELD),
        text_of(rules, "doubles", &[&one.join(" / "), &other.join(" / ")]),
        text_of(rules, "singles", &["Machamp: Pound | ability = 'own'", "Ditto: Pound"]),
        text_of(rules, "singles", &[switcher, "Jolteon: Pound"]),
        text_of(rules, "singles", &["Mew: Hypnosis, Surf, Protect | policy = 'built-in'", "Jolteon: Hyper Beam"]),
        text_of(rules, "singles", &["Mew: Pound + Surf, Chill, Chill", "Ditto: Pound"]),
        text_of(
            &format!("{rules}; energy.discount_moves.psychic = ['Surf']"),
            "singles",
            &["Mew: Surf", "Ditto: Pound"],
        ),
        text_of(&format!("{rules}; tables.moves = '{LISTED_COSTS}'"), "singles", &["Mew: Surf", "Ditto: Pound"]),
        text_of(&format!("{rules}; move.Surf.bap = 'weight_class'"), "singles", &["Mew: Surf", "Ditto: Pound"]),
        text_of(
            rules,
            "singles",
            &["Shuckle: Struggle, Hydro Pump, Chill | policy = 'random'", "Shuckle: Chill | level = 100"],
        ),
        text_of(
            rules,
            "singles",
            &[
                "Shuckle: Dragon Rage, Nuzzle, Chill | policy = 'random' | max_health = 900",
                "Shuckle: Astonish | max_health = 900",
            ],
        ),
    ]
}

/// Returns the settings that put a key in force.
fn prerequisites(id: KeyId) -> Vec<String> {
    let Some(when) = id.key().when.as_ref() else { return Vec::new() };
    let other = Schema::get().find(&when.key).expect("a prerequisite names a key");
    let own = when.among.then(|| format!("{}={}", when.key, when.values[0]));
    prerequisites(other).into_iter().chain(own).collect()
}

fn try_compile(text: &str, flags: &[String]) -> Option<Matchup> {
    try_changed(text, flags).ok().map(|(scenario, _)| compile(&scenario))
}

#[derive(Default)]
struct Bases(HashMap<(String, Vec<String>), Option<Matchup>>);

impl Bases {
    /// Returns whether `test` holds for the showcases of some league, and some variation of a key that is in force
    /// there.
    fn any(&mut self, id: KeyId, test: impl Fn(&Matchup, &Matchup) -> bool) -> bool {
        let flags = prerequisites(id);
        ["cap", "tcod", "d20"].into_iter().flat_map(showcases).any(|text| {
            let base = self.0.entry((text.clone(), flags.clone())).or_insert_with(|| try_compile(&text, &flags));
            let Some(base) = base.as_ref().filter(|base| can_matter(base, id)) else { return false };
            let changed = |flag| try_compile(&text, &[flags.clone(), vec![flag]].concat());
            variations(&base.league.set, id).into_iter().filter_map(changed).any(|changed| test(base, &changed))
        })
    }
}

fn can_matter(matchup: &Matchup, id: KeyId) -> bool {
    matchup.league.set.is_in_force(id) && id.key().needs.is_none_or(|need| matchup.reach.all.meets(need))
}

/// Tables and bans have tests of their own.
fn keys_with_values() -> impl Iterator<Item = KeyId> {
    Schema::get().keys().filter(|(_, key)| !matches!(key.kind, Kind::Tables(_) | Kind::Bans(_))).map(|(id, _)| id)
}

#[test]
fn changing_any_key_changes_the_tables_or_the_battles() {
    let differs = |base: &Matchup, changed: &Matchup| {
        let in_battle = |first| happenings(base, first..first + 10) != happenings(changed, first..first + 10);
        base.fighters != changed.fighters || base.mechanics != changed.mechanics || (0..100).step_by(10).any(in_battle)
    };
    let mut bases = Bases::default();
    let idle: Vec<_> = keys_with_values()
        .filter(|&id| id.key().size().is_none() && !bases.any(id, differs))
        .map(|id| &id.key().name)
        .collect();
    assert!(idle.is_empty(), "{idle:?}");
}

/// The judge shows that an entry's clauses are played, so a size has only to reach its clause.
#[test]
fn changing_any_size_changes_the_clauses_of_its_entry() {
    let played = |generation: u8, flags: &[String], table, name: &str| {
        let text = text_of(&format!("tcod; generation = {generation}"), "singles", &["Mew: Pound"; 2]);
        let dex = try_changed(&text, flags).unwrap().0.league.dex.clone();
        match table {
            Table::Abilities => format!("{:?}", dex.abilities.get(name).unwrap().clauses),
            Table::Items => format!("{:?}", dex.items.get(name).unwrap().clauses),
            Table::Moves => {
                dex.moves.get(name).map(|it| format!("{:?}", (&it.effects, &it.modifiers, &it.entry.clauses))).unwrap()
            }
            Table::Conditions => MarkId::find(name)
                .map(|id| dex.mark(id))
                .map(|it| format!("{:?}", (it.lasts, &it.entry.clauses)))
                .unwrap(),
        }
    };
    for SizeKey { table, size, entries, .. } in SizeKey::all() {
        let flags = [format!(
            "{}={}",
            size.key,
            if size.unit.is_whole() { size.unit.range().1.to_string() } else { "0.01".into() }
        )];
        let changes = |generation| {
            played(generation, &[], *table, &entries[0]) != played(generation, &flags, *table, &entries[0])
        };
        assert!([6, 9].into_iter().any(changes), "{}", size.key);
    }
}

/// All keys go to their first variation together, then to their second, and so on, section by section and all at once.
#[test]
fn extreme_values_load_and_play_to_an_end() {
    let mut sections: Vec<Option<&str>> = keys_with_values().map(|id| id.key().section()).collect();
    sections.dedup();
    for (league, text) in ["tcod", "cap", "d20"]
        .into_iter()
        .flat_map(|league| showcases(league).into_iter().take(4).map(move |text| (league, text)))
    {
        let base = try_compile(&text, &[]).expect("a showcase loads");
        let groups =
            sections.iter().map(|section| keys_with_values().filter(|id| id.key().section() == *section).collect());
        for group in groups.chain([keys_with_values().collect::<Vec<_>>()]) {
            let keys: Vec<_> =
                group.iter().filter(|&&id| can_matter(&base, id)).map(|&id| variations(&base.league.set, id)).collect();
            for end in (0..2).filter(|_| !keys.is_empty()) {
                let flags: Vec<String> =
                    keys.iter().filter_map(|flags| flags.get(end).or(flags.last()).cloned()).collect();
                let (scenario, _) = try_changed(&text, &flags).unwrap_or_else(|error| panic!("{league}: {error}"));
                let longest =
                    scenario.league.rules.battle.max_rounds * u16::from(scenario.league.rules.battle.actions_per_round);
                assert!(records(&compile(&scenario), 0..2).iter().all(|(outcome, _)| outcome.actions <= longest));
            }
        }
    }
}

#[test]
fn paralysis_factors_with_a_huge_common_denominator_do_not_overflow() {
    let rules = "tcod; paralysis.severity_cutoffs = [1, 2, 3, 4, 5, 6, 7]; \
        paralysis.speed = [0.9999, '1/97', '1/89', '1/83', '1/79', '1/73', '1/71', '1/67']";
    let mechanics = try_compile(&text_of(rules, "singles", &["Mew: Pound", "Mew: Pound"]), &[]).unwrap().mechanics;
    assert!(mechanics.severity(None).slowing.speed(999, 6) > mechanics.severity(None).slowing.speed(998, 6));
    assert!(
        mechanics.severity(Some(25 * crate::rules::METER_STEPS)).slowing.speed(100, 0)
            < mechanics.severity(None).slowing.speed(2, 0)
    );
}
