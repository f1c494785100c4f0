//! The command takes arguments, prints results on stdout, and prints progress and warnings on stderr.

mod audit;
mod bench;
mod calc;
mod check;
mod completions;
mod console;
mod dex;
mod exact;
mod export;
mod flags;
mod help;
mod import;
mod merge;
mod new;
mod notice;
mod play;
mod policy;
mod rank;
mod replay;
mod rules;
mod run;
mod sweep;
mod tune;
mod vote;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::error::Error;
use crate::system::interrupt;

const BAD_INPUT: u8 = 2;

/// Runs millions of seeded Pokémon battles under the rules of Anime-Style Battling forum leagues.
#[derive(Parser)]
#[command(name = "asbsim", version, max_term_width = 100, after_help = "Example: asbsim run sleep-decay")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenarios: print a summary, and write win rates and damage distributions as CSV
    #[command(after_help = "Example: asbsim run sleep-decay --battles 200k --set sleep.decay=10")]
    Run(run::Arguments),
    /// Measure each proposal on a slate, YES against NO
    #[command(after_help = "Example: asbsim vote multi-hit-vote --battles 200 --play quick")]
    Vote(vote::Arguments),
    /// Repeat a scenario or a slate over one or two rule values
    #[command(after_help = "Example: asbsim sweep sleep-decay --vary sleep.decay=0..20:5 --battles 10k")]
    Sweep(sweep::Arguments),
    /// Rank a whole dex or a roster, and say what the best owe their place to
    #[command(after_help = "Example: asbsim rank --rules cap --type ice --no-legendaries --play quick")]
    Rank(rank::Arguments),
    /// Search for the smallest change of some rule values that meets an aim, and write it as a slate
    #[command(after_help = "Example: asbsim tune sleep-decay --vary sleep.decay=0..30 --aim guideline:sleep-length")]
    Tune(tune::Arguments),
    /// Join the shards of a run, vote, sweep or ranking into the results that one machine would give
    #[command(after_help = "Example: asbsim run sleep-decay --battles 200k --shard 1/2 --out halves/1
         asbsim run sleep-decay --battles 200k --shard 2/2 --out halves/2
         asbsim merge halves --out whole")]
    Merge(merge::Arguments),
    /// Add an Excel workbook, PNG charts and one zip of everything to a folder of results
    #[command(after_help = "Example: asbsim run sleep-decay --battles 1000 --play quick
         asbsim export results/sleep-decay")]
    Export(export::Arguments),
    /// Tell one battle of a run as a referee would, with every roll
    #[command(after_help = "Example: asbsim replay sleep-decay --battle 17")]
    Replay(replay::Arguments),
    /// Work out one move's damage and energy, step by step
    #[command(after_help = "Example: asbsim calc Charizard \"Blast Burn\" Venusaur --rules tcod --attack-stage 3")]
    Calc(Box<calc::Arguments>),
    /// Work out a duel's odds exactly, without sampling
    #[command(after_help = "Example: asbsim exact paralysis-recovery --set paralysis.recovery=4")]
    Exact(exact::Arguments),
    /// Hold a rule set against its own guidelines, and search for a value that mends one
    #[command(after_help = "Example: asbsim audit --rules tcod --search confusion.decay")]
    Audit(audit::Arguments),
    /// Print a matchup's quick or strong orders, as a policy to read or edit
    #[command(after_help = "Example: asbsim policy round-robin --matchup \"Gengar vs Snorlax\"")]
    Policy(policy::Arguments),
    /// List, show and compare rule sets
    #[command(after_help = "Example: asbsim rules show tcod --assumed")]
    Rules(rules::Arguments),
    /// Look up a species, move, ability or item, or see which moves are modelled
    #[command(after_help = "Example: asbsim dex \"Body Slam\" --rules cap")]
    Dex(dex::Arguments),
    /// Start a scenario, a slate or a rule set, as a commented file that runs as it is
    #[command(after_help = "Example: asbsim new slate march-vote.toml")]
    New(new::Arguments),
    /// Write a rule file that reads a league's workbook, or its folder of CSV files, as it is
    #[command(after_help = "Example: printf 'Name,BAP,Energy Cost\\nSurf,9,7\\n' > moves.csv
         asbsim import moves.csv --rules cap --out our-league")]
    Import(import::Arguments),
    /// Report all the problems of a scenario, slate, rule set, roster, league table or paste
    #[command(after_help = "Example: asbsim new scenario duel.toml
         asbsim check duel.toml")]
    Check(check::Arguments),
    /// Measure throughput on a fixed suite, add it to a history, and compare it with an earlier one
    #[command(after_help = "Example: asbsim bench duel --quick --no-record")]
    Bench(bench::Arguments),
    /// Print a script that makes a shell complete asbsim's commands and flags
    #[command(after_help = "Example: asbsim completions bash > asbsim.bash")]
    Completions(completions::Arguments),
}

/// Runs the `asbsim` command on this process's arguments.
pub fn command_line() -> ExitCode {
    interrupt::listen();
    let arguments = Arguments::from_arg_matches(&help::grouped(Arguments::command()).get_matches());
    let done = match arguments.unwrap_or_else(|error| error.exit()).command {
        Command::Run(arguments) => arguments.execute(),
        Command::Vote(arguments) => arguments.execute(),
        Command::Sweep(arguments) => arguments.execute(),
        Command::Rank(arguments) => arguments.execute(),
        Command::Tune(arguments) => arguments.execute(),
        Command::Merge(arguments) => arguments.execute(),
        Command::Export(arguments) => arguments.execute(),
        Command::Replay(arguments) => arguments.execute(),
        Command::Calc(arguments) => arguments.execute(),
        Command::Exact(arguments) => arguments.execute(),
        Command::Audit(arguments) => arguments.execute(),
        Command::Policy(arguments) => arguments.execute(),
        Command::Rules(arguments) => arguments.execute(),
        Command::Dex(arguments) => arguments.execute(),
        Command::New(arguments) => arguments.execute(),
        Command::Import(arguments) => arguments.execute(),
        Command::Check(arguments) => arguments.execute(),
        Command::Bench(arguments) => match arguments.execute() {
            Ok(verdict) => return verdict,
            Err(error) => Err(error),
        },
        Command::Completions(arguments) => arguments.execute(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Interrupted) => ExitCode::from(interrupt::EXIT_CODE),
        Err(Error::Input(problems)) => {
            console::complain("error", &problems);
            ExitCode::from(BAD_INPUT)
        }
        Err(error) => {
            console::complain("error", &[error]);
            ExitCode::FAILURE
        }
    }
}
