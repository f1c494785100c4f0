//! A move comes from the generated facts, and from the effects that need more than those.

use std::sync::{Arc, LazyLock};

use enumset::{EnumSet, EnumSetType};
use rustc_hash::FxHashMap;

use super::embedded::{Embedded, Line};
use super::notation::Notation;
use super::{
    Aim, Catalog, Category, Condition, CostClass, Effect, Entry, FixedDamage, Hits, MoveEffect, MoveModifier,
    Overrides, Predicate, Quality, Recipient, Table, Type,
};
use crate::error::Problem;
use crate::expression::Formula;
use crate::files::names::Named;
use crate::files::{Column, Row};
use crate::ratio::Ratio;

#[derive(Debug, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum MoveFlag {
    Contact,
    Powder,
    Heals,
    PastSubstitute,
    PastGuard,
    NoSleepTalk,
    /// The type chart can stop this status move.
    ObeysTypes,
    Sound,
    Punch,
    Bite,
    Pulse,
    Bullet,
    Slicing,
    Wind,
    Dance,
    Reflectable,
    Snatchable,
    Mirrored,
    Metronome,
    /// The move thaws its user, or its target.
    Defrost,
    Thaws,
    /// Gravity bars the move.
    Leaps,
    /// The move does more to a minimized target.
    Crushes,
    /// The move works out its own type, which no ability changes.
    OwnType,
    /// No ability gives the move a second strike.
    OneStrike,
    NoCopycat,
    NoAssist,
    NoMeFirst,
    NoMimic,
    NoEncore,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveData {
    pub name: Arc<str>,
    /// This is the move's number in the games, or 0.
    pub number: u16,
    pub kind: Type,
    pub category: Category,
    pub power: u16,
    /// A move with no accuracy never misses.
    pub accuracy: Option<u8>,
    pub pp: u8,
    pub priority: i8,
    pub aim: Aim,
    /// The move's crit chance starts this many domains above the first.
    pub crit: u8,
    pub hits: Hits,
    pub flags: EnumSet<MoveFlag>,
    pub effects: Vec<MoveEffect>,
    pub modifiers: Vec<MoveModifier>,
    /// The entry has the move's traits and events, and the notation and sizes of all its clauses.
    pub entry: Entry,
    /// A move with a random power draws one of these. For fixed damage they are percentages.
    pub powers: Vec<u16>,
    /// The class is set only where the effects would suggest another.
    pub class: Option<CostClass>,
    /// A league's listed cost replaces the formula's.
    pub energy: Option<u16>,
    /// A league may give a move formulas of its own, which come before its power and its listed cost.
    pub own_power: Option<OwnPower>,
    pub own_price: Option<Arc<Formula>>,
    /// A d20 league lists a percentage, and the roll needed to hit.
    pub percentage: Option<Ratio>,
    pub to_hit: Option<u8>,
    /// This says what the games' move does that this one does not.
    pub missing: Option<String>,
}

/// The formula's value times the scale is the move's power.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnPower {
    pub formula: Arc<Formula>,
    pub scale: u16,
}

#[rustfmt::skip]
const COLUMNS: &[Column] = &[
    &["move"], &["number"], &["type"], &["category"], &["power"], &["accuracy"], &["pp"], &["priority"], &["target"],
    &["crit"], &["hits"], &["flags"], &["effects"], &["code"], &["missing"],
];

/// This is the number of the last move of generation 6.
pub const LAST_OF_GENERATION_6: u16 = 621;

impl MoveData {
    pub const CHILL: &str = "Chill";

