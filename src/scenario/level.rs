//! A level says how well the Pokémon without orders of their own are played.

use crate::files::names::named_enum;

named_enum! {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "kebab-case")]
    #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
    #[cfg_attr(feature = "page", derive(tsify::Tsify))]
    pub enum PlayLevel {
        /// By lists that are derived without a search: fast, and easy to beat
        Quick,
        /// By a search of some tenths of a second for each matchup
        #[default]
        Strong,
        /// By a search of some seconds for each matchup, for a final answer
        Thorough,
    }
}
