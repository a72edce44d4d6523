//! Open questions, each with the answers that it takes.

use crate::keyword::listed;
use crate::log::{Told, Tone};
use crate::name::Name;
use crate::reply::Reply;
use crate::sight::Eyes;
use crate::view::{Question, QuestionView};

pub(crate) fn questions(eyes: &Eyes) -> Reply {
    let questions = QuestionView::all(eyes);
    let mut lines: Vec<Told> = questions.iter().map(|it| question_line(it, eyes.is_referee())).collect();
    if lines.is_empty() {
        lines.push(Told::new(Tone::Note, "Nothing is waiting for an answer."));
    }
    Reply::new(lines).with("questions", &questions)
}

pub(super) fn question_line(QuestionView { number, text, question }: &QuestionView, is_referee: bool) -> Told {
    let answers = match question {
        Question::Proposal { .. } if !is_referee => "no, to withdraw it".to_owned(),
        Question::Proposal { weaknesses, .. } if weaknesses.is_empty() => "yes or no".to_owned(),
        Question::Proposal { weaknesses, .. } => {
            format!("yes or no. The victim is weak to {}", listed(weaknesses, "and"))
        }
        Question::Dice { .. } => "the faces, roll or no".to_owned(),
        Question::Goal { goals, .. } => {
            listed(goals.iter().map(|goal| format!("“{goal}”")).chain(["a new goal".into(), "none".into()]), "or")
        }
        Question::Forget { forms, .. } => listed(forms.iter().map(Name::as_str).chain(["once"]), "or"),
    };
    Told::new(Tone::Question, format!("{number}. {text} Follow `answer {number}` with {answers}."))
}
