//! The narrator tells what abilities, items and marks do.

use super::Narrator;
use super::events::words;
use crate::battle::Event;
use crate::dex::Site;
use crate::matchup::formula::Origin;
use crate::matchup::{Id, Mark};

impl Narrator<'_> {
    pub(super) fn entry_event(&self, event: Event) -> Option<String> {
        let matchup = self.matchup;
        Some(match event {
            Event::Triggered(who, origin) => format!("{}: {} takes effect.", self.name(who), self.origin(origin)),
            Event::ItemGained(who, owner) => {
                format!("  {} now holds {}.", self.name(who), self.origin(Origin::Item(owner)))
            }
            Event::AbilitiesChanged(who, set) => {
                let names: Vec<&str> = matchup.abilities(set).iter().map(|entry| &*entry.name).collect();
                let names = if names.is_empty() { "no ability".to_owned() } else { names.join(" and ") };
                format!("  {} now has {names}.", self.name(who))
            }
            Event::FormChanged(who, form) => format!("  {} becomes {}.", self.name(who), matchup.species(form).name),
            Event::StatsChanged(who) => format!("  {}'s stats have changed.", self.name(who)),
            Event::Learned(who, index) => {
                format!("  {} learns {}.", self.name(who), matchup.fighter(who).moves[usize::from(index)].label)
            }
            Event::PpLost(who, points) => format!("  {}'s last move loses {points} PP.", self.name(who)),
            Event::Requeued { who, is_next } => {
                format!("  {} will move {}.", self.name(who), if is_next { "next" } else { "last" })
            }
            Event::SidesSwapped => "  What lay on each side now lies on the other.".to_owned(),
            Event::MarkBegins(mark) => format!("  Now in effect: {}.", self.mark(mark)),
            // What lasts one action is over too soon to need telling.
            Event::MarkEnds(mark) if matchup.league.dex.mark(mark.id).lasts != Some(1) => {
                format!("No longer in effect: {}.", self.mark(mark))
            }
            _ => return None,
        })
    }

    pub(super) fn origin(&self, origin: Origin) -> String {
        match origin {
            Origin::Move => "the move".to_owned(),
            Origin::Ability(set, place) => self.matchup.abilities(set)[usize::from(place)].name.to_string(),
            Origin::Item(owner) => self.matchup.fighter(owner).profile.item.iter().map(|item| &*item.name).collect(),
            Origin::Type(who, place) => {
                format!(
                    "the perk of the {} type",
                    self.matchup.fighter(who).profile.type_perks[usize::from(place)].name
                )
            }
            Origin::Mark(mark) => words(mark.id.name()),
        }
    }

    fn mark(&self, mark: Mark) -> String {
        let is_stacked = self.matchup.league.dex.mark(mark.id).stacks > 1;
        let name = words(mark.id.name()) + &if is_stacked { format!(" {}", mark.level) } else { String::new() };
        match mark.site {
            Site::Pokemon => format!("{name}, on {}", self.name(Id(mark.holder))),
            Site::Slot => format!("{name}, from {}", self.name(mark.source)),
            Site::Side => format!("{name}, on the side of {}", self.matchup.team_labels[usize::from(mark.holder)]),
            Site::Field | Site::Terrain => name,
        }
    }
}
