//! Asking and answering open questions (V7).

use crate::action::must_control;
use crate::astral::shift;
use crate::command::Args;
use crate::cup::Face;
use crate::keyword::{keywords, listed};
use crate::limits;
use crate::log::Tone;
use crate::name::{Name, Text};
use crate::perform::{Throw, authorise, may_type_dice, perform};
use crate::refusal::{Code, Refusal, Result, refuse, require};
use crate::reply::Reply;
use crate::spirit::journey;
use crate::state::{Asked, BeingId, BodyState, Event, Question, Ruled, SeatId, Table, Viewer};
use crate::turn::Turn;

keywords! {
    /// The answer to a proposal.
    Verdict { Yes = "yes" | "y" | "allow", No = "no" | "n" | "deny" | "none" }
}

impl Turn<'_> {
    /// Stops a player's command until the referee has agreed to it. `gist` follows "asks for".
    pub fn seek_ruling(&mut self, gist: impl FnOnce() -> String, victim: Option<BeingId>) -> Result {
        if self.speaker == Viewer::Referee || self.ruled.is_some() || self.preview {
            return Ok(());
        }
        self.proposal = Some((gist(), victim));
        refuse!(RulingNeeded, "This needs the referee's ruling.")
    }

    /// Like [`Turn::seek_ruling`], for what a player may do freely outside an encounter.
    pub fn seek_ruling_in_encounter(&mut self, gist: impl FnOnce() -> String) -> Result {
        if self.table().encounter.is_some() { self.seek_ruling(gist, None) } else { Ok(()) }
    }
}

impl Asked {
    /// The new form that waits for room in this being's repertoire, if that is what is asked.
    pub(crate) fn form_waiting_for(&self, id: BeingId) -> Option<&Name> {
        match self {
            Self::Forget { being, form } if *being == id => Some(form),
            _ => None,
        }
    }

    /// The question as a sentence.
    pub(crate) fn sentence(&self, table: &Table) -> String {
        let player = |seat: &SeatId| table.name_of(Viewer::Seat(*seat));
        match self {
            Self::Proposal { seat, gist, .. } => format!("{} asks for {gist}.", player(seat)),
            Self::Dice { seat, command, wanted, .. } => {
                format!("{} rolls {} for: {command}", player(seat), listed(wanted, "and"))
            }
            Self::Goal { being } => {
                format!("{}'s body is dead. What goal, if any, keeps the spirit here?", table[*being].name)
            }
            Self::Forget { being, form } => {
                format!("{} can hold no more forms. Which one makes room for {form}?", table[*being].name)
            }
        }
    }

