//! Opening questions, and closing those that events have overtaken (V7).

use crate::refusal::{Hint, Result, refuse, require};
use crate::state::{Asked, BeingId, BodyState, Event, Question, SeatId, Table, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::limits;
use crate::view::question_text;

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

impl Asked {
    fn is_moot(&self, table: &Table) -> bool {
        match self {
            Self::Proposal { seat, victim, .. } => {
                let has_vanished = |victim| table.beings.get(&victim).is_none_or(|victim| victim.role.hidden);
                !table.seats.contains_key(seat) || victim.is_some_and(has_vanished)
            }
            Self::Dice { seat, .. } => !table.seats.contains_key(seat),
            Self::Goal { being } => !table.beings.get(being).is_some_and(|being| {
                being.body_state() == Some(BodyState::Dead)
                    && being.mind.spirit().is_some_and(|spirit| spirit.goal.is_none())
            }),
            Self::Forget { being, form } => {
                table.beings.get(being).is_none_or(|being| being.forms.iter().any(|known| known.is(form)))
            }
        }
    }
}

/// Opens a question that these viewers can see.
pub(crate) fn ask(tx: &mut Transaction, asked: Asked, viewers: Vec<Viewer>) -> Result {
    if let Asked::Forget { being, .. } = asked {
        close(tx, |earlier, _| earlier.form_waiting_for(being).is_some());
    }
    let mut questions = tx.table().questions.clone();
    if let Some((seat, command)) = asked.raised_by() {
        let waiting: Vec<_> =
            questions.open.iter().filter_map(|it| it.asked.raised_by()).filter(|it| it.0 == seat).collect();
        require!(
            !waiting.contains(&(seat, command)),
            RulingNeeded,
            "That is already waiting for an answer.",
            Hint::typing("`questions` shows it.")
        );
        require!(
            waiting.len() < limits::QUESTIONS_PER_SEAT,
            Limit,
            format!("You have {} questions waiting.", waiting.len()),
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
            tx.reply.add("question", number);
        }
    }
    questions.open.push(Question { asked, numbers });
    tx.emit(Event::Questions(questions));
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

/// Closes the questions that events have overtaken.
pub(crate) fn drop_moot(tx: &mut Transaction) {
    close(tx, Asked::is_moot);
}

fn close(tx: &mut Transaction, is_over: impl Fn(&Asked, &Table) -> bool) {
    let table = tx.table();
    if !table.questions.open.iter().any(|question| is_over(&question.asked, table)) {
        return;
    }
    let mut questions = table.questions.clone();
    let closed: Vec<Question> = questions.open.extract_if(.., |question| is_over(&question.asked, table)).collect();
    for (viewer, number) in closed.into_iter().flat_map(|question| question.numbers) {
        tx.tell(vec![viewer], Tone::Note, format!("Question {number} no longer needs an answer."));
    }
    tx.emit(Event::Questions(questions));
}
