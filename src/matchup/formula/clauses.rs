//! These methods find the clauses that bear on a Pokémon in a moment: the move's, its own, its neighbours' and the
//! marks'. Every hook is answered through them, so every clause has its predicate and its scope honoured alike.

use smallvec::SmallVec;

use super::{Presence, Snapshot, Use};
use crate::dex::{Clause, Entry, EntryFlag, Hook, Recipient, Site, Tier, Weather};
use crate::matchup::{AbilitySet, Id, Mark, Seat};
use crate::ratio::Ratio;

/// However many factors meet, their product stays below this, which keeps the formulas' arithmetic in range.
const MAX_FACTOR: i64 = 1000;

/// A side is one of the two Pokémon of a `Use`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    User,
    Target,
}

/// An origin is the entry that a clause comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Move,
    /// The ability has this place in its set.
    Ability(AbilitySet, u8),
    /// The item was brought by this Pokémon.
    Item(Id),
    Mark(Mark),
    /// The perk has this place among those of this Pokémon's types.
    Type(Id, u8),
}

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub origin: Origin,
    pub clause: &'a Clause,
    /// The clause has this place in its entry.
    pub place: u8,
}

pub type Finds<'a> = SmallVec<[Found<'a>; 4]>;

/// Says whether a clause with this scope, held in one seat, bears on the Pokémon in another.
fn is_in_scope(scope: Recipient, holder: Seat, subject: Seat) -> bool {
    let (is_self, is_allied) = (holder.id == subject.id, holder.team == subject.team);
    match scope {
        Recipient::All => true,
        Recipient::Others => !is_self,
        Recipient::Side => is_allied,
        Recipient::Allies => is_allied && !is_self,
        Recipient::Foes => !is_allied,
        _ => is_self,
    }
}

/// Says whether an entry has a clause on a hook whose scope takes in the subject, whatever its predicate.
pub fn gives(entry: &Entry, hook: Hook, holder: Seat, subject: Seat) -> bool {
    entry.hooks.contains(hook)
        && entry.clauses.iter().any(|it| it.hook == hook && is_in_scope(it.scope, holder, subject))
}