    fn raised_by(&self) -> Option<(SeatId, &str)> {
        match self {
            Self::Proposal { seat, command, .. } | Self::Dice { seat, command, .. } => Some((*seat, command)),
            Self::Goal { .. } | Self::Forget { .. } => None,
        }
    }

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
pub(crate) fn ask(turn: &mut Turn, asked: Asked, viewers: Vec<Viewer>) -> Result {
    if let Asked::Forget { being, .. } = asked {
        close(turn, |earlier, _| earlier.form_waiting_for(being).is_some());
    }
    let mut questions = turn.table().questions.clone();
    if let Some((seat, command)) = asked.raised_by() {
        let waiting: Vec<_> =
            questions.open.iter().filter_map(|it| it.asked.raised_by()).filter(|it| it.0 == seat).collect();
        require!(
            !waiting.contains(&(seat, command)),
            RulingNeeded,
            "That is already waiting for an answer. `questions` shows it."
        );
        require!(
            waiting.len() < limits::QUESTIONS_PER_SEAT,
            Limit,
            "You have {} questions waiting. Withdraw one with `answer N no`.",
            waiting.len()
        );
    }
    let mut count = |viewer: Viewer| {
        let before = questions.shown.extract_if(.., |(who, _)| *who == viewer).next();
        let numbered = (viewer, before.map_or(1, |(_, shown)| shown.wrapping_add(1)));
        questions.shown.push(numbered);
        numbered
    };
    let numbers: Vec<_> = viewers.into_iter().map(&mut count).collect();
    let sentence = asked.sentence(turn.table());
    for (viewer, number) in &numbers {
        turn.tell(vec![*viewer], Tone::Question, format!("Question {number}: {sentence}"));
        if *viewer == turn.speaker {
            turn.reply.add("question", number);
        }
    }
    questions.open.push(Question { asked, numbers });
    turn.emit(Event::Questions(questions));
    Ok(())
}

pub(crate) fn propose(turn: &mut Turn, seat: SeatId, command: &str) -> Result {
    let (gist, victim) = turn.proposal.take().unwrap_or_default();
    ask(
        turn,
        Asked::Proposal { seat, command: command.to_owned(), gist, victim },
        vec![Viewer::Referee, Viewer::Seat(seat)],
    )
}

pub(crate) fn ask_dice(turn: &mut Turn, seat: SeatId, command: &str) -> Result {
    let wanted = std::mem::take(&mut turn.cup.wanted);
    ask(
        turn,
        Asked::Dice { seat, command: command.to_owned(), wanted, ruled: turn.ruled },
        vec![Viewer::Referee, Viewer::Seat(seat)],
    )
}

/// Closes the questions that events have overtaken.
pub(crate) fn drop_moot(turn: &mut Turn) {
    close(turn, Asked::is_moot);
}

fn close(turn: &mut Turn, is_over: impl Fn(&Asked, &Table) -> bool) {
    let table = turn.table();
    if !table.questions.open.iter().any(|question| is_over(&question.asked, table)) {
        return;
    }
    let mut questions = table.questions.clone();
    let closed: Vec<Question> = questions.open.extract_if(.., |question| is_over(&question.asked, table)).collect();
    for (viewer, number) in closed.into_iter().flat_map(|question| question.numbers) {
        turn.tell(vec![viewer], Tone::Note, format!("Question {number} no longer needs an answer."));
    }
    turn.emit(Event::Questions(questions));
}

pub(crate) fn answer(turn: &mut Turn, args: &Args) -> Result {
    let number: u32 = args.next()?;
    let mut questions = turn.table().questions.clone();
    let Some(index) = questions.open.iter().position(|question| question.number(turn.speaker) == Some(number)) else {
        refuse!(UnknownName, "There is no open question {number}. `questions` lists them.");
    };
    let asked = questions.open.remove(index).asked;
    turn.emit(Event::Questions(questions));

    let word = args.joined::<Text>()?;
    let declines = word.as_str().parse() == Ok(Verdict::No);
    if let Asked::Goal { being } | Asked::Forget { being, .. } = &asked {
        must_control(&turn.eyes(), &turn[*being])?;
    }
    match asked {
        Asked::Goal { .. } if word.as_str().parse() == Ok(Verdict::Yes) => {
            refuse!(BadValue, "Which goal? Answer with its words, or with none.");
        }
        Asked::Goal { being } => journey::stay_or_go(turn, being, (!declines).then_some(word)),
        Asked::Forget { being, form } => return shift::make_room(turn, being, form, args.joined()?),
        Asked::Proposal { seat, gist, .. } if declines => decline(turn, seat, &gist),
        Asked::Dice { seat, command, .. } if declines => decline(turn, seat, &format!("`{command}`")),
        Asked::Proposal { seat, command, gist, .. } => {
            args.joined::<Verdict>()?;
            require!(
                turn.speaker == Viewer::Referee,
                RefereeOnly,
                "Only the referee can agree to this. You can withdraw it with no."
            );
            let ruled = Ruled { edge: args.flag("edge")?, damage: args.flag("damage")? };
            let changed = if ruled == Ruled::default() { "" } else { ", on the referee's own terms" };
            turn.tell(
                vec![Viewer::Referee, Viewer::Seat(seat)],
                Tone::Note,
                format!("The referee grants the request for {gist}{changed}."),
            );
            // Dice that were typed for another edge would be the wrong number.
            let throw = if ruled.edge.is_some() { Throw::Faces(Vec::new()) } else { Throw::AsTyped };
            return resume(turn, seat, &command, Some(ruled), throw);
        }
        Asked::Dice { seat, command, ruled, .. } if word.as_str().eq_ignore_ascii_case("roll") => {
            return resume(turn, seat, &command, ruled, Throw::Rolled);
        }
        Asked::Dice { seat, command, ruled, .. } => {
            may_type_dice(turn.table(), turn.speaker, "Answer with roll")?;
            let faces = args.rest_as_list()?.into_iter().map(|Face(face)| face).collect();
            return resume(turn, seat, &command, ruled, Throw::Faces(faces));
        }
    }
    Ok(())
}

fn decline(turn: &mut Turn, seat: SeatId, what: &str) {
    let player = Viewer::Seat(seat);
    let verb = if turn.speaker == player { "withdraws" } else { "turns down" };
    let text = format!("{} {verb} the request for {what}.", turn.table().name_of(turn.speaker));
    turn.tell(vec![Viewer::Referee, player], Tone::Note, text);
}

/// Runs a waiting command as its player, with every check made afresh.
fn resume(turn: &mut Turn, seat: SeatId, command: &str, ruled: Option<Ruled>, throw: Throw) -> Result {
    let answerer = std::mem::replace(&mut turn.speaker, Viewer::Seat(seat));
    turn.ruled = ruled;
    let resumed = Args::parse(command).and_then(|args| {
        require!(args.spec.name() != "answer", Syntax, "An answer cannot wait for an answer.");
        authorise(turn.table(), turn.speaker, &args)?;
        perform(turn, &args, throw)
    });
    (turn.speaker, turn.ruled) = (answerer, None);
    if answerer != Viewer::Seat(seat) {
        // The fields were for the player.
        turn.reply = Reply::default();
    }
    resumed.map_err(|refusal| {
        let advice = if refusal.code == Code::WrongDice { "" } else { " Answering no closes the question." };
        Refusal::new(refusal.code, refusal.message + advice)
    })
}
