//! Open questions, as those who can answer them see them (V7).

use serde::Serialize;

use crate::access::sight::Viewpoint;
use crate::access::waiting;
use crate::command::{Action, Attack, Command, RollDice, Shift};
use crate::mechanics::combat::Edge;
use crate::mechanics::dice_wanted::DiceWanted;
use crate::state::{Asked, Question, SeatId, Table, Viewer, Weakness};
use crate::value::name::{Name, Text};
use crate::value::quantity::Damage;
use crate::value::wording::listed;

/// An open question.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct QuestionView {
    /// The viewer's own number for it, to use with `answer`.
    pub number: u32,
    pub text: String,
    /// Why its command could not go ahead just now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed: Option<String>,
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
        /// For the referee alone: what an attack claims.
        #[serde(skip_serializing_if = "Option::is_none")]
        claim: Option<Claim>,
    },
    /// The faces, `roll` to let the table roll, or `no`.
    Dice {
        dice: Vec<DiceWanted>,
        /// Whether the viewer can answer `no`.
        can_decline: bool,
    },
    /// A goal, recorded or new, or `none`.
    Goal { being: Name, goals: Vec<Text> },
    /// One of `forms`, or `once` to keep them all.
    Forget { being: Name, form: Name, forms: Vec<Name> },
}

/// The parts of an attack that the referee can rule on apart.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Claim {
    /// The edge that it would have if it were allowed as it is.
    pub edge: Edge,
    /// The edge that the table's rulings give.
    pub remembered_edge: Edge,
    pub damage: Damage,
}

impl Claim {
    /// The claim of a waiting command, if that is an attack whose two sides are still on the plane.
    pub(crate) fn of(table: &Table, saved_command: &str) -> Option<Self> {
        let Action::Attack(attack) = saved_command.parse::<Command>().ok()?.action else { return None };
        let [attacker, victim] = forms_worn(table, &attack)?;
        let remembered_edge = table.edge(&attacker, &victim);
        let (edge, damage) = (attack.edge.unwrap_or(remembered_edge), attack.damage.unwrap_or(Damage::MIN));
        Some(Self { edge, remembered_edge, damage })
    }
}

/// The forms of an attack's two sides, if both are on the plane.
fn forms_worn(table: &Table, attack: &Attack) -> Option<[Name; 2]> {
    let referee = Viewpoint::new(table, Viewer::Referee);
    let form = |name| Some(table[referee.find(name).ok()?].mind.astral()?.form.clone());
    Some([form(&attack.name)?, form(&attack.victim)?])
}

/// The forms that the two sides wear now, if this asks for a ruling on an attack.
pub(crate) fn forms_in_claim(table: &Table, asked: &Asked) -> Option<[Name; 2]> {
    let Asked::Proposal { command, .. } = asked else { return None };
    let Action::Attack(attack) = command.parse::<Command>().ok()?.action else { return None };
    forms_worn(table, &attack)
}

/// Warns that a claim was made about other forms. The claimant may not have seen the shift, so it is for the referee.
fn change_of_forms(table: &Table, question: &Question) -> Option<String> {
    let before = question.forms.as_ref()?;
    let now = forms_in_claim(table, &question.asked).filter(|now| now != before)?;
    Some(format!(" The forms have changed since: it is now {} against {}.", now[0].as_form(), now[1].as_form()))
}

impl QuestionView {
    pub(crate) fn all(viewpoint: &Viewpoint) -> Vec<Self> {
        let table = viewpoint.table;
        let seen = |open: &Question| {
            let number = open.number(viewpoint.viewer)?;
            let own = |id| Some(&table[id]).filter(|being| viewpoint.controls(being));
            let kind = match &open.asked {
                Asked::Proposal { command, victim, .. } => QuestionKind::Proposal {
                    command: command.clone(),
                    attack: victim.is_some(),
                    claim: Claim::of(table, command).filter(|_| viewpoint.is_referee()),
                    weaknesses: victim
                        .filter(|_| viewpoint.is_referee())
                        .map(|id| table[id].secrets.weaknesses.clone())
                        .unwrap_or_default(),
                },
                Asked::Dice { wanted, .. } => QuestionKind::Dice { dice: wanted.clone(), can_decline: true },
                Asked::Check { being, wanted, .. } => own(*being)
                    .map(|_| QuestionKind::Dice { dice: wanted.clone(), can_decline: viewpoint.is_referee() })?,
                Asked::Goal { being } => own(*being)
                    .map(|it| QuestionKind::Goal { being: it.name.clone(), goals: it.sheet.goals.clone() })?,
                Asked::Forget { being, form } => own(*being).map(|it| QuestionKind::Forget {
                    being: it.name.clone(),
                    form: form.clone(),
                    forms: it.forms.clone(),
                })?,
            };
            let closed = waiting::obstacle(table, open).map(|obstacle| obstacle.cause);
            let mut text = question_text(&open.asked, table);
            text.extend(change_of_forms(table, open).filter(|_| viewpoint.is_referee()));
            Some(Self { number, closed, text, kind })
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
        Asked::Check { being, at, wanted, .. } => {
            let at = at.to_the_minute();
            format!("Roll {} for {}'s Constitution check on {at}.", listed(wanted, "and"), table[*being].name)
        }
        Asked::Goal { being } => {
            format!("{}'s body is dead. What goal, if any, keeps the spirit here?", table[*being].name)
        }
        Asked::Forget { being, form } => {
            format!("{} can hold no more forms. Which one makes room for {form}?", table[*being].name)
        }
    }
}

/// A waiting command that rolls dice, in a few words.
pub(crate) fn roll_purpose(saved_command: &str) -> String {
    match saved_command.parse().map(|command: Command| command.action) {
        Ok(Action::Attack(Attack { name, victim, .. })) => format!("{name}'s attack on {victim}"),
        Ok(Action::Shift(Shift { name, form, .. })) => format!("{name}'s shift into {form}"),
        Ok(Action::RollDice(RollDice { expression, by: Some(name), .. })) => format!("{name}'s roll of {expression}"),
        Ok(Action::RollDice(RollDice { expression, .. })) => format!("a roll of {expression}"),
        _ => "their move".to_owned(),
    }
}
