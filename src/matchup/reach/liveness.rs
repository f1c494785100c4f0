//! A clause is live if it can matter in a matchup. Swift Swim without rain is not, and then costs nothing in battle.

use super::Reach;
use crate::dex::*;
use crate::matchup::Profile;
use crate::rules::{League, Mechanism, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Live {
    pub clause: Clause,
    pub is_of_item: bool,
}

impl Live {
    pub fn consumes(&self) -> bool {
        self.clause.effects.contains(&Effect::Item(ItemEffect::Consume))
    }

    /// Says whether the tables take care of the clause, and leave nothing for a turn to do.
    pub fn is_folded(&self) -> bool {
        let Clause { hook, scope, when, .. } = &self.clause;
        match hook {
            Hook::Immune => *scope == Recipient::User && when.is_always() && !self.is_of_item,
            _ => self.clause.is_of_formulas(),
        }
    }
}

/// Returns false only if the predicate fails for this move in every moment.
pub fn may_hold(when: &Predicate, data: &MoveData, reach: &Reach) -> bool {
    let keeps_type =
        !reach.hooks.contains(Hook::Retypes) && !data.flags.contains(MoveFlag::OwnType) && data.modifiers.is_empty();
    let answer = |circumstance| match circumstance {
        Circumstance::MoveIs(category) if !data.has(MoveModifier::HigherAttack) => Some(data.category == category),
        // A combination can give its halves another type.
        Circumstance::MoveOfType(types) if keeps_type && !reach.can_combine => Some(types.contains(data.kind)),
        Circumstance::MoveHas(MoveFlag::Contact) | Circumstance::Move(Quality::Touches) => {
            Some(false).filter(|_| !data.flags.contains(MoveFlag::Contact))
        }
        Circumstance::MoveHas(flag) => Some(data.flags.contains(flag)),
        Circumstance::MoveNamed(names) => Some(names.iter().any(|name| *data.name == *name.name())),
        Circumstance::Move(quality) => data.quality(quality),
        _ => None,
    };
    when.tests().all(|test| answer(test.circumstance).is_none_or(|is_so| is_so == test.holds))
}

impl Reach {
    pub(super) fn find_live(&mut self, profiles: &[&Profile], league: &League) {
        self.can_combine = league.rules.combinations.allowed;
        let of = |(holder, profile): (usize, &&Profile)| {
            let innate = profile.abilities.iter().chain(&profile.type_perks).map(|it| (it, false));
            let entries = innate.chain(profile.item.iter().map(|it| (it, true)));
            let clauses = entries.flat_map(|(entry, is_of_item)| entry.clauses.iter().map(move |it| (it, is_of_item)));
            let live = clauses.filter(|(clause, _)| self.is_live(clause, holder, profiles, &league.rules));
            live.map(|(clause, is_of_item)| Live { clause: clause.clone(), is_of_item }).collect()
        };
        self.live = profiles.iter().enumerate().map(of).collect();
        let dex = &league.dex;
        let of_moves = self.moves.iter().flatten().map(|data| data.entry.hooks);
        let of_marks = self.marks.iter().map(|&mark| dex.mark(mark).entry.hooks);
        let granted = self.granted.iter().filter_map(|name| dex.abilities.get(name.name())).map(|entry| entry.hooks);
        let of_perks = self.live.iter().flatten().map(|live| Hooks::only(live.clause.hook));
        self.hooks = of_moves.chain(of_marks).chain(granted).chain(of_perks).collect();
        let is_unusual = |it: &Live| it.clause.hook == Hook::Immune && !it.is_folded();
        let can_vary = self.perks_can_change || !self.marks.is_empty() || self.breaks_immunities();
        self.bends_immunities = self.hooks.contains(Hook::PoisonsAny)
            || (self.hooks.contains(Hook::Immune) && can_vary)
            || self.live.iter().flatten().any(is_unusual);
    }

    pub fn fixed_regeneration(&self, who: crate::matchup::Id) -> Option<u8> {
        let regenerates = |it: &&Live| it.clause.hook == Hook::Regenerates;
        let is_standing = |it: &Live| it.clause.scope == Recipient::User && it.clause.when.is_always();
        let own = &self.live[who.index()];
        let can_go = own.iter().filter(regenerates).any(|it| it.is_of_item) && own.iter().any(Live::consumes);
        let can_vary = self.perks_can_change || can_go || !self.marks.is_empty();
        let is_fixed = !can_vary && self.live.iter().flatten().filter(regenerates).all(is_standing);
        let sum: i64 = own.iter().filter(regenerates).map(|it| it.clause.number().floor()).sum();
        (is_fixed || !self.hooks.contains(Hook::Regenerates)).then_some(sum.min(100) as u8)
    }

    fn is_live(&self, clause: &Clause, holder: usize, profiles: &[&Profile], rules: &Rules) -> bool {
        self.has_occasion(clause, profiles, rules)
            && (clause.scope != Recipient::Allies || self.has(Mechanism::MultiBattle))
            && clause.when.tests().all(|test| !test.holds || self.can_come_about(test.circumstance))
            && self.has_move_for(clause, holder)
    }

    fn has_move_for(&self, clause: &Clause, holder: usize) -> bool {
        let is_anyones = clause.scope != Recipient::User || self.is_shuffled();
        let is_own = match clause.hook.scene() {
            Scene::Using => true,
            Scene::Receiving => false,
            Scene::Alone | Scene::Facing => return true,
        };
        let suits = |data: &MoveData| match clause.hook {
            Hook::Bounces => data.flags.contains(MoveFlag::Reflectable),
            Hook::Snatches => data.flags.contains(MoveFlag::Snatchable),
            Hook::MostHits | Hook::ManyHits => data.hits == Hits::TwoToFive || data.hits == Hits::Fixed(Hits::MAX),
            _ => true,
        };
        let lists = self.moves.iter().enumerate().filter(|(user, _)| is_anyones || (*user == holder) == is_own);
        // Everyone can Chill, whether it is listed or not.
        let chill = MoveData::chill();
        let mut moves = lists.flat_map(|(_, moves)| moves).map(|data| &**data).chain([&**chill]);
        moves.any(|data| suits(data) && may_hold(&clause.when, data, self))
    }

    fn can_come_about(&self, circumstance: Circumstance) -> bool {
        match circumstance {
            Circumstance::Of(_, Fact::Under(conditions)) | Circumstance::Gained(conditions) => {
                !self.all.conditions.is_disjoint(conditions)
            }
            Circumstance::Of(_, Fact::Marked(mark, _) | Fact::MarkedByFoe(mark)) | Circumstance::Field(mark) => {
                self.marks.contains(&mark)
            }
            Circumstance::Weather(_) | Circumstance::Setting(Setting::AnyWeather | Setting::FoulWeather) => {
                self.has(Mechanism::Weather)
            }
            Circumstance::Room(_) => self.has(Mechanism::Rooms),
            Circumstance::Setting(Setting::Terrain) => !self.marks.is_empty(),
            Circumstance::Setting(Setting::Daunted) => self.hooks.contains(Hook::Entering),
            _ => true,
        }
    }

    /// Says whether the engine can come to ask this hook, with anything to gain by it.
    fn has_occasion(&self, clause: &Clause, profiles: &[&Profile], rules: &Rules) -> bool {
        use Hook::*;
        let can_hold = |conditions: Conditions| !self.all.conditions.is_disjoint(conditions);
        let items = || profiles.iter().filter_map(|profile| profile.item.as_ref());
        let does = |is_meant: fn(Effect) -> bool| self.moves.iter().flatten().any(|data| data.does(is_meant));
        match clause.hook {
            Arriving | Leaving | Trapped | Escapes | Anchored | NoHazards | Fainting | PowerPerFallen => {
                profiles.len() > 2
            }
            Draws | KeepsTarget => self.has(Mechanism::MultiBattle),
            KeepsStages | Lowered => !self.falls.is_zero(),
            IgnoresFoeStages | IgnoresAttackStages => self.has(Mechanism::Stages),
            IgnoresEvasion => self.can_stage(Stat::Evasion),
            NoHarm | HalvesHarm => clause.causes().iter().any(|cause| match cause {
                Cause::Sandstorm | Cause::Hail => self.has(Mechanism::Weather),
                Cause::Burn => can_hold(Condition::Burn.into()),
                Cause::Poison | Cause::Toxic => can_hold(Condition::Poison | Condition::Toxic),
                Cause::Recoil => does(|effect| matches!(effect, Effect::Recoil(_))),
                _ => true,
            }),
            NoWeather | ExtendsWeather => self.has(Mechanism::Weather),
            ExtendsScreens => self.has(Mechanism::Screens),
            ExtendsTerrain => !self.marks.is_empty(),
            ExtendsBinding => can_hold(Condition::Binding.into()),
            Pressures => rules.pp.enabled,
            Immune => can_hold(clause.conditions()),
            WakesEarly => can_hold(Condition::Sleep.into()),
            IgnoresParalysis => can_hold(Condition::Paralysis.into()),
            PoisonsAny => can_hold(Condition::Poison | Condition::Toxic),
            Flinching => can_hold(Condition::Flinch.into()),
            PassesSubstitute | SubstituteHit => can_hold(Condition::Substitute.into()),
            PassesGuards => self.has(Mechanism::Guards),
            FindsHidden | Found | SkipsCharge => self.has(Mechanism::TwoActions),
            DrainFactor | SoursDrain => {
                does(|it| matches!(it, Effect::Drain(_))) || can_hold(Condition::LeechSeed.into())
            }
            KeepsItem | Flung => self.perks_can_change,
            NoItem | ItemLost => items().next().is_some(),
            NoBerries | EatsEarly | Eating => items().any(|item| item.flags.contains(EntryFlag::Berry)),
            _ => true,
        }
    }
}
