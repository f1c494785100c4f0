//! The kernel plays any value of the rule keys that it lists, and only the default of every other.
//!
//! A new key's default plays as battles did before it, so the kernel declines a new key until someone lists it here.

use std::sync::LazyLock;

use crate::rules::{KeyId, RuleSet, Schema};

/// The kernel honours each of these, or declines every move that it bears on. A word with a colon begins a section.
const LISTED: &str = "
    generation
    battle: actions_per_round max_rounds order priority
    accuracy: roll
    flinch: lasts twice_running
    energy: formula start minimum divisor offset heavy_power heavy_surcharge effect_cutoffs effect_costs
        charge_inherent_effects inherent_effect_cost table_cutoffs table_costs multi_hit_priced_at stab_discount
        stab_on_listed repeat_cost
    costs: stab_classes stat stat_per_stage stat_counts status_cutoffs status lingering short upkeep long room
        protect endure protect_share substitute substitute_share healing healing_share pain_split
        pain_split_share hazard focus fixed fixed_share
    chill: restores limit
    damage: formula divisor base_rounding base_floor stab_factor stab_bonus anti_stab anti_stab_penalty stage_step
        stages_apply exp_step exp_cap perks_apply type_factors rounding minimum minimum_applies spread_factor
        fixed_share fixed_level
    crit: domains high_crit_domains focus_domains always bonus bonus_share bonus_cap applies factor multi_hit
        per_hit_bonus_fixed per_hit_bonus_rolled sniper_bonus sniper_factor
    multi_hit: weights
    stages: limit decay hold small_change_hold
    status: one_major strong_chance
    relief: cutoffs amounts
    sleep: model wears start weak_start decay ends_on_pass relief again turns chance
    freeze: model wears start weak_start decay ends_on_pass relief again turns chance thawed_by_fire
    confusion: model wears start weak_start decay ends_on_pass relief again turns chance self_hit_power
        self_hit_die self_hit_cost self_hit_energy
    paralysis: model wears start weak_start recovery ends_on_pass relief again turns chance severity_cutoffs
        speed
    attraction: model wears start weak_start decay ends_on_pass relief again turns chance repeat_factor
    burn: timing damage again weakens factor degree
    poison: timing damage again
    toxic: timing start step cap
    residual: dice curse_timing curse leech_seed nightmare binding weather aqua_ring
    weather: rounds effect boost_factor weaken_factor bonus sandstorm_ranks
    screens: actions upkeep effect factor flat
    rooms: rounds upkeep
    binding: actions upkeep
    upkeep: reserve
    recovery: amount limit rest_turns
    substitute: sizes
    protect: repeat_factor spike_damage shield_stages
    two_actions: method surcharge
    hazards: spikes stealth_rock
    durations: taunt torment encore disable heal_block drowsiness perish_song magnet_rise mist lucky_chant
        tailwind rampage
    arena: damage bonus energy
    d20: modifier_step percentage power_per_percent floor_die die crit_faces to_hit accuracy_step
    pp: enabled spent_die
    orders: timing
    switching: method priority
    weights: cutoffs
    formulas: damage by_power by_stats past_defence modifier stab_bonus stage_bonus adjustment factor extra
        rounded_damage final_damage crit_bonus energy effect_cost fixed_energy stat_energy status_energy healing_energy
        substitute_energy pain_split_energy
";

fn listed_names() -> Vec<String> {
    let mut section = String::new();
    let name = |word: &str| match word.strip_suffix(':') {
        Some(heading) => {
            section = format!("{heading}.");
            None
        }
        None => Some(format!("{section}{word}")),
    };
    LISTED.split_whitespace().filter_map(name).collect()
}

/// A key that only shapes a matchup's tables needs no listing, since both engines read the same tables.
static UNLISTED: LazyLock<Vec<KeyId>> = LazyLock::new(|| {
    let listed = listed_names();
    Schema::get().keys().filter(|(_, key)| !key.compiled && !listed.contains(&key.name)).map(|(id, _)| id).collect()
});

pub fn are_played(rules: &RuleSet) -> bool {
    UNLISTED.iter().all(|&id| rules.setting(id).value == id.key().default)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::tests::record::compile;
    use crate::error::Place;
    use crate::kernel::Coverage;
    use crate::rules::tests::variations;
    use crate::scenario::tests::{text_of, try_changed};

    #[test]
    fn every_listed_name_is_a_key() {
        let strays: Vec<_> = listed_names().into_iter().filter(|name| Schema::get().find(name).is_none()).collect();
        assert!(strays.is_empty(), "{strays:?}");
    }

    #[test]
    fn any_other_value_of_an_unlisted_key_keeps_a_duel_from_the_kernel() {
        let (rules, text) =
            (RuleSet::built_in("tcod", &Place::named("test")).unwrap(), text_of("tcod", "singles", &["Mew: Surf"; 2]));
        let is_covered = |flags: &[String]| Coverage::of(&compile(&try_changed(&text, flags).unwrap().0)).is_some();
        assert!(is_covered(&[]));
        for &id in &*UNLISTED {
            assert!(!is_covered(&variations(rules, id)[..1]), "{}", id.key().name);
        }
    }
}
