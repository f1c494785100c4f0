//! The narrator puts each roll into words.

use super::Narrator;
use crate::battle::{Purpose, Roll};
use crate::dex::Condition;
use crate::files::names::Named;
use crate::matchup::{Chance, Id};

fn trimmed(percent: f64) -> String {
    format!("{percent:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl Narrator<'_> {
    /// Rolls run from 0 to 100, and one under the chance makes the thing happen.
    pub(super) fn chance(
        &self,
        who: Id,
        roll: Roll,
        chance: Chance,
        face: Option<u32>,
        success: bool,
    ) -> Option<String> {
        if chance.foregone().is_some() {
            return None;
        }
        let (what, yes, no) = match roll.purpose {
            Purpose::Gate => (Condition::every().nth(roll.index.into())?.to_string(), "it holds", "it passes"),
            Purpose::Accuracy => ("accuracy".to_owned(), "hit", "miss"),
            Purpose::Crit if roll.index > 0 => (format!("crit of hit {}", roll.index + 1), "critical", "no"),
            Purpose::Crit => ("crit".to_owned(), "critical", "no"),
            Purpose::Charm => ("charm".to_owned(), "it works", "it fails"),
            Purpose::GuardHolds => ("repeated guard".to_owned(), "it holds", "it fails"),
            _ => ("effect".to_owned(), "yes", "no"),
        };
        // The roll is truncated and not rounded, so that a roll under the chance never shows as equal to it.
        let rolled = (f64::from(face?) / 2_f64.powi(32) * 1e4).floor() / 100.0;
        let whose = if roll.purpose == Purpose::Gate { format!("{}'s ", self.name(who)) } else { String::new() };
        Some(format!(
            "[{whose}{what}{}, {}%: rolled {rolled:.2}, {}]",
            self.against(who, roll),
            trimmed(chance.to_f64() * 100.0),
            if success { yes } else { no }
        ))
    }

    pub(super) fn pick(&self, who: Id, roll: Roll, choices: u32, picked: u32) -> Option<String> {
        let name = self.name(who);
        let what = match roll.purpose {
            _ if choices < 2 => return None,
            Purpose::Command => format!("{name}'s random order"),
            Purpose::Target => format!("{name}'s random target"),
            Purpose::SpeedTie => "tie-break of turn order".to_owned(),
            Purpose::Hits => format!("{name}'s number of hits"),
            Purpose::Accuracy => "attack roll".to_owned(),
            Purpose::WhichStatus => "which status".to_owned(),
            Purpose::Duration | Purpose::Rampage => "duration".to_owned(),
            Purpose::Initiative => format!("{name}'s initiative"),
            Purpose::FirstOrders => "who orders first".to_owned(),
            Purpose::CalledMove => "which move".to_owned(),
            Purpose::Dragged => "who is dragged out".to_owned(),
            Purpose::WhichOne => "which one".to_owned(),
            Purpose::Power => "power".to_owned(),
            Purpose::EventTie => "tie-break of speed".to_owned(),
            _ => "damage".to_owned(),
        };
        Some(format!("[{what}{}, d{choices}: rolled {}]", self.against(who, roll), picked + 1))
    }
}
