//! A casting is a pairing as a search sees it: the sets alone, without labels, seats or anyone's written orders.
//!
//! So a strategy cannot depend on its foe's policy, and two pairings of the same sets share one search.

use std::fmt::Write;

use crate::files::names::Name;
use crate::matchup::{Id, Kind};
use crate::scenario::policy::Play;
use crate::scenario::{Build, Format, Pairing};
use crate::sorting::SortOnce;

pub struct Casting {
    /// The sides stand in the order of their descriptions.
    pub pairing: Pairing,
    /// This describes the format and every set, in words that no rule changes.
    pub description: String,
    /// Each Pokémon of the given pairing has its kind here.
    kinds: Vec<Kind>,
    /// Each team of the given pairing has its place among the casting's teams here.
    places: Vec<usize>,
    /// Each place has the first place of an equal team.
    first_equals: Vec<usize>,
}

fn describe(build: &Build) -> String {
    #[rustfmt::skip]
    let Build {
        species_name, moves, gender, nature, exp, abilities, item, character, max_health, start,
        label: _, place: _, species: _, rarity: _, play: _, type_perks: _, as_written: _, shortlist: _,
        unplayed: _, has_whole_pool: _,
    } = build.written();
    let names: Vec<&str> = abilities.iter().map(|it| &*it.name).collect();
    let (ability, item) = ((!names.is_empty()).then(|| names.join("/")), item.as_ref().map(|it| &it.name));
    let mut text = format!(
        "{species_name} {gender:?} {nature:?} {exp} {ability:?} {item:?} {character:?} {max_health:?} {start:?}"
    );
    moves.iter().for_each(|choice| _ = write!(text, " {}", choice.label));
    text + ";"
}

/// Returns the place of each item's first equal.
fn firsts(items: &[String]) -> Vec<usize> {
    items.iter().map(|item| items.iter().take_while(|other| *other != item).count()).collect()
}

fn in_order(mut places: Vec<usize>, descriptions: &[String]) -> Vec<usize> {
    places.order_by(|&a, &b| descriptions[a].cmp(&descriptions[b]));
    places
}

impl Casting {
    pub fn of(given: &Pairing) -> Self {
        let (format, teams) = (given.format, given.team_labels().len());
        // A dungeon's two seats have different rules.
        let seat = |trainer: usize| if format == Format::Dungeon { trainer } else { 0 };
        let sets = |trainer: usize| given.sides[trainer].team.iter().map(|build| describe(build)).collect::<String>();
        let of_sides: Vec<String> = (0..given.sides.len()).map(|it| format!("{} {}\n", seat(it), sets(it))).collect();
        let partners =
            |team| in_order((0..of_sides.len()).filter(|&it| format.team_of(it) == team).collect(), &of_sides);
        let of_teams: Vec<String> =
            (0..teams).map(|team| partners(team).iter().map(|&it| &*of_sides[it]).collect()).collect();
        let team_order = in_order((0..teams).collect(), &of_teams);
        let order: Vec<usize> =
            (0..of_sides.len()).map(|seat| partners(team_order[seat % teams])[seat / teams]).collect();
        let first_kind = |trainer: usize| -> usize {
            let earlier = order.iter().take_while(|&&other| of_sides[other] != of_sides[trainer]);
            earlier.map(|&other| given.sides[other].team.len()).sum()
        };
        let kinds =
            given.sides.iter().enumerate().flat_map(|(trainer, side)| (first_kind(trainer)..).take(side.team.len()));
        let sides = order.iter().map(|&trainer| given.sides[trainer].clone());
        let mut pairing = Pairing { format, sides: sides.collect() }.with_builds(|number, build| Build {
            label: Name::new(&number.to_string()),
            play: Play::default(),
            ..build.clone()
        });
        pairing.sides.iter_mut().for_each(|side| side.replacement = None);
        let sorted: Vec<String> = team_order.iter().map(|&team| of_teams[team].clone()).collect();
        let places: Vec<usize> =
            (0..teams).map(|team| team_order.iter().take_while(|&&it| it != team).count()).collect();
        Self {
            pairing,
            description: format!("{format}\n{}", sorted.concat()),
            kinds: kinds.map(|kind| Kind(kind as u8)).collect(),
            first_equals: firsts(&sorted),
            places,
        }
    }

    pub fn kind(&self, who: Id) -> Kind {
        self.kinds[who.index()]
    }

    /// Returns where a team of the given pairing stands in the casting.
    pub fn place(&self, team: usize) -> usize {
        self.places[team]
    }

    /// Returns, for each place, the first place of an equal team.
    pub fn first_equals(&self) -> &[usize] {
        &self.first_equals
    }
}
