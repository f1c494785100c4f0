//! These functions state a battle's facts as `data/tools/judge/facts.ts` states Showdown's.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::battle::*;
use crate::dex::{Condition, Cover, Hazard, MarkId, Room, Site, Stat};
use crate::files::names::Named;
use crate::matchup::{Id, Mark, Matchup, MoveIndex};

/// Showdown keeps these marks in other ways, or for another time.
const UNCOMPARED: &str = "boosted echo future-attack healing-wish lightened loafing locked-on micle paradox shifted \
    slow-start unburdened uproar wish";
/// Showdown will not let these moves be ordered where they would fail.
const FAIL_LATE: [&str; 3] = ["Belch", "Fake Out", "First Impression"];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Fact {
    Number(f64),
    Text(String),
}

pub type Facts = BTreeMap<String, Fact>;
type Seen<'m, 's> = Position<'m, Teams<'s>, true>;

fn listed(items: impl IntoIterator<Item = String>, separator: &str) -> Fact {
    Fact::Text(items.into_iter().collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(separator))
}

fn spaced<T: ToString>(items: impl Iterator<Item = T>) -> Fact {
    Fact::Text(items.map(|item| item.to_string()).collect::<Vec<_>>().join(" "))
}

/// The games round at each step of a formula, and accuracy to a whole percentage.
fn agree(name: &str, theirs: f64, ours: f64) -> bool {
    (theirs - ours).abs()
        <= match name.split(' ').next() {
            Some("accuracy" | "status-accuracy") => 1.5,
            Some("damage") => 2.5 + theirs / 30.0,
            _ => 10.0,
        }
}

pub fn differences(theirs: &Facts, ours: &Facts) -> Vec<String> {
    let differs = |name: &&String| match (theirs.get(*name), ours.get(*name)) {
        (Some(Fact::Number(theirs)), Some(Fact::Number(ours))) => !agree(name, *theirs, *ours),
        // A status move that cannot work fails before its roll in one engine, and after it in the other.
        (None, _) | (_, None) if name.starts_with("status-accuracy") => false,
        (None, Some(Fact::Number(ours))) | (Some(Fact::Number(ours)), None) if name.starts_with("accuracy") => {
            *ours < 98.5
        }
        (theirs, ours) => theirs != ours,
    };
    let shown = |fact: Option<&Fact>| match fact {
        Some(Fact::Number(number)) => format!("{number:.0}"),
        Some(Fact::Text(text)) => format!("[{text}]"),
        None => "none".to_owned(),
    };
    let names = theirs.keys().chain(ours.keys()).collect::<BTreeSet<_>>().into_iter().filter(differs);
    names
        .map(|name| format!("{name}: Showdown {}, ours {}", shown(theirs.get(name)), shown(ours.get(name))))
        .take(4)
        .collect()
}

pub fn of_events(matchup: &Matchup, events: &[Event]) -> Facts {
    let (mut facts, mut moves, mut accuracy, mut is_attack) = (Facts::new(), String::new(), None, true);
    for &event in events {
        match event {
            Event::Used { user, index, .. } => {
                let data = &matchup.fighter(user).moves[usize::from(index)].data;
                moves += &format!("{} {}; ", user.0, data.name);
                is_attack = data.is_attack();
            }
            // A charged or a delayed attack is not announced as it strikes.
            Event::TurnBegins(_) | Event::MarkEnds(_) => is_attack = true,
            Event::Rolled { who, roll, chance, .. } if roll.purpose == Purpose::Accuracy => {
                accuracy = Some((who, chance))
            }
            Event::Struck { user, target, damage: damage @ 1.., crits, .. } => {
                let name = |what| format!("{what} {}>{}", user.0, target.0);
                if let Fact::Number(total) = facts.entry(name("damage")).or_insert(Fact::Number(0.0)) {
                    *total += f64::from(damage);
                }
                facts.extend((crits > 0).then(|| (name("crit"), Fact::Text("yes".to_owned()))));
            }
            _ => {}
        }
        if let Some((who, chance)) = accuracy.take().filter(|(_, chance)| chance.foregone() != Some(true)) {
            let least = facts
                .entry(format!("{}accuracy {}", if is_attack { "" } else { "status-" }, who.0))
                .or_insert(Fact::Number(100.0));
            *least =
                Fact::Number(if let Fact::Number(least) = least { least.min(chance.to_f64() * 100.0) } else { 0.0 });
        }
    }
    facts.extend((!moves.is_empty()).then(|| ("moves".to_owned(), Fact::Text(moves))));
    facts
}

