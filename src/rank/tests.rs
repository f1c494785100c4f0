//! These tests hold a survey against a round robin that was played in full.
//!
//! The fixture is the `rank_matchups.csv` of 48 species drawn by lot from the dex of `tcod`, under strong play, cut to
//! their places, the results and the sketch.

use super::counts::Played;
use super::sketch::Sketch;
use super::survey::{Field, Survey};
use crate::scenario::{Draw, Opponents, Pair};

const ROUND_ROBIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/round-robin.csv");
const SIZE: usize = 48;

struct League {
    sketch: Sketch,
    /// Each later Pokémon has its matchups with the earlier ones.
    matchups: Vec<Vec<Played>>,
}

impl League {
    fn read() -> Self {
        let mut league = Self {
            sketch: Sketch((0..SIZE).map(|later| vec![0.0; later]).collect()),
            matchups: (0..SIZE).map(|later| vec![Played::default(); later]).collect(),
        };
        for row in csv::Reader::from_path(ROUND_ROBIN).unwrap().deserialize() {
            let (a, b, wins, losses, undecided, lead): (usize, usize, u64, u64, u64, f32) = row.unwrap();
            (league.matchups[b][a].results, league.sketch.0[b][a]) = ([losses, undecided, wins], -lead);
        }
        league
    }

    fn survey(&self, opponents: Opponents, is_adaptive: bool, seed: u64) -> Survey {
        let field = Field { size: SIZE, draw: Draw { opponents, seed }, is_adaptive };
        let mut play = |pairs: &[Pair]| Some(pairs.iter().map(|&[a, b]| self.matchups[b][a].clone()).collect());
        Survey::take(field, &|| Some(&self.sketch), &mut play).unwrap()
    }

    fn true_score(&self, own: usize, opponents: &[usize]) -> f64 {
        let score = |&other: &usize| {
            let [a, b] = super::survey::pair_of(own, other);
            self.matchups[b][a].score_of(own, [a, b]).value
        };
        let scores: Vec<f64> = opponents.iter().filter(|&&other| other != own).map(score).collect();
        scores.iter().sum::<f64>() / scores.len() as f64
    }
}

/// `cargo test --lib calibrated -- --nocapture` prints the figures of docs/statistics.md.
#[test]
fn a_surveys_intervals_are_calibrated_against_the_whole_round_robin() {
    let league = League::read();
    let truth = league.survey(Opponents::All, false, 1);
    for (opponents, is_adaptive) in [(8, true), (8, false), (4, false)] {
        let surveys: Vec<Survey> =
            (1..=40).map(|seed| league.survey(Opponents::Some(opponents), is_adaptive, seed)).collect();
        let mean = |of: &dyn Fn(&Survey, usize) -> f64| {
            surveys.iter().flat_map(|survey| (0..SIZE).map(move |own| of(survey, own))).sum::<f64>()
                / (surveys.len() * SIZE) as f64
        };
        let holds = |it: crate::stats::Interval, truth: f64| f64::from((it.low..=it.high).contains(&truth));
        let of_scores = mean(&|survey, own| holds(survey.scores[own], league.true_score(own, &survey.order)));
        let of_strong = mean(&|survey, own| {
            holds(survey.against_strong[own], league.true_score(own, &truth.order[..survey.field.strong_count()]))
        });
        let error =
            mean(&|survey, own| (survey.scores[own].estimate - league.true_score(own, &survey.order)).powi(2)).sqrt();
        let (width, met) =
            (mean(&|it, own| it.scores[own].half_width()), mean(&|it, _| (2 * it.matchups.len() / SIZE) as f64));
        let figures =
            format!("{met:.0} opponents: {of_scores:.3} and {of_strong:.3} held, ±{width:.3}, error {error:.3}");
        println!("{figures}");
        assert!((0.93..0.995).contains(&of_scores) && of_strong > 0.93, "{figures}");
    }
}

#[test]
fn with_every_pair_played_the_scores_are_the_round_robins() {
    let league = League::read();
    let survey = league.survey(Opponents::All, false, 1);
    assert!((0..SIZE).all(|own| (survey.scores[own].estimate - league.true_score(own, &survey.order)).abs() < 1e-12));
    assert!(survey.scores.iter().all(|score| score.half_width() < 0.01));
    assert!(survey.mix.keys().all(|member| survey.contenders.contains(member)));
}

#[test]
fn the_best_get_more_opponents_than_the_worst() {
    let survey = League::read().survey(Opponents::USUAL, true, 1);
    let met = |sets: &[usize]| survey.matchups.keys().flatten().filter(|set| sets.contains(set)).count();
    assert!(2 * met(&survey.order[..8]) > 3 * met(&survey.order[SIZE - 8..]));
}
