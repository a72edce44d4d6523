//! Answering an open question (V7).

use crate::access::permission::{self, must_control};
use crate::astral::shift;
use crate::command::{Answer, Face, Options};
use crate::effect::fate;
use crate::refusal::{Hint, Refusal, Result, refuse, require};
use crate::state::{Asked, Event, Question, Ruled, SeatId, Thrown, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::keyword::keywords;
use crate::value::name::Text;
use crate::value::quantity::Damage;
use crate::value::wording::listed;
use crate::view::{Claim, roll_purpose};

keywords! {
    /// The answer to a proposal.
    Verdict { Yes = "yes" | "y" | "allow", Plain = "plain", No = "no" | "n" | "deny" | "none" }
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
    /// Those on its line, and these for players' Constitution checks.
    WithChecks(Vec<Thrown>),
}

/// A waiting command, which an answer has let go ahead.
pub(super) struct Resumed {
    pub speaker: Viewer,
    pub line: String,
    /// The round in which it was given.
    pub round: Option<u32>,
    pub ruled: Option<Ruled>,
    pub throw: Throw,
}

pub(super) fn answer(tx: &mut Transaction, answer: &Answer) -> Result<Option<Resumed>> {
    let Answer { number, words, literal, .. } = answer;
    let mut questions = tx.table().questions.clone();
    let Some(index) = questions.open.iter().position(|question| question.number(tx.speaker) == Some(*number)) else {
        refuse!(UnknownName, "There is no open question {number}.", Hint::typing("`questions` lists them."));
    };
    let Question { asked, round, .. } = questions.open.remove(index);
    tx.emit(Event::Questions(questions));

    let verdict = words.as_str().parse().ok().filter(|_| !literal);
    if let Asked::Goal { being } | Asked::Check { being, .. } | Asked::Forget { being, .. } = &asked {
        must_control::<Refusal>(&tx.viewpoint(), &tx[*being])?;
    }
    match (asked, verdict) {
        (Asked::Goal { being }, _) => fate::stay_or_go(tx, being, goal(words, *literal)?),
        (Asked::Forget { being, form }, _) => shift::make_room(tx, being, form, parsed(words.as_str())?)?,
        (Asked::Proposal { seat, gist, .. }, Some(Verdict::No)) => {
            decline(tx, seat, &format!("the request for {gist}"))
        }
        (Asked::Dice { seat, command, .. }, Some(Verdict::No)) => decline(tx, seat, &roll_purpose(&command)),
        (Asked::Check { being, .. }, Some(Verdict::No)) => {
            require!(
                tx.speaker == Viewer::Referee,
                RefereeOnly,
                "Only the referee can stop time passing.",
                "The table can roll for you."
            );
            tx.tell(tx.controllers(being), Tone::Note, "No time passes after all.".to_owned());
        }
        (Asked::Proposal { seat, command, gist, .. }, _) => {
            let (ruled, throw) = rule_on(tx, answer, seat, &command, &gist)?;
            return Ok(Some(Resumed { speaker: Viewer::Seat(seat), line: command, round, ruled: Some(ruled), throw }));
        }
        (Asked::Dice { seat, command, ruled, .. }, _) => {
            let throw = faces(tx, words.as_str())?.map_or(Throw::Rolled, Throw::Faces);
            return Ok(Some(Resumed { speaker: Viewer::Seat(seat), line: command, round, ruled, throw }));
        }
        (Asked::Check { being, command, mut thrown, .. }, _) => {
            thrown.push((being, faces(tx, words.as_str())?.into_iter().flatten().map(|Face(face)| face).collect()));
            let throw = Throw::WithChecks(thrown);
            return Ok(Some(Resumed { speaker: Viewer::Referee, line: command, round: None, ruled: None, throw }));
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

/// The faces in an answer, or none if it lets the table roll.
fn faces(tx: &Transaction, words: &str) -> Result<Option<Vec<Face>>> {
    if words.eq_ignore_ascii_case(Options::roll.name) {
        return Ok(None);
    }
    permission::must_be_free_to_type_dice(tx.table(), tx.speaker)?;
    let faces: Vec<_> = words.split([',', ' ']).filter(|face| !face.is_empty()).map(parsed).collect::<Result<_>>()?;
    require!(!faces.is_empty(), WrongDice, "There are no faces in that.");
    Ok(Some(faces))
}

/// Lets a proposal go ahead, and says on what terms.
fn rule_on(tx: &mut Transaction, answer: &Answer, seat: SeatId, command: &str, gist: &str) -> Result<(Ruled, Throw)> {
    let verdict: Verdict = parsed(answer.words.as_str())?;
    require!(tx.speaker == Viewer::Referee, RefereeOnly, "Only the referee can agree to this.", "You can withdraw it.");
    let audience = vec![Viewer::Referee, Viewer::Seat(seat)];
    let Some(claim) = Claim::of(tx.table(), command) else {
        tx.tell(audience, Tone::Note, format!("The referee grants the request for {gist}."));
        return Ok((Ruled::default(), Throw::AsTyped));
    };
    let (edge, damage) =
        if verdict == Verdict::Plain { (claim.remembered_edge, Damage::MIN) } else { (claim.edge, claim.damage) };
    let (edge, damage) = (answer.edge.unwrap_or(edge), answer.damage.unwrap_or(damage));

    let edge_words = (edge != claim.remembered_edge).then(|| edge.phrase().to_owned());
    let terms = listed(edge_words.into_iter().chain((damage > Damage::MIN).then(|| format!("{damage} damage"))), "and");
    let what = roll_purpose(command);
    let ruling = if terms.is_empty() { format!("that {what} is a plain one") } else { format!("{terms} for {what}") };
    tx.tell(audience, Tone::Note, format!("The referee rules {ruling}."));
    // Dice that were typed for another edge can be the wrong number.
    let throw = if edge.dice() == claim.edge.dice() { Throw::AsTyped } else { Throw::Faces(Vec::new()) };
    Ok((Ruled { edge: Some(edge), damage: Some(damage) }, throw))
}

fn decline(tx: &mut Transaction, seat: SeatId, what: &str) {
    let player = Viewer::Seat(seat);
    let verb = if tx.speaker == player { "withdraws" } else { "turns down" };
    let text = format!("{} {verb} {what}.", tx.table().name_of(tx.speaker));
    tx.tell(vec![Viewer::Referee, player], Tone::Note, text);
}
