//! A species' movepool in a generation is all that it, or a species that it comes from, could learn by then.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Dex, GENERATIONS, Species};

/// An addition is what one generation adds to a movepool, beyond what the parent's has.
struct Addition {
    generation: u8,
    parent: &'static str,
    moves: &'static str,
}

/// Only a job that asks for a movepool pays for this index.
static ADDITIONS: LazyLock<FxHashMap<&'static str, Vec<Addition>>> = LazyLock::new(|| {
    let mut additions = FxHashMap::<_, Vec<_>>::default();
    for line in include_str!("../../data/movepools.csv").lines().skip(1) {
        let mut cells = line.split(',');
        let [species, generation, parent, moves] = std::array::from_fn(|_| cells.next().unwrap_or_default());
        let generation = generation.parse().expect("the embedded data is valid; a test reads every movepool");
        additions.entry(species).or_default().push(Addition { generation, parent, moves });
    }
    additions
});

/// A species that is newer than the generation has the moves of its own first.
fn gather(species: &str, generation: u8, moves: &mut BTreeSet<&'static str>) {
    let Some(additions) = ADDITIONS.get(species) else { return };
    let generation = generation.max(additions[0].generation);
    let known = additions.iter().filter(|it| it.generation <= generation && !it.moves.is_empty());
    moves.extend(known.flat_map(|it| it.moves.split('/')));
    gather(additions[0].parent, generation, moves);
}

impl Dex {
    /// Lists the league's moves for a species, or else the games' in the order of their names.
    pub fn movepool<'s>(&self, species: &'s Species) -> Vec<&'s str> {
        if !species.own_movepool.is_empty() {
            return species.own_movepool.iter().map(String::as_str).collect();
        }
        let mut moves = BTreeSet::new();
        // The data has no moves for the forms of Hisui until the generation after their own.
        for generation in self.generation..=*GENERATIONS.end() {
            gather(&species.name, generation, &mut moves);
            if !moves.is_empty() {
                break;
            }
        }
        moves.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn knows(generation: u8, species: &str, name: &str) -> bool {
        let dex = Dex::of_generation(generation);
        dex.movepool(dex.species.get(species).unwrap()).contains(&name)
    }

    #[test]
    fn every_species_has_moves_and_abilities_that_the_dex_knows() {
        for dex in GENERATIONS.map(Dex::of_generation) {
            for species in dex.species.iter() {
                let (pool, mut abilities) =
                    (dex.movepool(species), species.abilities.iter().chain(&species.hidden_ability));
                assert!(!pool.is_empty() && pool.iter().all(|it| dex.moves.get(it).is_some()), "{}", species.name);
                assert!(abilities.all(|it| dex.abilities.get(it).is_some()), "{}", species.name);
            }
        }
    }

    #[test]
    fn a_movepool_grows_with_the_generations_and_inherits() {
        assert!(!knows(5, "Gengar", "Dazzling Gleam") && knows(6, "Gengar", "Dazzling Gleam"));
        assert!(knows(9, "Gengar", "Double-Edge"), "a tutor of generation 3 taught it");
        assert!(knows(5, "Breloom", "Spore"), "only Shroomish learns it");
        assert!(knows(6, "Rotom-Wash", "Hydro Pump") && knows(6, "Rotom-Wash", "Thunderbolt"));
        assert!(!knows(6, "Rotom", "Hydro Pump") && !knows(6, "Gengar", "Surf"));
        assert!(knows(5, "Greninja", "Water Shuriken") && !knows(5, "Greninja", "Chilling Water"));
    }

    #[test]
    fn generation_6_has_721_species() {
        let dex = Dex::of_generation(6);
        assert_eq!(dex.species.iter().filter(|species| !species.is_extra).count(), 721);
        assert_eq!(dex.species.get("Gengar").unwrap().abilities, ["Levitate"]);
        assert_eq!(Dex::of_generation(7).species.get("Gengar").unwrap().abilities, ["Cursed Body"]);
    }
}