fn marks(position: &Seen<'_, '_>, is_meant: impl Fn(&Mark) -> bool) -> impl Iterator<Item = Mark> {
    let is_compared = |id: MarkId| !UNCOMPARED.split_whitespace().any(|name| name == id.name());
    position.state.field.marks.iter().filter(move |mark| is_meant(mark) && is_compared(mark.id))
}

pub fn of_state(position: &Seen<'_, '_>) -> Facts {
    let field = &position.state.field;
    let lasting = |is_meant: &dyn Fn(&Mark) -> bool| -> Vec<String> {
        marks(position, is_meant).map(|mark| format!("{} {}", mark.id.name(), mark.left)).collect()
    };
    let timers = Room::every()
        .map(|room| room.to_string())
        .zip(field.rooms)
        .chain(field.weather.map(|it| (it.to_string(), field.weather_timer)));
    let timers =
        timers.filter(|(_, timer)| timer.is_running()).map(|(name, timer)| format!("{name} {}", timer.actions_left));
    let mut facts = Facts::from([
        ("field".to_owned(), listed(timers.chain(lasting(&|it| matches!(it.site, Site::Field | Site::Terrain))), ", ")),
        (
            "slots".to_owned(),
            spaced(position.slots().iter().map(|slot| slot.occupant.map_or("-".to_owned(), |it| it.0.to_string()))),
        ),
    ]);
    for (team, side) in (0..2).zip(field.sides) {
        let covers = Cover::every().map(|it| it.to_string()).zip(side.covers.map(|timer| timer.actions_left));
        let laid = covers.chain(Hazard::every().map(|it| it.to_string()).zip(side.hazards.map(u16::from)));
        let laid = laid.filter(|it| it.1 > 0).map(|(name, size)| format!("{name} {size}"));
        facts.insert(
            format!("side {team}"),
            listed(laid.chain(lasting(&|it| it.site == Site::Side && it.holder == team)), ", "),
        );
    }
    for who in position.matchup.ids() {
        facts.extend(standing(position, who).into_iter().map(|(name, fact)| (format!("{name} {}", who.0), fact)));
    }
    facts
}

fn standing(position: &Seen<'_, '_>, who: Id) -> Vec<(&'static str, Fact)> {
    let fighter = position.fighter(who);
    let named = |conditions: crate::dex::Conditions| conditions.iter().map(|it| it.to_string());
    let mark = |mark: Mark| mark.id.name().replace("silenced-healing", &Condition::HealBlock.to_string());
    let volatiles = marks(position, |it| it.site == Site::Pokemon && it.holder == who.0).map(mark);
    let mut facts = vec![
        ("health", Fact::Number(fighter.health.into())),
        ("status", listed(named(fighter.conditions & Condition::MAJOR), "")),
        ("item", listed(position.item(who).map(|item| item.name.to_string()), "")),
        ("volatiles", listed(named(fighter.conditions - Condition::MAJOR).chain(volatiles), ", ")),
        ("stages", spaced(Stat::every().map(|stat| fighter.stages[stat]))),
        (
            "ability",
            listed(position.matchup.abilities(position.ability_set(who)).iter().map(|it| it.name.to_string()), ""),
        ),
        ("types", listed(position.types(who).iter().map(|kind| kind.to_string()), "/")),
        ("stats", spaced(Stat::BASE.into_iter().map(|stat| position.stats(who).get(stat)))),
        ("can", choices(position, who)),
    ];
    facts.truncate(if fighter.is_out() {
        1
    } else if position.on_field().contains(who) {
        facts.len()
    } else {
        3
    });
    facts
}

fn choices(position: &Seen<'_, '_>, who: Id) -> Fact {
    if position.volatiles(who).busy != Busy::Free || position.has_trait(who, crate::dex::Hook::Loafs) {
        return Fact::Text(String::new());
    }
    let learned =
        |index: MoveIndex| position.fighter(who).learned.filter(|it| it[0] == index).map_or(index, |it| it[1]);
    let forced = position.forced_order(who).map(|order| order.index);
    let is_free = |&index: &MoveIndex| {
        let attempt = position.attempt(who, index, position.any_foe(who));
        let is_open = position.bar(attempt).is_none();
        index != position.combatant(who).chill
            && forced.is_none_or(|it| it == index)
            && is_open
            && position.has_pp(attempt)
    };
    let names = position
        .legal_moves_at(who, 0)
        .map(learned)
        .filter(is_free)
        .map(|it| position.move_of(who, it).data.name.to_string());
    let switch =
        position.bench(who).iter().any(|newcomer| position.can_switch(who, newcomer)).then(|| "switch".to_owned());
    listed(names.filter(|name| !FAIL_LATE.contains(&&**name)).chain(switch), ", ")
}
