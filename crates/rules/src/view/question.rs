//! Open questions, as those who can answer them see them (V7).

use serde::Serialize;

use crate::name::{Name, Text};
use crate::refusal::DiceWanted;
use crate::sight::Eyes;
use crate::state::{self, Asked, Weakness};

/// An open question.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct QuestionView {
    /// The viewer's own number for it, to use with `answer`.
    pub number: u32,
    pub text: String,
    #[serde(flatten)]
    pub question: Question,
}

/// What a question asks, and so how to answer it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Question {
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
    pub(super) fn all(eyes: &Eyes) -> Vec<Self> {
        let table = eyes.table;
        let seen = |open: &state::Question| {
            let number = open.number(eyes.viewer)?;
            let own = |id| Some(&table[id]).filter(|being| eyes.controls(being));
            let question = match &open.asked {
                Asked::Proposal { command, victim, .. } => Question::Proposal {
                    command: command.clone(),
                    attack: victim.is_some(),
                    weaknesses: victim
                        .filter(|_| eyes.is_referee())
                        .map(|id| table[id].secrets.weaknesses.clone())
                        .unwrap_or_default(),
                },
                Asked::Dice { wanted, .. } => Question::Dice { dice: wanted.clone() },
                Asked::Goal { being } => {
                    own(*being).map(|it| Question::Goal { being: it.name.clone(), goals: it.sheet.goals.clone() })?
                }
                Asked::Forget { being, form } => own(*being).map(|it| Question::Forget {
                    being: it.name.clone(),
                    form: form.clone(),
                    forms: it.forms.clone(),
                })?,
            };
            Some(Self { number, text: open.asked.sentence(table), question })
        };
        table.questions.open.iter().filter_map(seen).collect()
    }
}
