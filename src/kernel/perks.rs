//! The kernel plays the clauses that fold into the tables, and these few more. It declines any other.

use crate::dex::*;
use crate::matchup::Live;

#[derive(Clone, Copy, Default)]
pub struct Perks {
    /// Sleep wears down this many extra times.
    pub extra_waking: i16,
    pub entry_stages: Stages,
    /// The Pokémon's item ends one of these at once, and is used up.
    pub cures_once: Conditions,
    pub survives_at_full_health: bool,
}

fn is_just(when: &Predicate, circumstance: Circumstance, holds: bool) -> bool {
    when.tests().eq([Test { circumstance, holds }])
}

impl Perks {
    pub fn of(live: &[Live]) -> Option<Self> {
        let perks = live.iter().try_fold(Self::default(), Self::with)?;
        // A berry is the one item that can go, so it must do nothing else.
        (perks.cures_once.is_empty() || live.iter().filter(|it| it.is_of_item).count() == 1).then_some(perks)
    }

    fn with(mut self, live: &Live) -> Option<Self> {
        let Clause { hook, scope, when, chance, effects, .. } = &live.clause;
        let is_unhurt = Circumstance::Of(Party::Own, Fact::Status(Status::Unhurt));
        let has_substitute = Circumstance::Of(Party::Each, Fact::Under(Condition::Substitute.into()));
        match (hook, &effects[..]) {
            _ if live.is_folded() => {}
            _ if *scope != Recipient::User || chance.is_some() => return None,
            // A move keeps its backlash, and a combatant its regeneration, where those are fixed.
            (Hook::Backlash | Hook::Regenerates, []) => {}
            (Hook::WakesEarly, []) if when.is_always() && self.extra_waking == 0 => {
                self.extra_waking = live.clause.number().floor() as i16 - 1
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