    pub fn chill() -> &'static Arc<Self> {
        static CHILL: LazyLock<Arc<MoveData>> = LazyLock::new(|| Arc::new(chill()));
        &CHILL
    }

    pub fn blank(name: &str, kind: Type, category: Category) -> Self {
        Self {
            name: name.into(),
            number: 0,
            kind,
            category,
            power: 0,
            accuracy: Some(100),
            pp: 10,
            priority: 0,
            aim: Aim::Foe,
            crit: 0,
            hits: Hits::ONE,
            flags: EnumSet::empty(),
            effects: Vec::new(),
            modifiers: Vec::new(),
            entry: Entry::named(name),
            powers: Vec::new(),
            class: None,
            energy: None,
            own_power: None,
            own_price: None,
            percentage: None,
            to_hit: None,
            missing: None,
        }
    }

    pub fn is_attack(&self) -> bool {
        self.category != Category::Status
    }

    pub fn is_up_to_generation_6(&self) -> bool {
        (1..=LAST_OF_GENERATION_6).contains(&self.number)
    }

    /// The formulas ask a dozen times a figure, and both `any` and `==` would be left as calls.
    #[inline(always)]
    pub fn has(&self, modifier: MoveModifier) -> bool {
        let kind = std::mem::discriminant(&modifier);
        for own in &self.modifiers {
            if std::mem::discriminant(own) == kind && *own == modifier {
                return true;
            }
        }
        false
    }

    pub fn does(&self, matches: impl Fn(Effect) -> bool) -> bool {
        self.effects.iter().any(|entry| matches(entry.effect))
    }

    /// Lists every predicate of the move's modifiers, effects and clauses.
    pub fn predicates(&self) -> impl Iterator<Item = &Predicate> {
        let of_effects = self.effects.iter().map(|entry| &entry.when);
        let of_clauses = self.entry.clauses.iter().map(|clause| &clause.when);
        self.modifiers.iter().filter_map(MoveModifier::predicate).chain(of_effects).chain(of_clauses)
    }

    pub fn is_in_metronome(&self) -> bool {
        self.flags.contains(MoveFlag::Metronome) && self.is_usable()
    }

    /// Returns whether the move is Counter or its kin. What those answer has not happened yet when orders are given.
    pub fn answers_a_hit(&self) -> bool {
        matches!(self.fixed_damage(), Some(FixedDamage::Retaliation(..)))
    }

    /// Answers a question that the move alone settles, and no other.
    pub fn quality(&self, quality: Quality) -> Option<bool> {
        let crashes = || self.modifiers.iter().any(|modifier| matches!(modifier, MoveModifier::Crash(_)));
        Some(match quality {
            Quality::HasSecondary => self.secondary_chance().is_some(),
            Quality::HasRecoil => {
                self.does(|it| matches!(it, Effect::Recoil(_)))
                    || (crashes() && !self.does(|it| matches!(it, Effect::Hurt(..))))
            }
            Quality::MultiHit => self.hits != Hits::ONE,
            Quality::OneHitKo => self.has(MoveModifier::OneHitKo),
            Quality::Explosive => self.has(MoveModifier::Explodes) || self.has(MoveModifier::Explosive),
            Quality::Flinches => self.does(|effect| effect == Effect::Inflict(Recipient::Foe, Condition::Flinch)),
            Quality::Delayed => self.has(MoveModifier::Delayed),
            Quality::Fixed => self.fixed_damage().is_some(),
            _ => return None,
        })
    }

    /// Says whether the move is sent at another Pokémon, who may guard or hide against it.
    #[inline(always)]
    pub fn is_aimed(&self) -> bool {
        !matches!(self.aim, Aim::User | Aim::FoeSide | Aim::Ally)
    }

    /// Taunt and Sucker Punch take a move that would copy the foe's attack for an attack.
    pub fn is_offensive(&self) -> bool {
        self.is_attack() || self.does(|effect| effect == Effect::Call(super::Pool::FoeNext))
    }

    pub fn fixed_damage(&self) -> Option<FixedDamage> {
        self.modifiers
            .iter()
            .find_map(|modifier| if let MoveModifier::Fixed(fixed) = modifier { Some(*fixed) } else { None })
    }

    pub fn has_varying_power(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, MoveModifier::PowerBy(_)))
            || !self.powers.is_empty()
            || self.own_power.is_some()
    }

    /// Returns whether the games give the move a turn to charge or recharge.
    pub fn takes_two_actions(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, MoveModifier::Charge(..) | MoveModifier::Recharge))
    }

    /// An attack with no power has nothing to run as plain damage.
    pub fn is_usable(&self) -> bool {
        match self.is_attack() {
            true => {
                self.power > 0 || self.has_varying_power() || self.fixed_damage().is_some() || self.percentage.is_some()
            }
            false => self.missing.is_none(),
        }
    }

    /// Returns the best odds among the move's secondary effects.
    pub fn secondary_chance(&self) -> Option<u8> {
        self.effects.iter().filter_map(|entry| entry.chance).max()
    }

    /// Returns whether an attack always does something beyond damage.
    pub fn has_inherent_effect(&self) -> bool {
        let beyond_damage = |modifier: &MoveModifier| {
            matches!(modifier, MoveModifier::BreaksGuard | MoveModifier::BreaksScreens | MoveModifier::Rampage)
        };
        self.priority > 0
            || self.effects.iter().any(|entry| entry.chance.is_none())
            || self.modifiers.iter().any(beyond_damage)
            || self.entry.effects().next().is_some()
    }

    /// Returns the class that prices a non-damaging move.
    pub fn cost_class(&self) -> CostClass {
        let first_class = || self.effects.iter().find_map(|entry| class_of(entry.effect));
        let only_stages = !self.effects.is_empty() && !self.does(|effect| !matches!(effect, Effect::Stages(..)));
        self.class.or_else(first_class).unwrap_or(if only_stages { CostClass::Stat } else { CostClass::Short })
    }

    /// Overwrites the value of one filled column, in the games' units, or changes nothing.
    pub(super) fn set(&mut self, column: &str, row: Row<'_>, notation: &Notation<'_>) -> Result<(), Problem> {
        self.check_dash(column, row)?;
        let text = row.text(column).unwrap_or_default();
        match column {
            "number" => self.number = row.whole(column, 0..=u16::MAX)?.unwrap_or(self.number),
            "type" => self.kind = row.choice(column)?.unwrap_or(self.kind),
            "category" => self.category = row.choice(column)?.unwrap_or(self.category),
            "power" => self.power = row.whole(column, 0..=999)?.unwrap_or(self.power),
            "accuracy" => self.accuracy = row.whole(column, 1..=100)?,
            "pp" => self.pp = row.whole(column, 1..=250)?.unwrap_or(self.pp),
            "priority" => self.priority = row.whole(column, -7..=7)?.unwrap_or(self.priority),
            "target" => self.aim = row.choice(column)?.unwrap_or(self.aim),
            "crit" => self.crit = row.whole(column, 0..=9)?.unwrap_or(self.crit),
            "hits" => self.hits = read_hits(row)?.unwrap_or(self.hits),
            "to_hit" => self.to_hit = row.whole(column, 1..=99)?.or(self.to_hit),
            "flags" => {
                let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
                self.flags = words.map(|flag| MoveFlag::read(flag, "flag", row.place)).collect::<Result<_, _>>()?;
            }
            "effects" => *self = self.with_effects(text, notation)?,
            _ => {}
        }
        Ok(())
    }

    fn with_effects(&self, text: &str, notation: &Notation<'_>) -> Result<Self, Problem> {
        let (effects, modifiers, powers, class, missing) = Default::default();
        let entry = Entry { standing: self.entry.standing.clone(), ..Entry::named(&self.name) };
        let mut data = Self { effects, modifiers, powers, class, missing, entry, ..self.clone() };
        notation.apply_to_move(text, &mut data).map(|()| data)
    }

    /// A dash may mean "none" or "as it is", and for some moves those differ.
    fn check_dash(&self, column: &str, row: Row<'_>) -> Result<(), Problem> {
        let unusual =
            [("priority", self.priority != 0, 0), ("crit", self.crit != 0, 0), ("hits", self.hits != Hits::ONE, 1)];
        match unusual.into_iter().find(|&(own, is_unusual, _)| own == column && is_unusual && row.is_struck_out(column))
        {
            Some((column, _, plain)) => Err(row
                .fault(column, format_args!("could keep {}'s own or take it away", self.name))
                .help(format!("leave the cell blank to keep it, or write {plain}"))),
            None => Ok(()),
        }
    }

    /// A built-in move without an accuracy never misses.
    fn from_row(row: Row<'_>, notation: &Notation<'_>) -> Result<Self, Problem> {
        let mut data = Self { accuracy: None, ..Self::blank(row.require("move")?, Type::Normal, Category::Status) };
        let mut filled = COLUMNS.iter().map(|column| column[0]).filter(|column| row.raw(column).is_some());
        filled.try_for_each(|column| data.set(column, row, notation)).map(|()| data)
    }
}

