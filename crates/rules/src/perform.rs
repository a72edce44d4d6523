//! What surrounds every command: who may give it, whose dice it uses, and whether it must wait for an answer.

use crate::command::{Args, Run};
use crate::cup::Face;
use crate::log::{Told, Tone};
use crate::questions;
use crate::refusal::{Code, Result, refuse, require};
use crate::state::{DiceMode, Table, Viewer};
use crate::turn::Turn;

/// Which dice a command gets.
pub(crate) enum Throw {
    /// Those on its line, if any.
    AsTyped,
    /// Those on its line, or else the table's, with nobody asked.
    Unasked,
    /// These, which were given in answer to a question. None means that its line's no longer fit.
    Faces(Vec<u32>),
    /// The table's, whatever its line says.
    Rolled,
}

/// Checks a command against the speaker's role (V6).
pub(crate) fn authorise(table: &Table, speaker: Viewer, args: &Args) -> Result {
    match speaker {
        Viewer::Referee => return Ok(()),
        Viewer::Seat(seat) if table.seats.contains_key(&seat) => {}
        Viewer::Seat(_) => {
            refuse!(NotSeated, "This seat has been removed from the table. Ask the referee for a new invite.")
        }
        Viewer::Screen => refuse!(NotSeated, "The table screen only shows the game. Play from a seat."),
    }
    require!(args.spec.for_players, RefereeOnly, "Only the referee can `{}`. Ask them to.", args.spec.name());
    for flag in ["force", "gather"] {
        require!(!args.has(flag), RefereeOnly, "Only the referee can use --{flag}. Leave it out, or ask them to.");
    }
    if args.has("dice") { may_type_dice(table, speaker, "Leave out --dice") } else { Ok(()) }
}

/// Refuses a seat whose typed dice are off (V7). `instead` is how to have the table roll.
pub(crate) fn may_type_dice(table: &Table, speaker: Viewer, instead: &str) -> Result {
    require!(
        table.dice_of(speaker) != DiceMode::Off,
        TypedDiceOff,
        "The referee has turned typed dice off for your seat. {instead}, and the table rolls."
    );
    Ok(())
}

/// Runs a command that goes in the log. A player's that needs a ruling or physical dice becomes a question (V7).
pub(crate) fn perform(turn: &mut Turn, args: &Args, throw: Throw) -> Result {
    let (Run::Move(rule) | Run::Aside(rule)) = args.spec.run else {
        refuse!(Syntax, "`{}` cannot be one of several commands. Give it by itself.", args.spec.name());
    };
    (turn.force, turn.preview) = (args.has("force"), args.has("preview"));
    let asks = turn.table().dice_of(turn.speaker) == DiceMode::Physical
        && !args.has("roll")
        && matches!(throw, Throw::AsTyped | Throw::Faces(_));
    let faces = match throw {
        Throw::Faces(faces) => faces,
        Throw::Rolled => Vec::new(),
        Throw::AsTyped | Throw::Unasked => args.list("dice")?.into_iter().map(|Face(face)| face).collect(),
    };
    turn.cup.fill(faces, asks);
    if turn.preview {
        turn.reply.lines.push(Told::new(Tone::Note, "A preview: nothing has happened yet."));
    }

    // Rules seek rulings and draw dice before they change anything, so there is nothing to take back here.
    match (rule(turn, args), turn.speaker) {
        (Err(stop), Viewer::Seat(seat)) if stop.code == Code::RulingNeeded => {
            return questions::propose(turn, seat, args.line);
        }
        (Err(stop), Viewer::Seat(seat)) if stop.code == Code::DiceNeeded => {
            return questions::ask_dice(turn, seat, args.line);
        }
        (done, _) => done?,
    }
    if !turn.preview {
        turn.cup.finish()?;
    }
    turn.check()?;
    if turn.force {
        turn.tell_listeners(Tone::Note, "The referee forced this.".to_owned());
    }
    if matches!(args.spec.run, Run::Move(_)) {
        questions::drop_moot(turn);
    }
    Ok(())
}
