//! These tests change and ban single entries.

use super::*;

fn dex(rules: &str) -> Arc<Dex> {
    let (league, warnings) = league(rules, &[]).unwrap();
    assert_eq!(messages(&warnings), "");
    league.dex
}

#[test]
fn one_line_changes_one_cell_of_any_kind_of_entry() {
    let dex = dex(r#"
        move."Giga Drain".energy = 12
        move.surf.bap = 9.5
        species.Raichu.health = 90
        species."Mr. Mime".atk_rank = 5
        ability.Blaze.effects = "bap +3 if stab"
        item.Leftovers.effects = "none"
        type.Fire.effects = "bap +1"
    "#);
    assert_eq!((dex.moves.get("Giga Drain").unwrap().energy, dex.moves.get("Surf").unwrap().power), (Some(12), 95));
    assert_eq!(dex.species.get("Raichu").unwrap().max_health, Some(90));
    assert_eq!(dex.species.get("Mr. Mime").unwrap().base.get(Stat::Atk), 121);
    assert_eq!(dex.abilities.get("Blaze").unwrap().notation, ["bap +3 if stab"]);
    assert!(dex.items.get("Leftovers").unwrap().clauses.is_empty());
    assert_eq!(dex.perks_of(Type::Fire | Type::Flying).len(), 1);
}

#[test]
fn a_power_that_is_given_takes_the_place_of_any_other_measure() {
    for name in ["Sheer Cold", "Seismic Toss", "Low Kick", "Magnitude", "Counter"] {
        let data = dex(&format!("move.'{name}'.power = 250")).moves.get(name).unwrap().clone();
        assert!(data.power == 250 && data.fixed_damage().is_none() && !data.has_varying_power(), "{name}");
    }
}

#[test]
fn a_value_that_would_not_be_played_is_refused() {
    for (line, cause) in [
        ("move.Toxic.power = 50", "is a status move"),
        ("move.Toxic.hits = 2", "is a status move"),
        ("move.Surf.chance = 30", "has no secondary effect"),
        ("move.Surf.power = 'none'", "cannot be `none`"),
        ("move.Surff.power = 80", "did you mean `Surf`"),
        ("move.Surf.pwer = 80", "did you mean `power`"),
        ("move.Surf.power = 'weigt_class * 10'", "did you mean `weight_class`"),
        ("move.Surf.power = '100 / attack_stage'", "zero"),
        ("moves.Surf.power = 80", "did you mean `move.\"Surf\".power`"),
        ("species.Raichu.atk_rank = 12", "ranks.cutoffs"),
        ("type.Sound.effects = 'bap +1'", "unknown type"),
        ("abilities.guts = '+3'", "factor"),
        ("ban.moves = ['Shear Cold']", "did you mean `Sheer Cold`"),
        ("ban.moves = ['Chill']", "chill.limit"),
    ] {
        let error = league(line, &[]).map(drop).unwrap_err();
        assert!(error.starts_with("rules.toml:2: ") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_number_that_is_implausible_in_its_unit_is_warned_of() {
    for (line, cause) in [
        ("move.Surf.power = 9", "looks like BAP"),
        ("species.Machamp.atk = 5", "looks like ranks"),
        ("health.basis = 'fixed'\nspecies.Raichu.hp = 90", "has no effect while `health.basis` is fixed"),
    ] {
        let warnings = messages(&league(line, &[]).unwrap().1);
        assert!(warnings.contains(cause), "{line}: {warnings}");
    }
}

#[test]
fn bans_add_up_and_a_minus_lifts_one() {
    let parent = b"extends = 'cap'\nban.moves = ['Fissure', 'Guillotine']";
    let mut files = MemoryFiles::default();
    files.insert("parent.toml".as_ref(), parent);
    let text = b"extends = 'parent.toml'\nban.moves = ['Sheer Cold', '-Fissure']";
    let source = Source::decode(Files::new(files).location("rules.toml"), text).unwrap();
    let (league, _) = Findings::gather(|it| RuleSet::of_file(&source, it)?.finish(it)).unwrap();
    let banned: Vec<_> = league.dex.moves.iter().filter(|it| it.entry.standing.is_banned).collect();
    assert_eq!(banned.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["Guillotine", "Sheer Cold"]);
    assert!(banned.iter().all(|it| !it.is_in_metronome()));
}
