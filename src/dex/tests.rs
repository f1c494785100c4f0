//! These tests cover the embedded data.

use super::*;
use crate::rules::Schema;

#[test]
fn every_generation_loads_with_all_species_moves_and_natures() {
    for dex in GENERATIONS.map(Dex::of_generation) {
        assert_eq!(dex.moves.iter().filter(|data| data.is_up_to_generation_6()).count(), 621);
        assert_eq!(dex.natures.names().count(), 25);
        assert!(
            ["Bulbasaur", "Pecharunt", "Syclant", "Mega Charizard X"]
                .iter()
                .all(|name| dex.species.get(name).is_some())
        );
    }
}

/// Rows are read on demand, so only this finds a bad one before a user does.
#[test]
fn every_row_of_every_generation_reads_under_its_own_name() {
    fn holds<T: Send + 'static>(catalog: &Catalog<T>, name_of: fn(&T) -> &str) {
        assert!(catalog.names().eq(catalog.iter().map(|entry| name_of(entry))), "{}", catalog.kind());
    }
    for dex in GENERATIONS.map(Dex::of_generation) {
        holds(&dex.species, |species| &species.name);
        holds(&dex.moves, |data| &data.name);
        holds(&dex.abilities, |data| &data.name);
        holds(&dex.items, |data| &data.name);
        assert_eq!(dex.natures.iter().filter(|nature| nature.plus.is_some()).count(), 20);
    }
}

#[test]
fn every_row_of_effects_is_for_an_entry_and_every_ability_has_one() {
    let dex = Dex::of_generation(9);
    for line in moves::EFFECTS.lines() {
        assert!(dex.moves.names().any(|name| name == line.name), "{}", line.name);
    }
    assert!(perks::ITEMS.lines().all(|line| dex.items.names().any(|name| name == line.name)));
    let with_rows: Vec<_> = perks::ABILITIES.lines_in_force(9).iter().map(|line| line.name).collect();
    assert!(
        dex.abilities.names().all(|name| with_rows.contains(&name)) && with_rows.len() == dex.abilities.names().count()
    );
}

#[test]
fn no_embedded_table_has_a_quoted_cell() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "csv")) {
        assert!(!std::fs::read_to_string(&path).unwrap().contains('"'), "{}", path.display());
    }
}

#[test]
fn nearly_the_whole_game_is_modelled_in_every_generation() {
    for dex in GENERATIONS.map(Dex::of_generation) {
        assert!(dex.moves.iter().filter(|data| !data.is_usable() || data.missing.is_some()).count() <= 25);
        assert!(dex.abilities.iter().filter(|entry| entry.missing.is_none()).count() >= 270);
        assert!(dex.items.iter().filter(|entry| !entry.clauses.is_empty()).count() >= 150);
    }
}

#[test]
fn a_generation_has_its_own_facts_and_borrows_what_is_newer() {
    let [five, six, nine] = [5, 6, 9].map(Dex::of_generation);
    assert_eq!([&five, &six].map(|dex| dex.moves.get("Thunderbolt").unwrap().power), [95, 90]);
    assert_eq!([&six, &nine].map(|dex| dex.moves.get("Thunder Wave").unwrap().accuracy), [Some(100), Some(90)]);
    assert_eq!(
        [&five, &six].map(|dex| dex.species.get("Clefable").unwrap().types),
        [Type::Normal, Type::Fairy].map(Types::from)
    );
    assert_eq!(
        [&five, &six].map(|dex| dex.chart.against(Type::Dark, Type::Steel.into())),
        [-1, 0].map(Effectiveness::Steps)
    );
    assert_eq!(five.moves.get("Moonblast").unwrap().power, 95);
    assert_eq!(five.chart.against(Type::Dragon, five.species.get("Sylveon").unwrap().types), Effectiveness::Immune);
}

#[test]
fn names_match_whatever_their_spelling() {
    let dex = Dex::of_generation(6);
    for (typed, name) in
        [("FLABEBE", "Flabébé"), ("mr mime", "Mr. Mime"), ("Nidoran♀", "Nidoran-F"), ("Alolan Raichu", "Raichu-Alola")]
    {
        assert!(crate::files::names::same(&dex.species.get(typed).unwrap().name, name));
    }
    for (typed, name) in [("willowisp", "Will-O-Wisp"), ("Hi Jump Kick", "High Jump Kick"), ("ViceGrip", "Vise Grip")] {
        assert_eq!(&*dex.moves.get(typed).unwrap().name, name);
    }
}

#[test]
fn every_size_is_a_rule_key_with_one_unit() {
    for dex in GENERATIONS.map(Dex::of_generation) {
        let marks = MarkId::names().filter_map(MarkId::find).map(|id| &dex.mark(id).entry);
        let entries = dex.abilities.iter().chain(dex.items.iter()).map(|entry| &**entry);
        for size in entries.chain(dex.moves.iter().map(|data| &data.entry)).chain(marks).flat_map(|it| &it.sizes) {
            let key = Schema::get().find(&size.key).and_then(|id| id.key().size()).expect(&size.key);
            assert!(key.size.unit == size.unit && (key.varies || key.size.default == size.default), "{}", size.key);
        }
    }
}

/// A key that two sizes of one entry share would set both to one value.
#[test]
fn no_entry_has_two_values_under_one_key() {
    let dex = Dex::of_generation(9);
    let marks = MarkId::names().filter_map(MarkId::find).map(|id| &dex.mark(id).entry);
    let entries = dex.abilities.iter().chain(dex.items.iter()).map(|entry| &**entry);
    for Entry { sizes, .. } in entries.chain(dex.moves.iter().map(|data| &data.entry)).chain(marks) {
        assert!(
            sizes.iter().all(|one| sizes.iter().all(|it| it.key != one.key || it.default == one.default)),
            "{sizes:?}"
        );
    }
}