impl<'a> Use<'a> {
    pub fn side(&self, side: Side) -> &Snapshot<'a> {
        if side == Side::User { &self.user } else { &self.target }
    }

    /// No entry touches a confused Pokémon's blow at itself.
    #[inline(always)]
    fn may_meet(&self, hook: Hook) -> bool {
        (self.user.profile.hooks | self.target.profile.hooks | self.data.entry.hooks | self.around.hooks).contains(hook)
            && !self.terms.self_hit
    }

    #[inline(always)]
    pub fn clauses(&self, side: Side, hook: Hook) -> Finds<'a> {
        if self.may_meet(hook) { self.find(side, hook) } else { Finds::new() }
    }

    #[inline(always)]
    pub fn has(&self, side: Side, hook: Hook) -> bool {
        self.may_meet(hook) && !self.find(side, hook).is_empty()
    }

    #[inline(always)]
    pub fn factor(&self, side: Side, hook: Hook) -> Ratio {
        let times = |product: Ratio, found: &Found<'_>| (product * found.clause.number()).min(MAX_FACTOR.into());
        if self.may_meet(hook) { self.find(side, hook).iter().fold(Ratio::ONE, times) } else { Ratio::ONE }
    }

    #[inline(always)]
    pub fn sum(&self, side: Side, hook: Hook) -> Ratio {
        let plus = |sum: Ratio, found: &Found<'_>| sum + found.clause.number();
        if self.may_meet(hook) { self.find(side, hook).iter().fold(Ratio::ZERO, plus) } else { Ratio::ZERO }
    }

    /// Returns the weather that has any effect.
    #[inline(always)]
    pub fn weather(&self) -> Option<Weather> {
        self.around.weather.filter(|_| !self.has(Side::User, Hook::NoWeather))
    }

    /// Lists the Pokémon whose entries can bear on one.
    fn presences(&self, subject: Seat) -> impl Iterator<Item = &Presence<'a>> {
        let target = Some(&self.target.presence).filter(|it| it.seat.id != self.user.seat().id);
        let parties = [&self.user.presence].into_iter().chain(target);
        let parties = parties.filter(move |it| it.seat.id == subject.id || !self.around.absent.contains(it.seat.id));
        parties.chain(self.around.bystanders.iter().flatten())
    }

    #[inline(never)]
    fn find(&self, side: Side, hook: Hook) -> Finds<'a> {
        let (subject, mut finds) = (self.side(side).seat(), Finds::new());
        let mut offer = |origin: Origin, entry: &'a Entry, holder: Seat| {
            for (place, clause) in (0..).zip(&entry.clauses).filter(|(_, clause)| clause.hook == hook) {
                // Two holders of an ability that fills the field do not make it stronger.
                let is_known = || finds.iter().any(|it: &Found<'_>| std::ptr::eq(it.clause, clause));
                if is_in_scope(clause.scope, holder, subject)
                    && !(matches!(clause.scope, Recipient::All | Recipient::Others) && is_known())
                    && self.meets_as(side, &clause.when)
                {
                    finds.push(Found { origin, clause, place });
                }
            }
        };
        if side == Side::User && !self.around.occasion.is_idle {
            offer(Origin::Move, &self.data.entry, subject);
        }
        for holder in self.presences(subject) {
            for (place, entry) in (0..).zip(holder.abilities).filter(|(_, entry)| entry.hooks.contains(hook)) {
                if self.ability_works(holder, entry) && !self.is_broken(holder, entry, hook) {
                    offer(Origin::Ability(holder.ability_set, place), entry, holder.seat);
                }
            }
            for (place, entry) in (0..).zip(holder.type_perks).filter(|(_, entry)| entry.hooks.contains(hook)) {
                offer(Origin::Type(holder.seat.id, place), entry, holder.seat);
            }
            if let Some((owner, item)) = holder.item.filter(|it| it.1.hooks.contains(hook) && self.item_works(holder)) {
                offer(Origin::Item(owner), item, holder.seat);
            }
        }
        for mark in self.around.marks.iter() {
            let entry = &self.league.dex.mark(mark.id).entry;
            if let Some(holder) = self.holder_of(mark, subject).filter(|_| entry.hooks.contains(hook)) {
                offer(Origin::Mark(mark), entry, holder);
            }
        }
        finds
    }

    /// Returns the seat from which a mark's clauses are scoped, if any can reach the subject.
    fn holder_of(&self, mark: Mark, subject: Seat) -> Option<Seat> {
        match mark.site {
            _ if mark.bears_on(subject) => Some(subject),
            Site::Pokemon => self.presences(subject).map(|it| it.seat).find(|&seat| mark.bears_on(seat)),
            _ => None,
        }
    }

    fn has_mark_with(&self, subject: Seat, hook: Hook) -> bool {
        let has_it = |mark: Mark| {
            let entry = &self.league.dex.mark(mark.id).entry;
            self.holder_of(mark, subject).is_some_and(|holder| gives(entry, hook, holder, subject))
        };
        self.around.marks.iter().any(has_it)
    }

    /// An ability that suppresses others is itself suppressed only by a mark.
    pub fn ability_works(&self, holder: &Presence<'_>, entry: &Entry) -> bool {
        if !self.may_meet(Hook::NoAbility) || entry.flags.contains(EntryFlag::Fixed) {
            return true;
        }
        let is_marked = |seat| self.has_mark_with(seat, Hook::NoAbility);
        let suppresses = |other: &Presence<'_>| {
            let abilities = other.abilities.iter().map(|it| &**it).filter(|_| !is_marked(other.seat));
            abilities.chain(other.item.map(|it| it.1)).any(|it| gives(it, Hook::NoAbility, other.seat, holder.seat))
        };
        !is_marked(holder.seat)
            && (entry.hooks.contains(Hook::NoAbility) || !self.presences(holder.seat).any(suppresses))
    }

    /// Says whether the holder could use its item, leaving aside that a berry may be forbidden.
    pub fn can_use_item(&self, holder: &Presence<'_>) -> bool {
        !self.around.magic_room && !self.forbids(holder, Hook::NoItem)
    }

    fn item_works(&self, holder: &Presence<'_>) -> bool {
        let is_berry = holder.item.is_some_and(|(_, item)| item.flags.contains(EntryFlag::Berry));
        self.can_use_item(holder) && !(is_berry && self.forbids(holder, Hook::NoBerries))
    }

    fn forbids(&self, holder: &Presence<'_>, hook: Hook) -> bool {
        let is_fixed = holder.item.is_some_and(|(_, item)| item.flags.contains(EntryFlag::Fixed));
        let does = |other: &Presence<'_>| {
            let abilities =
                other.abilities.iter().map(|it| &**it).filter(|it| !is_fixed && self.ability_works(other, it));
            abilities.chain(other.item.map(|it| it.1)).any(|it| gives(it, hook, other.seat, holder.seat))
        };
        self.may_meet(hook) && (self.presences(holder.seat).any(does) || self.has_mark_with(holder.seat, hook))
    }

    fn is_broken(&self, holder: &Presence<'_>, entry: &Entry, hook: Hook) -> bool {
        let breaker = || match self.around.breaker {
            None if !self.around.occasion.is_idle && self.has(Side::User, Hook::IgnoresAbilities) => {
                Some(self.user.seat().id)
            }
            known => known,
        };
        entry.flags.contains(EntryFlag::Breakable)
            && hook.tier() > Tier::Plain
            && breaker().is_some_and(|breaker| breaker != holder.seat.id)
    }
}
