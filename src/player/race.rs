//! A race sees a duel as each side's expected damage and energy a turn, and the turns that it needs to win.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::dex::{Aim, Condition, Hits, MoveModifier, Stat, Weather};
use crate::matchup::formula::{Crits, DamageRolls, Grade, Snapshot, Surroundings, Use};
use crate::matchup::{Combatant, Matchup, Move};

/// Moves that depend on health are judged at this share of it.
const MID_BATTLE_HEALTH: f64 = 0.6;
/// This pace stands in for no damage at all, which would make every ratio infinite.
const LEAST_PACE: f64 = 0.25;

/// A scene has both Pokémon as they might stand, from the planner's side.
#[derive(Clone, Copy)]
pub struct Scene<'m> {
    pub me: Snapshot<'m>,
    pub foe: Snapshot<'m>,
    pub around: Surroundings<'m>,
}

impl Scene<'_> {
    pub fn flipped(self) -> Self {
        Self { me: self.foe, foe: self.me, ..self }
    }
}

/// An estimate is what one attack does in a turn, on average.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub index: usize,
    pub damage: f64,
    pub energy: f64,
    pub accuracy: f64,
    /// A landed use deals this much with its fewest hits and no crit.
    pub sure_damage: u16,
    /// The attack costs this much with its most hits.
    pub most_energy: u16,
}

#[derive(Clone, Copy)]
pub struct Race<'m> {
    pub matchup: &'m Matchup,
    pub me: &'m Combatant,
    pub foe: &'m Combatant,
    pub memo: &'m Memo,
}

/// The memo keeps the estimates of plain attacks so far.
/// A strategy weighs hundreds of scenes, and most leave most attacks as they were.
pub type Memo = RefCell<FxHashMap<EstimateKey, Option<Estimate>>>;

/// An estimate's key is an attack, and all of a scene that bears on it if it is plain.
/// No scene changes a type or an item.
#[derive(PartialEq, Eq, Hash)]
pub struct EstimateKey {
    /// The move and its target are identified by their addresses in the matchup.
    which: (*const Move, *const Combatant),
    stages: [i8; 4],
    burn: Option<Grade>,
    is_focused: bool,
    screens: [bool; 2],
    weather: Option<Weather>,
}

impl<'m> Race<'m> {
    pub fn flipped(self) -> Self {
        Self { me: self.foe, foe: self.me, ..self }
    }