fn read_hits(row: Row<'_>) -> Result<Option<Hits>, Problem> {
    // An apostrophe keeps a spreadsheet from making a date of it.
    if row.text("hits").is_some_and(|cell| ["2-5", "2–5", "2to5"].contains(&&*cell.replace([' ', '\''], ""))) {
        return Ok(Some(Hits::TwoToFive));
    }
    row.whole("hits", 1..=Hits::MAX).map(|hits| hits.map(Hits::Fixed)).map_err(|_| {
        let problem = row.fault("hits", format_args!("must be `2-5` or from 1 to {}", Hits::MAX));
        problem.help("if a spreadsheet turns 2-5 into a date, write `2 to 5`")
    })
}

fn class_of(effect: Effect) -> Option<CostClass> {
    use super::{Cover, Guard};
    Some(match effect {
        Effect::Chill => CostClass::Free,
        Effect::Guard(Guard::Endure) => CostClass::Endure,
        Effect::Guard(_) => CostClass::Protect,
        Effect::Substitute(_) => CostClass::Substitute,
        Effect::Heal(..) | Effect::Rest => CostClass::Healing,
        Effect::PainSplit => CostClass::PainSplit,
        Effect::Hazard(_) => CostClass::Hazard,
        Effect::Weather(_) | Effect::AddType(_) | Effect::SetType(_) => CostClass::Long,
        Effect::Mark(Recipient::All, _) | Effect::Ability(_) | Effect::Shape(_) => CostClass::Long,
        Effect::Room(_) => CostClass::Room,
        Effect::Cover(Cover::Reflect | Cover::LightScreen | Cover::Safeguard) => CostClass::Upkeep,
        Effect::Inflict(_, Condition::AquaRing) => CostClass::Upkeep,
        Effect::Inflict(_, Condition::FocusEnergy) => CostClass::Focus,
        Effect::Inflict(_, Condition::Curse | Condition::LeechSeed | Condition::Nightmare | Condition::Trap) => {
            CostClass::Lingering
        }
        Effect::Inflict(_, Condition::Drowsiness) | Effect::InflictOneOf(_) => CostClass::Status,
        Effect::Inflict(_, condition) if Condition::COMMON.contains(condition) => CostClass::Status,
        _ => return None,
    })
}

