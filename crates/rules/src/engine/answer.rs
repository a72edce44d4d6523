//! Answering an open question (V7).

use crate::access::permission::{self, must_control};
use crate::astral::shift;
use crate::command::{Answer, Face, Options};
use crate::effect::fate;
use crate::refusal::{Hint, Refusal, Result, refuse, require};
use crate::state::{Asked, Event, Ruled, SeatId, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::keyword::keywords;
use crate::value::name::Text;
use crate::view::roll_purpose;

keywords! {
    /// The answer to a proposal.
    Verdict { Yes = "yes" | "y" | "allow", No = "no" | "n" | "deny" | "none" }
}

/// Which dice a command gets.
pub(super) enum Throw {
    /// Those on its line, if any.
    AsTyped,
    /// Those on its line, or else the table's, with nobody asked.
    Unasked,
    /// These, which were given in answer to a question. None means that its line's no longer fit.
    Faces(Vec<Face>),
    /// The table's, whatever its line says.
    Rolled,
}

/// A player's waiting command, which an answer has let go ahead.
pub(super) struct Resumed {
    pub seat: SeatId,
    pub line: String,
    pub ruled: Option<Ruled>,
    pub throw: Throw,
}

pub(super) fn answer(tx: &mut Transaction, answer: &Answer) -> Result<Option<Resumed>> {
    let Answer { number, words, edge, damage, literal } = answer;
    let mut questions = tx.table().questions.clone();
    let Some(index) = questions.open.iter().position(|question| question.number(tx.speaker) == Some(*number)) else {
        refuse!(UnknownName, "There is no open question {number}.", Hint::typing("`questions` lists them."));
    };
    let asked = questions.open.remove(index).asked;
    tx.emit(Event::Questions(questions));

    let verdict = words.as_str().parse().ok().filter(|_| !literal);
    if let Asked::Goal { being } | Asked::Forget { being, .. } = &asked {
        must_control::<Refusal>(&tx.viewpoint(), &tx[*being])?;
    }
    match (asked, verdict) {
        (Asked::Goal { being }, _) => fate::stay_or_go(tx, being, goal(words, *literal)?),
        (Asked::Forget { being, form }, _) => shift::make_room(tx, being, form, parsed(words.as_str())?)?,
        (Asked::Proposal { seat, gist, .. }, Some(Verdict::No)) => {
            decline(tx, seat, &format!("the request for {gist}"))
        }
        (Asked::Dice { seat, command, .. }, Some(Verdict::No)) => decline(tx, seat, &roll_purpose(&command)),
        (Asked::Proposal { seat, command, gist, .. }, _) => {
            parsed::<Verdict>(words.as_str())?;
            require!(
                tx.speaker == Viewer::Referee,
                RefereeOnly,
                "Only the referee can agree to this.",
                "You can withdraw it."
            );
            let ruled = Ruled { edge: *edge, damage: *damage };
            let changed = if ruled == Ruled::default() { "" } else { ", on the referee's own terms" };
            let text = format!("The referee grants the request for {gist}{changed}.");
            tx.tell(vec![Viewer::Referee, Viewer::Seat(seat)], Tone::Note, text);
            // Dice that were typed for another edge would be the wrong number.
            let throw = if ruled.edge.is_some() { Throw::Faces(Vec::new()) } else { Throw::AsTyped };
            return Ok(Some(Resumed { seat, line: command, ruled: Some(ruled), throw }));
        }
        (Asked::Dice { seat, command, ruled, .. }, _) => {
            return Ok(Some(Resumed { seat, line: command, ruled, throw: throw(tx, words.as_str())? }));
        }
    }
    Ok(None)
}

fn parsed<T: std::str::FromStr<Err: std::fmt::Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|error: T::Err| Refusal::new(Code::BadValue, error.to_string()).about(Answer::words))
}

/// The goal that an answer names, if it names one.
fn goal(words: &Text, is_literal: bool) -> Result<Option<Text>> {
    let is_one_of = |set: &[&str]| !is_literal && set.iter().any(|word| word.eq_ignore_ascii_case(words.as_str()));
    require!(!is_one_of(&["yes", "y"]), BadValue, "Which goal?", "Answer with its words, or with none.");
    Ok((!is_one_of(&["none", "no", "n"])).then(|| words.clone()))
}

fn throw(tx: &Transaction, words: &str) -> Result<Throw> {
    if words.eq_ignore_ascii_case(Options::roll.name) {
        return Ok(Throw::Rolled);
    }
    permission::must_be_free_to_type_dice(tx.table(), tx.speaker)?;
    words.split([',', ' ']).filter(|face| !face.is_empty()).map(parsed).collect::<Result<_>>().map(Throw::Faces)
}

fn decline(tx: &mut Transaction, seat: SeatId, what: &str) {
    let player = Viewer::Seat(seat);
    let verb = if tx.speaker == player { "withdraws" } else { "turns down" };
    let text = format!("{} {verb} {what}.", tx.table().name_of(tx.speaker));
    tx.tell(vec![Viewer::Referee, player], Tone::Note, text);
}
