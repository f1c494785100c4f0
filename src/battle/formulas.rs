//! A battle asks the formulas in the moments that a matchup's tables do not cover.

use super::*;
use crate::dex::{Aim, Category, Condition, Conditions, Cover, Entry, FixedDamage, Room, Stat, Type, Types, Weather};
use crate::expression::Term;
use crate::matchup::formula::{DamageRolls, Grade, Presence, Record, Snapshot, Surroundings, Use, gives};
use crate::matchup::{AbilitySet, DamageTable, Mark, Seat};
use crate::ratio::Ratio;
use crate::scenario::MAX_SLOTS;

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    #[inline(always)]
    pub(super) fn is_tabled(&self, attempt: Attempt<'_>) -> bool {
        self.is_tabled_but_for_the_field(attempt) && (self.state.field.running == 0 || self.field_spares(attempt))
    }

    #[inline(always)]
    fn is_tabled_but_for_the_field(&self, attempt: Attempt<'_>) -> bool {
        attempt.compiled.is_steady && self.is_unaltered(attempt, attempt.compiled.unsettled_by)
    }

    /// Says whether the user and the target are as they were brought, and under none of these conditions.
    #[inline(always)]
    fn is_unaltered(&self, attempt: Attempt<'_>, [on_user, on_target]: [Conditions; 2]) -> bool {
        let (user, _, target) = attempt.names();
        debug_assert!(self.matchup.reach.can_alter || !self.has_alteration(user, target));
        !(attempt.is_spread()
            || self.fighter(user).has_any(on_user)
            || self.fighter(target).has_any(on_target)
            || (self.matchup.reach.can_alter && self.has_alteration(user, target)))
    }

    #[inline(always)]
    fn has_alteration(&self, user: Id, target: Id) -> bool {
        !self.state.field.marks.is_empty()
            || self.is_altered(user)
            || self.is_altered(target)
            || (!L::DUEL && !self.has_no_altered_bystander())
    }

    #[inline(always)]
    fn is_altered(&self, who: Id) -> bool {
        let (fighter, volatiles) = (self.fighter(who), self.volatiles(who));
        volatiles.new_types.is_some()
            || volatiles.shape.is_changed
            || fighter.item != self.combatant(who).profile.item.as_ref().map(|_| who)
            || fighter.has_any(Condition::Roost | Condition::MagnetRise)
    }

    /// Says whether the tabled odds or cost hold. `is_steady` is the move's own mark for that part.
    #[inline(always)]
    pub(super) fn is_part_tabled(&self, attempt: Attempt<'_>, is_steady: bool) -> bool {
        if !is_steady {
            return self.is_tabled(attempt);
        }
        self.is_unaltered(attempt, [Conditions::empty(); 2])
            && (self.state.field.running == 0
                || !(self.has_cover(attempt.target(), Cover::LuckyChant) || self.has_room(Room::Magic)))
    }

    /// Returns the table that holds in this weather and behind these screens, if one does.
    #[inline(never)]
    pub(super) fn table_on_field<'a>(&self, attempt: Attempt<'a>) -> Option<&'a DamageTable> {
        let (user, target, compiled) = (attempt.user(), attempt.target(), attempt.compiled);
        let screen = if compiled.data.category == Category::Special { Cover::LightScreen } else { Cover::Reflect };
        let (weather, is_screened) = (self.state.field.weather, self.has_cover(target, screen));
        (self.is_tabled_but_for_the_field(attempt) && !self.has_room(Room::Wonder) && !self.has_room(Room::Magic))
            .then(|| self.matchup.table_on_field([user, target], compiled, weather, is_screened))
    }

    /// An ability that has changed hands may be one that reaches across the field.
    fn has_no_altered_bystander(&self) -> bool {
        !self.matchup.reach.perks_can_change || self.slots().iter().all(|slot| !slot.volatiles.shape.is_changed)
    }

    /// Returns whether nothing on the field bears on this move.
    fn field_spares(&self, attempt: Attempt<'_>) -> bool {
        let is_covered = [Cover::Reflect, Cover::LightScreen, Cover::LuckyChant]
            .into_iter()
            .any(|cover| self.has_cover(attempt.target(), cover));
        let is_felt = |weather| attempt.compiled.feels_weather || matches!(weather, Weather::Sandstorm | Weather::Snow);
        let is_weathered = self.state.field.weather.is_some_and(is_felt);
        !is_covered && !is_weathered && !self.has_room(Room::Wonder) && !self.has_room(Room::Magic)
    }

    #[inline(always)]
    pub(super) fn has_tabled_odds(&self, attempt: Attempt<'_>) -> bool {
        let stages = &self.fighter(attempt.user()).stages;
        let is_level = stages[Stat::Accuracy] == self.fighter(attempt.target()).stages[Stat::Evasion];
        // A d20 roll takes the modifier of the attacking stat.
        is_level
            && (!RARE
                || (self.is_part_tabled(attempt, attempt.compiled.has_steady_odds)
                    && (stages[attempt.compiled.stats.0] == 0
                        || !self.matchup.reach.has(crate::rules::Mechanism::D20))))
    }

    #[inline(always)]
    pub(super) fn is_possible(&self, attempt: Attempt<'_>) -> bool {
        !attempt.compiled.has_predicate || self.is_so(attempt, Query::IsPossible)
    }

    #[inline(never)]
    pub(super) fn computed_immunity(&self, attempt: Attempt<'_>) -> bool {
        !matches!(attempt.compiled.data.aim, Aim::User | Aim::FoeSide) && self.is_so(attempt, Query::IsImmune)
    }

    #[inline(never)]
    pub(super) fn computed_damage(&self, attempt: Attempt<'_>, rolls: DamageRolls) -> i32 {
        self.ask(attempt, Query::Damage(rolls)).floor() as i32
    }

    #[inline(never)]
    pub(super) fn computed_cost(&self, attempt: Attempt<'_>) -> i32 {
        self.ask(attempt, Query::Cost).floor() as i32
    }

    #[inline(never)]
    pub(super) fn computed_priority(&self, attempt: Attempt<'_>) -> i8 {
        self.ask(attempt, Query::Priority).floor() as i8
    }

    /// Returns the factor that a Pokémon has on a hook that needs no move.
    pub(super) fn factor(&self, who: Id, hook: Hook) -> Ratio {
        self.ask(self.idle_attempt(who, who), Query::Factor(hook))
    }

    pub(super) fn moment<'a>(&self, attempt: Attempt<'a>) -> Use<'a>
    where
        'm: 'a,
    {
        let reads_speeds =
            attempt.compiled.data.has_varying_power() || attempt.compiled.reads.contains(Term::SpeedRatio);
        self.moment_at(
            attempt,
            if reads_speeds { [attempt.user(), attempt.target()].map(|it| self.speed(it)) } else { [0; 2] },
        )
    }

    /// Speed has hooks of its own, so they are asked in a moment that does not need it.
    pub(super) fn moment_without_speeds<'a>(&self, attempt: Attempt<'a>) -> Use<'a>
    where
        'm: 'a,
    {
        self.moment_at(attempt, [0; 2])
    }

    /// The moment is written where it will stay, since a copy of so many fresh fields stalls the processor.
    #[inline(never)]
    fn moment_at<'a>(&self, attempt: Attempt<'a>, speeds: [u64; 2]) -> Use<'a>
    where
        'm: 'a,
    {
        Use {
            league: &self.matchup.league,
            data: &attempt.compiled.data,
            terms: attempt.compiled.terms,
            user: self.snapshot(attempt, Side::User, speeds[0]),
            target: self.snapshot(attempt, Side::Target, speeds[1]),
            around: self.surroundings(attempt),
        }
    }

    /// Returns the moment of a Pokémon that faces another, or itself, while no move is in the air.
    pub(super) fn idle(&self, who: Id, foe: Id) -> Use<'m> {
        self.moment_without_speeds(self.idle_attempt(who, foe))
    }

    pub(super) fn idle_attempt(&self, who: Id, foe: Id) -> Attempt<'m> {
        self.attempt(who, self.combatant(who).chill, foe).by(Route::Idle)
    }

    /// Says whether a trait that needs no move holds for a Pokémon.
    #[inline(always)]
    pub(super) fn has_trait(&self, who: Id, hook: Hook) -> bool {
        self.may_bear(hook, who, who) && self.is_so(self.idle_attempt(who, who), Query::Has(Side::User, hook))
    }

    /// Says whether a trait holds for the user or the target of a move.
    #[inline(always)]
    pub(super) fn meets_trait(&self, attempt: Attempt<'_>, side: Side, hook: Hook) -> bool {
        self.may_answer(hook, attempt, side) && self.is_so(attempt, Query::Has(side, hook))
    }

    /// Says whether a moment could have a clause on a hook for one side. This costs far less than the moment does.
    #[inline(always)]
    pub(super) fn may_answer(&self, hook: Hook, attempt: Attempt<'_>, side: Side) -> bool {
        match side {
            _ if !self.hears(hook) => false,
            Side::User => {
                attempt.compiled.data.entry.hooks.contains(hook)
                    || self.may_bear(hook, attempt.user(), attempt.target())
            }
            Side::Target => self.may_bear(hook, attempt.target(), attempt.user()),
        }
    }

    /// Says the same of the perks and marks alone, for a Pokémon that faces another. Either may be off the field.
    #[inline(always)]
    pub(super) fn may_bear(&self, hook: Hook, subject: Id, other: Id) -> bool {
        self.hears(hook) && self.is_within_scope_of(hook, subject, other)
    }

    #[inline(never)]
    fn is_within_scope_of(&self, hook: Hook, subject: Id, other: Id) -> bool {
        let mut holders = self.on_field();
        [subject, other].into_iter().for_each(|who| holders.insert(who));
        let holds_one = |holder: Id| {
            let combatant = self.combatant(holder);
            if !self.volatiles(holder).shape.is_changed && self.fighter(holder).item.is_none_or(|it| it == holder) {
                return combatant.reaches[subject.index()].contains(hook);
            }
            let gives =
                |entry: &Entry| entry.hooks.contains(hook) && gives(entry, hook, self.seat(holder), self.seat(subject));
            let (abilities, profile) = (self.matchup.abilities(self.ability_set(holder)), &combatant.profile);
            abilities.iter().any(|it| gives(it))
                || profile.type_perks.iter().any(|it| gives(it))
                || self.item(holder).is_some_and(gives)
        };
        let is_marked = |mark: Mark| self.matchup.league.dex.mark(mark.id).entry.hooks.contains(hook);
        holders.iter().any(holds_one) || self.state.field.marks.iter().any(is_marked)
    }

    #[inline(always)]
    fn surroundings(&self, attempt: Attempt<'_>) -> Surroundings<'m> {
        let field = &self.state.field;
        let mut bystanders = self.on_field().iter().filter(|&who| who != attempt.user() && who != attempt.target());
        let landed = field.history.last_move.filter(|_| field.history.has_just_landed);
        Surroundings {
            weather: field.weather,
            trick_room: self.has_room(Room::Trick),
            wonder_room: self.has_room(Room::Wonder),
            magic_room: self.has_room(Room::Magic),
            spread: attempt.is_spread(),
            is_crowded: self.slots().len() > 2,
            marks: field.marks,
            bystanders: match L::DUEL && attempt.user() != attempt.target() {
                true => [None; MAX_SLOTS],
                false => std::array::from_fn(|_| {
                    bystanders.find(|&it| !self.fighter(it).is_out()).map(|it| self.presence(it))
                }),
            },
            hooks: self.matchup.reach.hooks,
            breaker: field.breaker,
            absent: [attempt.user(), attempt.target()].into_iter().collect::<Ids>().without(self.on_field()),
            ally: if L::DUEL || attempt.compiled.is_attack { None } else { self.ally_and_health(attempt.user()) },
            log: None,
            previous_move: landed.map(|(who, index)| &*self.move_of(who, index).data.name),
            occasion: Occasion {
                is_idle: attempt.route() == Route::Idle,
                power_roll: attempt.power_roll(),
                ..Occasion::default()
            },
        }
    }

    fn ally_and_health(&self, who: Id) -> Option<(&'m crate::matchup::Profile, i32)> {
        let ally = self.on_field().and(self.combatant(who).allies).without(Ids::only(who)).iter().next()?;
        Some((&self.combatant(ally).profile, self.fighter(ally).health))
    }

    pub fn seat(&self, who: Id) -> Seat {
        Seat { id: who, slot: self.slot_of(who) as u8, team: self.combatant(who).team }
    }

    pub fn ability_set(&self, who: Id) -> AbilitySet {
        self.volatiles(who).shape.abilities.unwrap_or(AbilitySet::of(who))
    }

    #[inline]
    fn presence(&self, who: Id) -> Presence<'m> {
        let (ability_set, item) = (self.ability_set(who), self.fighter(who).item.zip(self.item(who)));
        let (abilities, type_perks) = (self.matchup.abilities(ability_set), &self.combatant(who).profile.type_perks);
        Presence { seat: self.seat(who), ability_set, abilities, type_perks, item }
    }

    #[inline(always)]
    fn snapshot(&self, attempt: Attempt<'_>, side: Side, speed: u64) -> Snapshot<'m> {
        let who = if side == Side::User { attempt.user() } else { attempt.target() };
        let (fighter, combatant, volatiles) = (self.fighter(who), self.combatant(who), self.volatiles(who));
        let answered = |of| volatiles.hits.answered(of).map(|(health, category, _)| (health, category));
        let is_gone = side == Side::User && attempt.route() == Route::Delayed && !self.on_field().contains(who);
        let presence = self.presence(who);
        Snapshot {
            profile: &combatant.profile,
            presence: if is_gone { Presence { abilities: &[], item: None, ..presence } } else { presence },
            species: volatiles.shape.form.map_or(&combatant.profile.species, |form| self.matchup.species(form)),
            stats: volatiles.shape.stats,
            types: self.types(who),
            health: fighter.health,
            stages: fighter.stages,
            conditions: fighter.conditions,
            burn: Grade::of_level(fighter.level(Condition::Burn)),
            speed,
            last_hit: match attempt.compiled.data.fixed_damage() {
                Some(FixedDamage::Retaliation(_, of)) if side == Side::User => answered(of),
                // A hit from an ally counts as one, though there is nothing to answer.
                _ => answered(None).or((volatiles.hits.slots != 0).then_some((0, Category::Physical))),
            },
            unhit_by: !volatiles.hits.slots,
            has_moved: !self.state.pending.contains(who),
            about_to_attack: self.is_about_to_attack(who),
            first_turn: self.is_in_first_turn(who, attempt),
            screens: [Cover::Reflect, Cover::LightScreen].map(|cover| self.has_cover(who, cover)),
            lucky_chant: self.has_cover(who, Cover::LuckyChant),
            hideout: volatiles.hideout,
            record: if self.matchup.reach.needs_records { self.record(who, attempt) } else { Record::default() },
        }
    }

    #[inline(always)]
    pub(super) fn is_about_to_attack(&self, who: Id) -> bool {
        let order = self.coming_order(who);
        match order.kind {
            OrderKind::Move => self.move_of(who, order.index).data.is_offensive(),
            // An order that is not known yet may be an attack.
            OrderKind::Idle => self.state.pending.contains(who),
            OrderKind::Switch => false,
        }
    }

    /// A move that is snatched belongs to the action in which its taker has already moved.
    #[inline(always)]
    pub(super) fn is_in_first_turn(&self, who: Id, attempt: Attempt<'_>) -> bool {
        self.volatiles(who).turns <= u16::from(attempt.route() == Route::Taken && !self.state.pending.contains(who))
    }

    #[inline]
    pub fn types(&self, who: Id) -> Types {
        let types = self.volatiles(who).new_types.unwrap_or(self.combatant(who).profile.types);
        if self.fighter(who).has(Condition::Roost) { types - Type::Flying } else { types }
    }
}