pub(super) static FACTS: LazyLock<Embedded> =
    LazyLock::new(|| Embedded::new("moves.csv", include_str!("../../data/moves.csv"), COLUMNS));
pub(super) static EFFECTS: LazyLock<Embedded> =
    LazyLock::new(|| Embedded::new("effects.csv", include_str!("../../data/effects.csv"), COLUMNS));

pub fn built_in(generation: u8, overrides: &Arc<Overrides>) -> Catalog<MoveData> {
    let effects: FxHashMap<_, _> =
        EFFECTS.lines_in_force(generation).into_iter().map(|line| (line.name, line)).collect();
    let mut moves = Catalog::new("move");
    for line in FACTS.lines_in_force(generation) {
        let (extra, overrides) = (effects.get(line.name).copied(), overrides.clone());
        moves.insert(line.name, move || read_built_in(line, extra, &overrides));
    }
    moves.insert(MoveData::CHILL, || MoveData::clone(MoveData::chill()));
    for (old, name) in OLD_SPELLINGS {
        moves.alias(old, name);
    }
    moves
}

pub(super) fn read_built_in(facts: Line, effects: Option<Line>, overrides: &Overrides) -> MoveData {
    let mut data = FACTS.read(facts, |row| {
        let data = MoveData::from_row(row, &Notation::built_in(row.place, Table::Moves, facts.name, overrides))?;
        Ok(MoveData { missing: row.text("code").map(|_| "its own effect".to_owned()), ..data })
    });
    effects.into_iter().for_each(|line| add_effects(line, overrides, &mut data));
    data
}

pub(super) fn add_effects(line: Line, overrides: &Overrides, data: &mut MoveData) {
    EFFECTS.read(line, |row| {
        data.missing = row.text("missing").map(str::to_owned);
        let notation = Notation::built_in(row.place, Table::Moves, line.name, overrides);
        notation.apply_to_move(row.text("effects").unwrap_or_default(), data)
    });
}

const OLD_SPELLINGS: [(&str, &str); 4] = [
    ("Hi Jump Kick", "High Jump Kick"),
    ("Faint Attack", "Feint Attack"),
    ("SmellingSalt", "Smelling Salts"),
    ("Vice Grip", "Vise Grip"),
];

fn chill() -> MoveData {
    MoveData {
        accuracy: None,
        aim: Aim::User,
        flags: MoveFlag::NoSleepTalk | MoveFlag::NoCopycat | MoveFlag::NoAssist | MoveFlag::NoMimic,
        effects: vec![MoveEffect { effect: Effect::Chill, chance: None, when: Predicate::ALWAYS }],
        ..MoveData::blank(MoveData::CHILL, Type::Normal, Category::Status)
    }
}

/// Returns the first generation that has a move, where 5 stands for the earlier ones too.
pub fn first_generation_of_move(name: &str) -> Option<u8> {
    FACTS.lines().find(|line| line.name == name)?.generation()
}