    pub fn mid_battle(&self) -> Scene<'m> {
        let snapshot = |fighter: &'m Combatant| Snapshot {
            health: (f64::from(fighter.profile.full_health) * MID_BATTLE_HEALTH).ceil() as i32,
            first_turn: false,
            ..Snapshot::fresh(&fighter.profile)
        };
        Scene { me: snapshot(self.me), foe: snapshot(self.foe), around: Surroundings::default() }
    }

    pub fn listed(&self) -> impl Iterator<Item = (usize, &'m Move)> + use<'m> {
        self.me.moves[..self.me.listed_moves].iter().enumerate()
    }

    pub fn use_of(&self, compiled: &'m Move, scene: &Scene<'m>) -> Use<'m> {
        let moves_last = compiled.priority < 0 || (compiled.priority == 0 && scene.me.speed < scene.foe.speed);
        // Counter answers a hit that the foe need not deal, so it is judged apart.
        let was_hit = moves_last && compiled.data.fixed_damage().is_none();
        let user =
            Snapshot { last_hit: scene.me.last_hit.or(was_hit.then_some((1, compiled.data.category))), ..scene.me };
        let target = Snapshot { has_moved: moves_last, about_to_attack: !moves_last, ..scene.foe };
        Use {
            league: &self.matchup.league,
            data: &compiled.data,
            terms: compiled.terms,
            user,
            target,
            around: scene.around,
        }
    }

    pub fn estimate(&self, index: usize, scene: &Scene<'m>) -> Option<Estimate> {
        let compiled = &self.me.moves[index];
        if !compiled.is_attack {
            return None;
        }
        if !compiled.is_plain {
            return self.work_out(index, scene);
        }
        let (Scene { me, foe, around }, (attack, defence)) = (scene, compiled.stats);
        let key = EstimateKey {
            which: (compiled, self.foe),
            stages: [me.stages[attack], foe.stages[defence], me.stages[Stat::Accuracy], foe.stages[Stat::Evasion]],
            burn: me.burn,
            is_focused: me.conditions.contains(Condition::FocusEnergy),
            screens: foe.screens,
            weather: around.weather,
        };
        *self.memo.borrow_mut().entry(key).or_insert_with(|| self.work_out(index, scene))
    }

    fn work_out(&self, index: usize, scene: &Scene<'m>) -> Option<Estimate> {
        let compiled = &self.me.moves[index];
        let now = self.use_of(compiled, scene);
        let odds = now.odds();
        let costs_user_its_life = compiled.data.has(MoveModifier::Explodes)
            || compiled.data.does(|effect| effect == crate::dex::Effect::LoseHealth(1.into()));
        if odds.immune || costs_user_its_life || !now.is_possible() {
            return None;
        }
        let (fewest, most) = compiled.hits.range().into_inner();
        let (hits, scale) = if compiled.hits == Hits::TwoToFive {
            (3, self.matchup.mechanics.mean_hits() / 3.0)
        } else {
            (fewest, 1.0)
        };
        let rolls =
            DamageRolls { floor_roll: self.matchup.league.rules.d20.floor_die.div_ceil(2), ..DamageRolls::plain(hits) };
        let (plain, critical) =
            (f64::from(now.damage(rolls)), f64::from(now.damage(DamageRolls { crits: Crits::first(1), ..rolls })));
        let crit_rolls = if compiled.crits_per_hit { f64::from(hits) } else { 1.0 };
        let landed = (plain + (critical - plain) * now.crit_of(&odds).to_f64() * crit_rolls) * scale;
        let turns = if compiled.terms.spends_action && (compiled.data.has(MoveModifier::Recharge) || now.must_charge())
        {
            2.0
        } else {
            1.0
        };
        let (energy, is_single) = (now.energy(hits), fewest == most);
        Some(Estimate {
            index,
            damage: landed * odds.accuracy.to_f64() * self.targets_worth(compiled) / turns,
            energy: f64::from(energy) / turns,
            accuracy: odds.accuracy.to_f64(),
            sure_damage: if is_single && !now.needs_floor_roll(DamageRolls::plain(hits)) {
                plain as u16
            } else {
                now.damage(DamageRolls::plain(fewest))
            },
            most_energy: if is_single { energy } else { now.energy(most) },
        })
    }

    /// A spread move is worth more for a second foe, and less for an ally that it would hit.
    fn targets_worth(&self, compiled: &Move) -> f64 {
        if !self.matchup.format.is_multiple() {
            return 1.0;
        }
        let factor = self.matchup.league.rules.damage.spread_factor.to_f64();
        let hits_ally = || {
            self.me.allies.iter().any(|ally| {
                self.matchup.fighter(ally).label != self.me.label && !compiled.against[ally.index()].odds.immune
            })
        };
        match compiled.data.aim {
            Aim::Others if hits_ally() => factor,
            Aim::Foes | Aim::Others => 2.0 * factor,
            _ => 1.0,
        }
    }

    pub fn attacks(&self, scene: &Scene<'m>) -> Vec<Estimate> {
        self.listed().filter_map(|(index, _)| self.estimate(index, scene)).collect()
    }

    pub fn strongest(&self, scene: &Scene<'m>) -> Option<Estimate> {
        self.listed().filter_map(|(index, _)| self.estimate(index, scene)).min_by(|a, b| b.damage.total_cmp(&a.damage))
    }

    /// Returns the Pokémon's best expected damage a turn.
    pub fn pace(&self, scene: &Scene<'m>) -> f64 {
        self.strongest(scene).map_or(0.0, |estimate| estimate.damage).max(LEAST_PACE)
    }

    /// Returns the turns spent chilling in order to pay `energy` in all.
    pub fn chills_for(&self, energy: f64) -> f64 {
        let rules = &self.matchup.league.rules;
        let at_hand = f64::from(self.me.start.energy.unwrap_or(rules.energy.start)) - 1.0;
        (energy - at_hand).max(0.0) / f64::from(rules.chill.restores).max(LEAST_PACE)
    }

    pub fn uses_to_win(&self, damage: f64) -> f64 {
        f64::from(self.foe.start.health.map_or(self.foe.profile.full_health, i32::from)) / damage.max(LEAST_PACE)
    }

    pub fn turns_to_win(&self, damage: f64, energy: f64) -> f64 {
        self.uses_to_win(damage) + self.chills_for(self.uses_to_win(damage) * energy)
    }

    pub fn plain_turns(&self, scene: &Scene<'m>) -> f64 {
        let best = self.strongest(scene).unwrap_or_default();
        self.turns_to_win(best.damage, best.energy)
    }
}
