//! A league seldom says how large the games' own effects are. These words say which of them a result rests on.

use std::collections::BTreeMap;

use super::percent;
use crate::dex::{SizeKey, Table as DataTable};
use crate::rank::RankResults;
use crate::report::document::Table;
use crate::rules::{KeyId, Origin, RuleSet};
use crate::run::{MoveUses, RunResults};
use crate::scenario::split_option;
use crate::sorting::SortOnce;
use crate::vote::VoteResults;

/// A summary names a move from this share of its user's moves on, and so many at most.
const MUCH_USED: f64 = 0.2;
const NAMED: usize = 3;

/// This holds each Pokémon's uses of each move, in any unit that is the same for all its moves.
#[derive(Default)]
pub struct Uses<'r>(BTreeMap<&'r str, BTreeMap<&'r str, f64>>);

impl<'r> Uses<'r> {
    fn add(&mut self, pokemon: &'r str, label: &'r str, uses: f64) {
        *self.0.entry(pokemon).or_default().entry(split_option(label).0).or_default() += uses;
    }

    pub fn with_run(mut self, results: &'r RunResults) -> Self {
        for ((pokemon, _), tally) in results.pokemon.iter() {
            tally.moves.iter().for_each(|(label, counts)| self.add(pokemon, label, counts.uses() as f64));
        }
        self
    }

    pub fn with_pooled(mut self, uses: &'r MoveUses) -> Self {
        for (pokemon, moves) in uses {
            moves.iter().for_each(|(label, &count)| self.add(pokemon, label, count as f64));
        }
        self
    }

    pub fn with_vote(mut self, results: &'r VoteResults) -> Self {
        for used in results.items.iter().flat_map(|item| &item.measurement.moves) {
            self.add(&used.pokemon, &used.label, used.means[0] + used.means[1]);
        }
        self
    }

    pub fn with_rank(mut self, results: &'r RankResults) -> Self {
        for standing in &results.standings {
            standing.moves.iter().for_each(|(label, share)| self.add(standing.label(), label, *share));
        }
        self
    }

    /// Finds who leans most on a move, and the share of its moves that this one makes up.
    fn keenest(&self, name: &str) -> Option<(&'r str, f64)> {
        let share = |(&pokemon, moves): (&&'r str, &BTreeMap<&str, f64>)| {
            Some((pokemon, moves.get(name).filter(|&&uses| uses > 0.0)? / moves.values().sum::<f64>()))
        };
        self.0.iter().filter_map(share).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

struct AssumedEffect {
    size: &'static SizeKey,
    clause: String,
    /// A move has its keenest user. An ability, an item or a mark is at work whenever it can be.
    user: Option<(String, f64)>,
    /// Each use of the move goes by this size, and by no rule of the league's beside it.
    is_decisive: bool,
}

/// The effects stand in the order of how much someone leans on them. A move that nobody used is left out.
pub struct AssumedEffects(Vec<AssumedEffect>);

impl AssumedEffects {
    pub fn new(rules: &RuleSet, in_play: &[KeyId], uses: &Uses<'_>) -> Self {
        let effect = |&id: &KeyId| {
            let (size, setting) = (id.key().size()?, rules.setting(id));
            let value = setting.value.number().map_or("the games' value".to_owned(), |value| value.to_string());
            let user =
                size.entries.iter().filter(|_| size.table == DataTable::Moves).find_map(|name| uses.keenest(name));
            let matters = setting.origin == Origin::Assumed && (user.is_some() || size.table != DataTable::Moves);
            let user = user.map(|(pokemon, share)| (pokemon.to_owned(), share));
            let clause = size.size.clause.replace('N', &value);
            let is_scaled = clause.starts_with("heal") && rules.named("recovery.amount").value.number().is_some();
            let is_decisive = !is_scaled && !clause.split(' ').any(|word| ["if", "unless"].contains(&word));
            matters.then_some(AssumedEffect { size, clause, user, is_decisive })
        };
        let mut effects: Vec<AssumedEffect> = in_play.iter().filter_map(effect).collect();
        let share = |effect: &AssumedEffect| effect.user.as_ref().map_or(0.0, |user| user.1);
        effects.order_by(|a, b| share(b).total_cmp(&share(a)));
        Self(effects)
    }

    pub fn table(&self) -> Table {
        let row = |AssumedEffect { size, clause, user, .. }: &AssumedEffect| {
            let name = format!("{}{}", size.entries[0], if size.entries.len() > 1 { " and its kin" } else { "" });
            let leaning = user.as_ref().map(|(pokemon, share)| format!("{} of {pokemon}'s moves", percent(*share)));
            vec![name, clause.clone(), leaning.unwrap_or_default(), size.size.key.clone()]
        };
        Table::new(&["Effect of", "As played", "Most used in", "Rule"], self.0.iter().map(row)).wordy()
    }

    /// Names the moves that someone leans on heavily, if there are any.
    pub fn sentence(&self) -> Option<String> {
        let named = |AssumedEffect { size, clause, user, is_decisive }: &AssumedEffect| {
            let (pokemon, share) = user.as_ref().filter(|user| *is_decisive && user.1 >= MUCH_USED)?;
            Some(format!("{} ({clause}) is {} of {pokemon}'s moves", size.entries[0], percent(*share)))
        };
        let named: Vec<String> = self.0.iter().filter_map(named).take(NAMED).collect();
        let lead = "These moves have the games' sizes, which the league's rules do not confirm";
        (!named.is_empty()).then(|| format!("{lead}: {}.", named.join("; ")))
    }
}
