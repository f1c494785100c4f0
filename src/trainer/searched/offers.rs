//! These methods write out each kind of question, with every answer that the rules allow.

use std::borrow::Cow;

use super::question::{Answer, Inputs, Output, Question};
use super::view::{Topic, View};
use crate::battle::Layout;
use crate::dex::Aim;
use crate::files::names::Name;
use crate::matchup::{Id, Ids, MoveIndex, MoveOption, Order, Substitution, SubstitutionIndex};
use crate::network::Head;
use crate::scenario::policy::Trigger;

/// These merits are in doublings of a share. They decide where the outcome does not, and where training has seldom been.
const KNOCKS_OUT: f32 = 2.0;
const FAILS: f32 = -3.0;
const EXHAUSTS: f32 = -4.0;
const STAYS_IN: f32 = 2.0;
const DECLARES_NOTHING: f32 = 4.5;
/// Teams have too many pairs of move and target to learn each from nothing, so they start from the damage.
const FOR_DAMAGE: f32 = 25.0;
const MOST_FOR_DAMAGE: f32 = 5.0;

impl<'m, L: Layout, const RARE: bool> View<'_, 'm, L, RARE> {
    #[inline(always)]
    fn head(&self, output: Output, of: Id, focus: Id) -> Head {
        output.head([of, focus].map(|who| self.position.combatant(who).kind), self.position.fighters().len())
    }

    /// While no foe is on the field, any that still stands may be the next.
    #[inline(always)]
    fn foes(&self) -> Ids {
        let (position, facing) = (self.position, self.position.active_foes(self.user));
        if facing.is_empty() { position.combatant(self.user).foes.without(position.state.fainted) } else { facing }
    }

    /// Adds a panel for each Pokémon in focus, with the answers that `offer` gives it.
    #[inline(always)]
    fn panels(&self, question: &mut Question, foci: Ids, offer: impl Fn(&mut Question, Id)) {
        for focus in foci.iter() {
            self.write(focus, &mut question.inputs);
            offer(question, focus);
            question.close_panel();
        }
    }

    pub fn appraise(&self, inputs: &mut Inputs) -> Head {
        let focus = self.position.any_foe(self.user);
        self.write(focus, inputs);
        self.head(Output::Value, self.user, focus)
    }

    /// An ally is a target only for a move that does no damage, such as Heal Pulse.
    #[inline(never)]
    pub fn offer_orders(&self, question: &mut Question) {
        let (position, user) = (self.position, self.user);
        let me = position.combatant(user);
        let suits_ally = |index| {
            let compiled = position.move_of(user, index);
            compiled.data.aim == Aim::Foe && !compiled.is_attack
        };
        let mut foci = self.foes();
        if !L::DUEL && position.matchup.format.is_multiple() && me.orderable_moves().any(suits_ally) {
            position.on_field().and(me.allies).without(Ids::only(user)).iter().for_each(|ally| foci.insert(ally));
        }
        let (options, is_last) = (self.options(), position.is_last_action());
        self.panels(question, foci, |question, focus| {
            let (is_foe, is_calm) = (L::DUEL || me.foes.contains(focus), position.is_calm(user, focus));
            for option in
                options.iter().filter(|it| !(is_last && it.is_combination) && (is_foe || suits_ally(it.index)))
            {
                let &MoveOption { index, number, sure_against, .. } = option;
                let works = (is_calm && sure_against.contains(focus)) || position.would_work(user, index, focus);
                let prior = if works { self.prior(index, focus) } else { FAILS };
                let head = self.head(Output::Move(number as usize), user, focus);
                question.offer(Answer::Order(Order::of_move(index, focus)), head, prior);
            }
            if !L::DUEL && is_foe {
                self.offer_switches(question, focus, position.legal_switches(user));
            }
        });
    }

    #[inline(always)]
    fn options(&self) -> Cow<'m, [MoveOption]> {
        let (position, me) = (self.position, self.position.combatant(self.user));
        match position.has_usual_options(self.user) {
            true => Cow::Borrowed(&me.options),
            false => position.legal_moves_at(self.user, position.state.place).map(|index| me.option(index)).collect(),
        }
    }

    /// Returns the merit that a working move starts from, by what the engine says it would do now. Training can outweigh it.
    #[inline(always)]
    fn prior(&self, index: MoveIndex, focus: Id) -> f32 {
        let (position, user) = (self.position, self.user);
        let (theirs, mine) = (&position.combatant(focus).profile, &position.combatant(user).profile);
        // The first test of each pair spares the second in most positions.
        if 2 * position.fighter(focus).health <= theirs.full_health && position.knocks_out(user, index, focus) {
            KNOCKS_OUT + if L::DUEL { 0.0 } else { MOST_FOR_DAMAGE }
        } else if 2 * position.fighter(user).energy <= mine.full_energy && !position.can_afford(user, index, focus) {
            EXHAUSTS
        } else if L::DUEL {
            0.0
        } else {
            let share = position.least_damage(user, index, focus) as f32 / theirs.full_health as f32;
            (share * FOR_DAMAGE).min(MOST_FOR_DAMAGE)
        }
    }

    fn offer_switches(&self, question: &mut Question, focus: Id, bench: Ids) {
        for newcomer in bench.iter() {
            question.offer(Answer::Order(Order::switch_to(newcomer)), self.head(Output::ComeIn, newcomer, focus), 0.0);
        }
    }

    fn offer_pass(&self, question: &mut Question, focus: Id) {
        question.offer(
            Answer::Order(Order::default()),
            self.head(Output::Pass, self.user, focus),
            if self.topic == Topic::Withdrawal { STAYS_IN } else { DECLARES_NOTHING },
        );
    }

    #[inline(never)]
    pub fn offer_withdrawals(&self, question: &mut Question) {
        self.panels(question, self.foes(), |question, focus| {
            self.offer_pass(question, focus);
            self.offer_switches(question, focus, self.position.bench(self.user));
        });
    }

    /// Offers to call in the user, who is on the bench.
    #[inline(never)]
    pub fn offer_entry(&self, question: &mut Question) {
        self.panels(question, self.foes(), |question, focus| {
            self.offer_switches(question, focus, Ids::only(self.user));
        });
    }

    /// Returns how many substitutions share each trigger.
    fn run(&self) -> usize {
        self.position.combatant(self.user).strategy().and_then(|it| it.substitutes).map_or(1, usize::from)
    }

    /// Lists the first substitution of each run that concerns a foe, with its index and its trigger's number.
    ///
    /// The foe's moves come first, and then four results for each of the user's. A number skips the empty places of both.
    fn triggers(&self, foe: Id) -> impl Iterator<Item = (usize, (usize, &'m Substitution))> {
        let [me, other] = [self.user, foe].map(|who| self.position.combatant(who));
        let firsts = me.substitutions.iter().enumerate().step_by(self.run());
        let mut foe_moves = 0;
        let numbered = move |(place, run @ (_, it)): (usize, (usize, &'m Substitution))| {
            if matches!(it.trigger, Trigger::FoeOrders(_)) {
                foe_moves += 1;
                return (other.written_place(place), run);
            }
            let own = place - foe_moves;
            (foe_moves + other.empty_places.len() + 4 * me.written_place(own / 4) + own % 4, run)
        };
        firsts.filter(move |(_, substitution)| substitution.concerns(foe)).enumerate().map(numbered)
    }

    #[inline(never)]
    pub fn offer_triggers(&self, question: &mut Question) {
        let (position, me) = (self.position, self.position.combatant(self.user));
        let is_later = position.state.ordering[0] != me.team;
        let planned = self.planned.iter().flat_map(|planned| planned[position.slot_of(self.user)].iter().flatten());
        let is_ordered = |name: &Name| planned.clone().any(|given| me.is_ordered_in(given.order, name));
        let has_effect = |name: &Name| {
            me.moves
                .iter()
                .find(|it| it.name == *name)
                .is_some_and(|it| it.steps.iter().any(|step| step.chance.is_some()))
        };
        let can_fire = |it: &Substitution| match &it.trigger {
            Trigger::Result { of, effect, .. } => is_ordered(of) && (!effect || has_effect(of)),
            Trigger::FoeOrders(_) | Trigger::Faints(..) => true,
        };
        self.panels(question, self.foes(), |question, focus| {
            self.offer_pass(question, focus);
            for (number, (first, it)) in self.triggers(focus) {
                let is_in_force = it.is_ko() == (self.topic == Topic::KoTrigger) && it.positions[usize::from(is_later)];
                if is_in_force && can_fire(it) {
                    let head = self.head(Output::Trigger(number), self.user, focus);
                    question.offer(Answer::Substitution(SubstitutionIndex::at(first)), head, 0.0);
                }
            }
        });
    }

    /// Offers the orders that could follow a trigger, which is given as the first substitution of its run.
    #[inline(never)]
    pub fn offer_substitutes(&self, trigger: SubstitutionIndex, question: &mut Question) {
        let first = usize::from(trigger);
        let place_of_trigger = |foe| Some((foe, self.triggers(foe).find(|(_, (index, _))| *index == first)?.0));
        let (focus, number) = self.foes().iter().find_map(place_of_trigger).expect("the trigger was on offer");
        self.panels(question, Ids::only(focus), |question, focus| {
            self.write_trigger(number, &mut question.inputs);
            for number in 0..self.run() {
                let written = self.position.combatant(self.user).written_place(number);
                let head = self.head(Output::Substitute(written), self.user, focus);
                question.offer(Answer::Substitution(SubstitutionIndex::at(first + number)), head, 0.0);
            }
        });
    }
}
