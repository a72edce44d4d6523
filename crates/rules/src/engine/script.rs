//! Which commands an adventure may hold, and how one of them is carried out. A file can come from a stranger.

use silvercord_dice::SeededDice;

use super::dispatch::{self, Handler, Outcome};
use crate::adventure::forget_removed;
use crate::adventure::start::Start;
use crate::command::{Command, Face, Values, Verb};
use crate::effect::{places, questions};
use crate::refusal::{Refusal, Result, refuse, require};
use crate::state::{Table, Viewer};
use crate::transaction::{NoTactics, Transaction};
use crate::value::code::Code;
use crate::value::limits;

/// Refuses a command that reaches outside the game, or that only makes sense when given by itself.
pub(super) fn must_fit_an_adventure(command: &Command) -> Result {
    use Verb::*;
    let verb = command.verb();
    let names_a_player = command.values().iter().any(|(param, _)| param.placeholder.values == Values::Players);
    require!(
        !names_a_player && !matches!(verb, AddSeat | Claim | SetDice | PointScreen),
        RefereeOnly,
        "An adventure cannot touch the players' seats or screens.",
        "Take this line out."
    );
    require!(!command.options.preview, Syntax, "An adventure cannot hold a preview.", "Take this line out.");
    require!(verb != Summon, Syntax, "An adventure cannot use the bestiary.", "Write the monster out in full.");
    let fits = match dispatch::handler(&command.action) {
        // `act` takes a solver's time, and its plans name beings in words that a step cannot follow.
        Handler::Change(..) => verb != Act && verb.spec().topic != BeginScene.spec().topic,
        Handler::Query(_) => matches!(verb, Show | ShowSummary | ShowRules),
        _ => false,
    };
    require!(fits, Syntax, "An adventure cannot hold “{verb}”.", "Take this line out.");
    Ok(())
}

/// Carries out one line, with the dice and the preview of the command that called for it.
pub(super) fn run_line(tx: &mut Transaction, command: &Command) -> Result {
    must_fit_an_adventure(command)?;
    let has_own_dice = !command.options.dice.is_empty();
    if has_own_dice {
        tx.dice.fill(command.options.dice.iter().map(|Face(face)| *face).collect(), false);
    }
    let forced = tx.force;
    tx.force |= command.options.force;
    match dispatch::handler(&command.action) {
        Handler::Change(_, rule) => rule(tx)?,
        Handler::Query(query) => {
            if let Outcome::Reply(reply) = query(&tx.viewpoint())? {
                reply.lines.into_iter().for_each(|told| tx.say(vec![Viewer::Referee], told));
            }
        }
        _ => refuse!(Syntax, "An adventure cannot hold this."),
    }
    tx.force = forced;
    if has_own_dice {
        tx.dice.fill(Vec::new(), false);
    }
    tx.check()?;
    must_be_brief(tx.sentences_told())?;
    places::remember_occupied(tx);
    questions::drop_moot(tx);
    forget_removed(tx);
    Ok(())
}

/// Many spirits and many days multiply, so a short file could otherwise ask for any amount of work.
fn must_be_brief(sentences: usize) -> Result {
    let most = limits::HAPPENINGS;
    require!(
        sentences <= most,
        Limit,
        "More than {most} things would happen.",
        "Pass less time, or bring fewer spirits."
    );
    Ok(())
}

impl Start {
    /// Finds the first command that is wrong whatever the players do, by trying them all on an empty table.
    pub fn check(&self) -> Result<(), Refusal> {
        self.adventure.check()?;
        let (mut table, mut dice, mut sentences) = (Table::default(), SeededDice::new(0), 0);
        for (at, segment) in self.adventure.segments() {
            for (index, line) in segment.lines.iter().enumerate() {
                let blame = |refusal| self.blame(at, index, refusal);
                let command = line.parse().map_err(|error| blame(Refusal::from(error)))?;
                must_fit_an_adventure(&command).map_err(blame)?;
                let mut tx = Transaction::new(&mut table, Viewer::Referee, &mut dice, &NoTactics);
                let (result, changes) = (run_line(&mut tx, &command), tx.finish());
                sentences += changes.lines.len();
                must_be_brief(sentences).map_err(blame)?;
                match result {
                    Ok(()) => {}
                    Err(refusal) if matches!(refusal.code, Code::Syntax | Code::BadValue) => {
                        return Err(blame(refusal));
                    }
                    Err(_) => drop(table.rewind(changes.reverse)),
                }
            }
        }
        Ok(())
    }
}
