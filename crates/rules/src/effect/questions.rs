//! Opening questions, and closing those that events have overtaken (V7).

use crate::access::sight::Viewpoint;
use crate::access::waiting;
use crate::command::{Command, Verb};
use crate::refusal::{Hint, Result, refuse, require};
use crate::state::{Asked, BeingId, BodyState, Event, Question, SeatId, Table, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::clock::Clock;
use crate::value::code::Code;
use crate::value::limits;
use crate::view::{forms_in_claim, question_text};

impl Transaction<'_> {
    /// Stops a player's command until the referee has agreed to it. `gist` follows "asks for".
    pub fn seek_ruling(&mut self, gist: impl FnOnce() -> String, victim: Option<BeingId>) -> Result {
        if self.speaker == Viewer::Referee || self.ruled.is_some() || self.preview {
            return Ok(());
        }
        self.proposal = Some((gist(), victim));
        refuse!(RulingNeeded, "This needs the referee's ruling.")
    }

    /// Like [`Transaction::seek_ruling`], for what a player may do freely outside an encounter.
    pub fn seek_ruling_in_encounter(&mut self, gist: impl FnOnce() -> String) -> Result {
        if self.table().encounter.is_some() { self.seek_ruling(gist, None) } else { Ok(()) }
    }
}

/// Why a question can no longer be answered, if it cannot. That is empty where the log already shows why.
fn lapse(question: &Question, table: &Table) -> Option<String> {
    let is_moot = match &question.asked {
        Asked::Proposal { victim: Some(id), .. } if !table.beings.contains_key(id) => true,
        Asked::Proposal { seat, .. } | Asked::Dice { seat, .. } => !table.seats.contains_key(seat),
        Asked::Check { being, since, .. } => {
            table.clock != *since || table.beings.get(being).is_none_or(|being| being.mind.spirit().is_none())
        }
        Asked::Goal { being } => !table.beings.get(being).is_some_and(|being| {
            being.body_state() == Some(BodyState::Dead)
                && being.mind.spirit().is_some_and(|spirit| spirit.goal.is_none())
        }),
        Asked::Forget { being, form } => {
            table.beings.get(being).is_none_or(|being| being.forms.iter().any(|known| known.is(form)))
        }
    };
    if is_moot {
        return Some(String::new());
    }
    let obstacle = waiting::obstacle(table, question).filter(|obstacle| !waiting::can_pass(obstacle))?;
    let is_told_already = matches!(obstacle.code, Code::UnknownName | Code::NotYours | Code::TypedDiceOff);
    Some(if is_told_already { String::new() } else { format!(" {}", obstacle.cause) })
}

/// Opens a question that these viewers can see.
pub(crate) fn ask(tx: &mut Transaction, asked: Asked, viewers: Vec<Viewer>) -> Result {
    if let Asked::Forget { being, .. } = asked {
        close(tx, |earlier, _| earlier.asked.form_waiting_for(being).map(|_| String::new()));
    }
    if let Asked::Check { .. } = asked {
        close(tx, |earlier, _| matches!(earlier.asked, Asked::Check { .. }).then(String::new));
    }
    let mut questions = tx.table().questions.clone();
    // A command that has waited already keeps its place.
    if let Some((seat, command)) = asked.raised_by().filter(|_| !tx.is_resumed) {
        must_not_be_waiting(tx.table(), seat, command)?;
        let waiting = questions.open.iter().filter_map(|it| it.asked.raised_by()).filter(|it| it.0 == seat).count();
        require!(
            waiting < limits::QUESTIONS_PER_SEAT,
            Limit,
            format!("You have {waiting} questions waiting."),
            "Withdraw one first."
        );
    }
    let mut count = |viewer: Viewer| {
        let before = questions.shown.extract_if(.., |(who, _)| *who == viewer).next();
        let numbered = (viewer, before.map_or(1, |(_, shown)| shown.wrapping_add(1)));
        questions.shown.push(numbered);
        numbered
    };
    let numbers: Vec<_> = viewers.into_iter().map(&mut count).collect();
    let sentence = question_text(&asked, tx.table());
    for (viewer, number) in &numbers {
        tx.tell(vec![*viewer], Tone::Question, format!("Question {number}: {sentence}"));
        if *viewer == tx.speaker {
            tx.reply.add("question", *number);
        }
    }
    let round = if tx.is_resumed { tx.given_in_round } else { tx.table().encounter.as_ref().map(|it| it.round) };
    let forms = forms_in_claim(tx.table(), &asked);
    let question = Question { asked, numbers, round, forms };
    waiting::obstacle(tx.table(), &question).map_or(Ok(()), Err)?;
    questions.open.push(question);
    tx.emit(Event::Questions(questions));
    Ok(())
}

