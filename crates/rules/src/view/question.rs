//! Open questions, as those who can answer them see them (V7).

use serde::Serialize;

use crate::access::sight::Viewpoint;
use crate::command::{Action, Attack, Command, RollDice, Shift};
use crate::mechanics::dice_wanted::DiceWanted;
use crate::state::{Asked, SeatId, Table, Viewer, Weakness};
use crate::value::name::{Name, Text};
use crate::value::wording::listed;

/// An open question.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct QuestionView {
    /// The viewer's own number for it, to use with `answer`.
    pub number: u32,
    pub text: String,
    #[serde(flatten)]
    pub kind: QuestionKind,
}

/// What a question asks, and so how to answer it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum QuestionKind {
    /// `yes` or `no`. A player can only withdraw their own, with `no`.
    Proposal {
        command: String,
        /// Whether it is an attack, which `--edge` and `--damage` can change.
        attack: bool,
        /// For the referee alone: the victim's recorded weaknesses (A18).
        weaknesses: Vec<Weakness>,
    },
    /// The faces, `roll` to let the table roll, or `no`.
    Dice { dice: Vec<DiceWanted> },
    /// A goal, recorded or new, or `none`.
    Goal { being: Name, goals: Vec<Text> },
    /// One of `forms`, or `once` to keep them all.
    Forget { being: Name, form: Name, forms: Vec<Name> },
}

impl QuestionView {
    pub(crate) fn all(viewpoint: &Viewpoint) -> Vec<Self> {
        let table = viewpoint.table;
        let seen = |open: &crate::state::Question| {
            let number = open.number(viewpoint.viewer)?;
            let own = |id| Some(&table[id]).filter(|being| viewpoint.controls(being));
            let kind = match &open.asked {
                Asked::Proposal { command, victim, .. } => QuestionKind::Proposal {
                    command: command.clone(),
                    attack: victim.is_some(),
                    weaknesses: victim
                        .filter(|_| viewpoint.is_referee())
                        .map(|id| table[id].secrets.weaknesses.clone())
                        .unwrap_or_default(),
                },
                Asked::Dice { wanted, .. } => QuestionKind::Dice { dice: wanted.clone() },
                Asked::Goal { being } => own(*being)
                    .map(|it| QuestionKind::Goal { being: it.name.clone(), goals: it.sheet.goals.clone() })?,
                Asked::Forget { being, form } => own(*being).map(|it| QuestionKind::Forget {
                    being: it.name.clone(),
                    form: form.clone(),
                    forms: it.forms.clone(),
                })?,
            };
            Some(Self { number, text: question_text(&open.asked, table), kind })
        };
        table.questions.open.iter().filter_map(seen).collect()
    }
}

/// A question as a sentence.
pub(crate) fn question_text(asked: &Asked, table: &Table) -> String {
    let player = |seat: &SeatId| table.name_of(Viewer::Seat(*seat));
    match asked {
        Asked::Proposal { seat, gist, .. } => format!("{} asks for {gist}.", player(seat)),
        Asked::Dice { seat, command, wanted, .. } => {
            format!("{} rolls {} for {}.", player(seat), listed(wanted, "and"), roll_purpose(command))
        }
        Asked::Goal { being } => {
            format!("{}'s body is dead. What goal, if any, keeps the spirit here?", table[*being].name)
        }
        Asked::Forget { being, form } => {
            format!("{} can hold no more forms. Which one makes room for {form}?", table[*being].name)
        }
    }
}

/// What the dice of a waiting command are for.
pub(crate) fn roll_purpose(saved_command: &str) -> String {
    match saved_command.parse().map(|command: Command| command.action) {
        Ok(Action::Attack(Attack { name, victim, .. })) => format!("{name}'s attack on {victim}"),
        Ok(Action::Shift(Shift { name, form, .. })) => format!("{name}'s shift into {form}"),
        Ok(Action::RollDice(RollDice { expression, by: Some(name), .. })) => format!("{name}'s roll of {expression}"),
        Ok(Action::RollDice(RollDice { expression, .. })) => format!("a roll of {expression}"),
        _ => "their move".to_owned(),
    }
}
