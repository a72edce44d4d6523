//! Open questions, each with the answers that it takes.

use crate::access::sight::Viewpoint;
use crate::command::ShowQuestions;
use crate::refusal::Result;
use crate::state::{Sentence, Tone};
use crate::transaction::Reply;
use crate::value::name::Name;
use crate::value::wording::listed;
use crate::view::{QuestionKind, QuestionView};

pub(crate) fn questions(viewpoint: &Viewpoint, _: &ShowQuestions) -> Result<Reply> {
    let questions = QuestionView::all(viewpoint);
    let mut lines: Vec<Sentence> = questions.iter().map(|it| question_line(it, viewpoint.is_referee())).collect();
    if lines.is_empty() {
        lines.push(Sentence::new(Tone::Note, "Nothing is waiting for an answer."));
    }
    Ok(Reply::new(lines).with("questions", questions))
}

pub(super) fn question_line(QuestionView { number, text, kind, .. }: &QuestionView, is_referee: bool) -> Sentence {
    let answers = match kind {
        QuestionKind::Proposal { .. } if !is_referee => "no, to withdraw it".to_owned(),
        QuestionKind::Proposal { attack: false, .. } => "yes or no".to_owned(),
        QuestionKind::Proposal { weaknesses, .. } if weaknesses.is_empty() => "yes, plain or no".to_owned(),
        QuestionKind::Proposal { weaknesses, .. } => {
            format!("yes, plain or no. The victim is weak to {}", listed(weaknesses, "and"))
        }
        QuestionKind::Dice { can_decline: false, .. } => "the faces or roll".to_owned(),
        QuestionKind::Dice { .. } => "the faces, roll or no".to_owned(),
        QuestionKind::Goal { goals, .. } => {
            listed(goals.iter().map(|goal| format!("“{goal}”")).chain(["a new goal".into(), "none".into()]), "or")
        }
        QuestionKind::Forget { forms, .. } => listed(forms.iter().map(Name::as_str).chain(["once"]), "or"),
    };
    Sentence::new(Tone::Question, format!("{number}. {text} Follow `answer {number}` with {answers}."))
}