/// Refuses a command that this player has given already, or that needs the same action of this round as one that waits.
pub(crate) fn must_not_be_waiting(table: &Table, seat: SeatId, command: &str) -> Result {
    let action_of = |line: &str| {
        let command = line.parse::<Command>().ok().filter(|it| matches!(it.verb(), Verb::Attack | Verb::Shift))?;
        Some((command.verb(), Viewpoint::new(table, Viewer::Seat(seat)).find(&command.beings().next()?).ok()?))
    };
    let round = table.encounter.as_ref().map(|it| it.round);
    let action = round.and_then(|_| action_of(command));
    let clashes = |question: &Question| {
        let Some((_, waiting)) = question.asked.raised_by().filter(|(by, _)| *by == seat) else { return false };
        waiting == command || (action.is_some() && question.round == round && action == action_of(waiting))
    };
    require!(
        !table.questions.open.iter().any(clashes),
        RulingNeeded,
        "That is already waiting for an answer.",
        Hint::typing("`questions` shows it.")
    );
    Ok(())
}

pub(crate) fn propose(tx: &mut Transaction, seat: SeatId, command: &str) -> Result {
    let (gist, victim) = tx.proposal.take().unwrap_or_default();
    ask(
        tx,
        Asked::Proposal { seat, command: command.to_owned(), gist, victim },
        vec![Viewer::Referee, Viewer::Seat(seat)],
    )
}

pub(crate) fn ask_dice(tx: &mut Transaction, seat: SeatId, command: &str) -> Result {
    let wanted = std::mem::take(&mut tx.dice.wanted);
    ask(
        tx,
        Asked::Dice { seat, command: command.to_owned(), wanted, ruled: tx.ruled },
        vec![Viewer::Referee, Viewer::Seat(seat)],
    )
}

/// Puts the referee's command aside until a player has thrown for the check that it came to.
pub(crate) fn ask_check(tx: &mut Transaction, (being, at): (BeingId, Clock), command: String) -> Result {
    let (wanted, thrown) = (std::mem::take(&mut tx.dice.wanted), tx.thrown.take().unwrap_or_default());
    ask(tx, Asked::Check { being, at, wanted, command, since: tx.table().clock, thrown }, tx.controllers(being))
}

/// Closes the questions that events have overtaken.
pub(crate) fn drop_moot(tx: &mut Transaction) {
    close(tx, lapse);
}

/// Closes each question for which there is a reason, and tells those who could see it.
fn close(tx: &mut Transaction, reason: impl Fn(&Question, &Table) -> Option<String>) {
    let reasons: Vec<_> = tx.table().questions.open.iter().map(|question| reason(question, tx.table())).collect();
    if reasons.iter().all(Option::is_none) {
        return;
    }
    let mut questions = tx.table().questions.clone();
    for (question, reason) in std::mem::take(&mut questions.open).into_iter().zip(reasons) {
        let Some(why) = reason else {
            questions.open.push(question);
            continue;
        };
        for (viewer, number) in question.numbers {
            tx.tell(vec![viewer], Tone::Note, format!("Question {number} no longer needs an answer.{why}"));
        }
    }
    tx.emit(Event::Questions(questions));
}
