//! The kernel plays the clauses that fold into the tables, and these few more. It declines any other.

use enumset::EnumSet;

use super::reactions::Reaction;
use crate::dex::*;
use crate::matchup::formula::{Found, Origin};
use crate::matchup::{AbilitySet, Id, Live, Matchup, Profile};

#[derive(Clone, Default)]
pub struct Perks {
    /// Sleep wears down this many extra times.
    pub extra_waking: i16,
    pub entry_stages: Stages,
    /// The foe cannot lower the stats that are not 0 here.
    pub kept_stats: Stages,
    /// The Pokémon's item ends one of these at once, and is used up.
    pub cures_once: Conditions,
    /// These do the Pokémon no damage.
    pub harmless: EnumSet<Cause>,
    pub survives_at_full_health: bool,
    pub passes_safeguard: bool,
    pub reactions: Vec<Reaction>,
}

/// Lists a Pokémon's clauses in the order in which the formulas find them.
fn clauses_of(profile: &Profile) -> impl Iterator<Item = Found<'_>> {
    let who = profile.seat.id;
    let abilities =
        (0..).zip(&profile.abilities).map(move |(place, it)| (Origin::Ability(AbilitySet::of(who), place), it));
    let of_types = (0..).zip(&profile.type_perks).map(move |(place, it)| (Origin::Type(who, place), it));
    let entries = abilities.chain(of_types).chain(profile.item.iter().map(move |it| (Origin::Item(who), it)));
    entries.flat_map(|(origin, entry)| {
        (0..).zip(&entry.clauses).map(move |(place, clause)| Found { origin, clause, place })
    })
}

fn is_just(when: &Predicate, circumstance: Circumstance, holds: bool) -> bool {
    when.tests().eq([Test { circumstance, holds }])
}

impl Perks {
    pub fn of(matchup: &Matchup, who: Id) -> Option<Self> {
        let (reach, live) = (&matchup.ordered_reach, &matchup.ordered_reach.live[who.index()]);
        let mut perks = live.iter().try_fold(Self::default(), Self::with)?;
        let reacts = |it: &Found<'_>| Reaction::fits(it.clause) && live.iter().any(|live| live.clause == *it.clause);
        let reacting = clauses_of(&matchup.fighter(who).profile).filter(reacts);
        perks.reactions = reacting.map(|found| Reaction::new(found, &matchup.league.rules)).collect();
        // Only the tables know when a move passes an ability over.
        let may_be_ignored =
            reach.hooks.contains(Hook::IgnoresAbilities) && live.iter().any(|it| !it.is_folded() && !it.is_of_item);
        // A berry is the one item that can go, so it must do nothing else.
        let may_be_gone = !perks.cures_once.is_empty() && live.iter().filter(|it| it.is_of_item).count() > 1;
        (!may_be_ignored && !may_be_gone).then_some(perks)
    }

    fn with(mut self, live: &Live) -> Option<Self> {
        let Clause { hook, scope, when, chance, effects, .. } = &live.clause;
        let is_unhurt = Circumstance::Of(Party::Own, Fact::Status(Status::Unhurt));
        let has_substitute = Circumstance::Of(Party::Each, Fact::Under(Condition::Substitute.into()));
        match (hook, &effects[..]) {
            // The turn asks for this one too, and not the formulas alone.
            (Hook::Infiltrates, []) if *scope == Recipient::User && when.is_always() => self.passes_safeguard = true,
            (Hook::Infiltrates, _) => return None,
            _ if live.is_folded() || Reaction::fits(&live.clause) => {}
            _ if *scope != Recipient::User || chance.is_some() => return None,
            // A move keeps its backlash, and a combatant its regeneration, where those are fixed.
            (Hook::Backlash | Hook::Regenerates, []) => {}
            (Hook::WakesEarly, []) if when.is_always() && self.extra_waking == 0 => {
                self.extra_waking = live.clause.number().floor() as i16 - 1
            }
            (Hook::NoHarm, []) if when.is_always() => self.harmless |= live.clause.causes(),
            (Hook::KeepsStages, []) if when.is_always() => {
                live.clause.stats().changes().for_each(|(stat, _)| self.kept_stats[stat] = 1)
            }
            (Hook::Survives, []) if is_just(when, is_unhurt, true) => self.survives_at_full_health = true,
            (Hook::Entering, [Effect::Stages(Recipient::Foes, change)])
                if self.entry_stages.is_zero() && is_just(when, has_substitute, false) =>
            {
                self.entry_stages = *change
            }
            (Hook::Update, [Effect::Item(ItemEffect::Consume), Effect::Cure(Recipient::User, conditions)])
                if live.is_of_item && when.is_always() =>
            {
                self.cures_once = *conditions
            }
            _ => return None,
        }
        Some(self)
    }
}
