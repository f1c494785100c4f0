//! The points of a sweep share the searches that they have in common.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::run::{RunControl, Watcher};
use crate::{Input, Job, Options};

#[derive(Default)]
struct SearchedBattles(AtomicU64);

impl Watcher for SearchedBattles {
    fn played(&self, _: u64) {}

    fn skipped(&self, _: u64) {}

    fn searched(&self, battles: u64) {
        self.0.fetch_add(battles, Relaxed);
    }
}

#[test]
fn a_no_that_every_point_of_a_slate_has_is_searched_once() {
    let slate =
        "rules = 'tcod'\nroster = 'two.csv'\nset.battle.max_rounds = 2\n[[item]]\nid = 'a'\nyes.crit.bonus_cap = 0";
    let input = Input::text("slate.toml", slate).file("two.csv", "species,moves\nMew,Pound\nMuk,Sludge");
    let [first, second, both] = ["crit.bonus_cap=0", "crit.bonus_cap=1", "crit.bonus_cap=0,1"].map(|vary| {
        let (mut job, searched) =
            (Job::sweep(&input, &[vary], &Options::default().battles(10)).unwrap(), SearchedBattles::default());
        assert!(job.advance(RunControl::uninterrupted(&searched), None).unwrap());
        searched.0.into_inner()
    });
    assert!(both > first.max(second) && both < first + second, "{first} {second} {both}");
}
