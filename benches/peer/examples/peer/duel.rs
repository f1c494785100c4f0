//! This module plays the duel of `benches/duel.toml` on poke-engine, under generation 1's cartridge rules.
//!
//! Wherever there is a choice, it goes the way that makes the peer's time a turn smaller: no branching on damage, no
//! listing of legal moves, no tallies, an undo in place of a fresh state, and a turn for both Pokémon even when the
//! first knocks out the second.

use poke_engine::choices::Choices;
use poke_engine::engine::generate_instructions::generate_instructions_from_move_pair;
use poke_engine::engine::state::MoveChoice;
use poke_engine::instruction::{Instruction, StateInstructions};
use poke_engine::pokemon::PokemonName;
use poke_engine::state::{Pokemon, PokemonMoveIndex, PokemonType, Side, State};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const SLOTS: [PokemonMoveIndex; 4] =
    [PokemonMoveIndex::M0, PokemonMoveIndex::M1, PokemonMoveIndex::M2, PokemonMoveIndex::M3];
const BRANCH_ON_DAMAGE: bool = false;
const TURNS_PER_MOVE_PAIR: u64 = 2;

/// The peer's cost a turn grows as statuses pile up and multiply its branches, so a short battle is its best case.
#[derive(Clone, Copy)]
pub enum Health {
    OfLevel100,
    Hundred,
}

impl Health {
    pub fn points(self) -> i16 {
        match self {
            // Both species have a base of 90.
            Self::OfLevel100 => 383,
            Self::Hundred => 100,
        }
    }
}

#[derive(Default)]
pub struct Played {
    pub turns: u64,
    pub machamp_wins: u64,
}

pub fn play(health: Health, battles: u64) -> Played {
    let (mut state, mut dice) = (opening(health), SmallRng::seed_from_u64(1));
    let (mut played, mut history) = (Played::default(), Vec::new());
    for _ in 0..battles {
        while is_standing(&state.side_one) && is_standing(&state.side_two) {
            let [first, second] = [(); 2].map(|()| MoveChoice::Move(SLOTS[dice.random_range(0..SLOTS.len())]));
            let branches = generate_instructions_from_move_pair(&mut state, &first, &second, BRANCH_ON_DAMAGE);
            let mut happened = sample(branches, &mut dice);
            state.apply_instructions(&happened);
            history.append(&mut happened);
            played.turns += TURNS_PER_MOVE_PAIR;
        }
        played.machamp_wins += u64::from(is_standing(&state.side_one));
        state.reverse_instructions(&history);
        history.clear();
    }
    assert_eq!(state.serialize(), opening(health).serialize(), "undoing a battle must restore the opening");
    played
}

fn is_standing(side: &Side) -> bool {
    side.get_active_immutable().hp > 0
}

fn sample(mut branches: Vec<StateInstructions>, dice: &mut SmallRng) -> Vec<Instruction> {
    let mut left = dice.random::<f32>() * 100.0;
    let reached = branches.iter().position(|branch| {
        left -= branch.percentage;
        left < 0.0
    });
    // Rounding can leave the percentages a little short of 100.
    branches.swap_remove(reached.unwrap_or(branches.len() - 1)).instruction_list
}

fn opening(health: Health) -> State {
    let mut state = State::default();
    field_alone(
        &mut state.side_one,
        at_level_100(PokemonName::MACHAMP, (PokemonType::FIGHTING, PokemonType::TYPELESS), [130, 80, 65, 55]),
        [Choices::BODYSLAM, Choices::THUNDERWAVE, Choices::CONFUSERAY, Choices::FURYATTACK],
    );
    field_alone(
        &mut state.side_two,
        at_level_100(PokemonName::POLIWRATH, (PokemonType::WATER, PokemonType::FIGHTING), [85, 95, 70, 70]),
        [Choices::BODYSLAM, Choices::HYPNOSIS, Choices::CONFUSERAY, Choices::DOUBLESLAP],
    );
    for pokemon in [state.side_one.get_active(), state.side_two.get_active()] {
        (pokemon.hp, pokemon.maxhp) = (health.points(), health.points());
    }
    state.set_conditional_mechanics();
    state
}

/// Builds a Pokémon with the best DVs and full stat experience.
fn at_level_100(id: PokemonName, types: (PokemonType, PokemonType), base: [i16; 4]) -> Pokemon {
    let [attack, defense, special, speed] = base.map(|base| 2 * base + 98);
    Pokemon {
        id,
        types,
        base_types: types,
        attack,
        defense,
        special_attack: special,
        special_defense: special,
        speed,
        ..Pokemon::default()
    }
}

fn field_alone(side: &mut Side, mut pokemon: Pokemon, moves: [Choices; 4]) {
    for (slot, name) in SLOTS.into_iter().zip(moves) {
        pokemon.replace_move(slot, name);
    }
    side.pokemon.pkmn.iter_mut().for_each(|benched| benched.hp = 0);
    *side.get_active() = pokemon;
}
