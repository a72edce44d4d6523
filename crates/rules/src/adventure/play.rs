//! Beginning scenes and taking steps.

use super::cast::{self, Casting, Introduction, means, unused};
use super::lookup::{current, edit_progress, segment};
use crate::access::permission::permit;
use crate::command::{Action, AddCharacter, AddMonster, AddSpirit, BeginScene, Command, Say, TakeStep, Think};
use crate::refusal::{Hint, Refusal, Result, refuse, require};
use crate::state::{Being, BeingId, Nature, PlaceId, Position, Table, Tone};
use crate::transaction::Transaction;
use crate::value::name::Name;
use crate::value::quantity::Ordinal;

/// Carries out one of an adventure's commands inside the command that called for it. The engine supplies it.
pub(crate) type RunLine = fn(&mut Transaction, &Command) -> Result;

pub(crate) fn scene(tx: &mut Transaction, BeginScene { number }: &BeginScene, run: RunLine) -> Result {
    let at = Position::opening(number.get().into());
    segment(current(tx.table())?, at)?;
    require!(!tx.table().progress.done.contains(&at), WrongState, "Scene {number} has already begun.");
    Ok(play(tx, at, run)?)
}

pub(crate) fn step(tx: &mut Transaction, &TakeStep { number, scene, again }: &TakeStep, run: RunLine) -> Result {
    let scene = scene.map_or(tx.table().progress.scene.max(1), |scene| scene.get().into());
    let at = Position { scene, step: number.get().into() };
    let title = &segment(current(tx.table())?, at)?.title;
    let done = &tx.table().progress.done;
    require!(again || !done.contains(&at), WrongState, "“{title}” is already done.", Hint::AddFlag(TakeStep::again));
    if !done.contains(&Position::opening(scene)) {
        play(tx, Position::opening(scene), run)?;
    }
    Ok(play(tx, at, run)?)
}

/// A refusal, and the index of the segment's line that met it.
pub(super) struct Stopped(pub usize, pub Box<Refusal>);

impl From<Stopped> for Refusal {
    fn from(Stopped(_, refusal): Stopped) -> Self {
        refusal.unlocated()
    }
}

/// Plays a segment's lines, and marks it as done.
pub(super) fn play(tx: &mut Transaction, at: Position, run: RunLine) -> Result<(), Stopped> {
    let adventure = tx.table().adventure.clone().expect("the caller found the segment");
    let segment = adventure.get(at).expect("the caller found the segment");
    if !tx.preview {
        tx.tell_referee(match at {
            Position::SETUP => segment.title.to_string(),
            Position { scene, step: 0 } => format!("Scene {scene} begins: {}", segment.title),
            _ => format!("Step taken: {}", segment.title),
        });
    }
    let mut lines = SegmentInPlay { at, run, introductions: cast::introductions(&adventure), skipped: Vec::new() };
    let (mut any_played, mut unable) = (false, None);
    for (index, line) in segment.lines.iter().enumerate() {
        match lines.play(tx, index, line).map_err(|refusal| Stopped(index, refusal.into()))? {
            Attempt::Played => any_played = true,
            Attempt::Skipped => {}
            Attempt::Unable(refusal) => unable = unable.or(Some(Stopped(index, refusal.into()))),
        }
    }
    // A step that came to nothing because a player has yet to act must stay open.
    if let Some(stopped) = unable.filter(|_| !any_played && at.step > 0) {
        return Err(stopped);
    }
    edit_progress(tx, |progress| {
        progress.done.insert(at);
        progress.scene = at.scene;
    });
    Ok(())
}

enum Attempt {
    Played,
    Skipped,
    /// Skipped, because someone's character is in no state for it.
    Unable(Refusal),
}

/// The lines of one segment, as they are played.
struct SegmentInPlay {
    at: Position,
    run: RunLine,
    introductions: Vec<Introduction>,
    /// What the referee has been told was skipped.
    skipped: Vec<String>,
}

impl SegmentInPlay {
    fn play(&mut self, tx: &mut Transaction, index: usize, line: &str) -> Result<Attempt> {
        let written: Command = line.parse()?;
        if is_ready_made_character(&written) && tx.table().progress.own_party {
            return Ok(Attempt::Skipped);
        }
        for (nth, name) in written.beings().enumerate() {
            let Some(id) = tx.table().progress.cast.being(&name) else {
                self.must_have_come(tx.table(), &name)?;
                return Ok(self.skip(tx, format!("{name} is not at this table.")));
            };
            let is_new = self.introduction(&name).is_some_and(|it| it.at == self.at);
            if tx[id].sheet.nature != Nature::Character || is_new {
                continue;
            }
            let is_played = has_player(tx.table(), &tx[id]);
            if !is_played && tx.table().beings().any(|(_, being)| has_player(tx.table(), being)) {
                return Ok(self.skip(tx, format!("nobody plays {}.", tx[id].name)));
            }
            let permitted = || permit::<Refusal>(&tx.viewpoint(), written.verb(), id, written.options.force);
            if let Some(Err(refusal)) = (nth == 0).then(permitted) {
                self.skip(tx, refusal.cause.clone());
                return Ok(Attempt::Unable(refusal));
            }
        }

        let mut played = cast::for_table(tx.table(), &written)?;
        make_room(tx.table(), &mut played)?;
        warn_if_unheard(tx, &played);
        let casting = Casting::before(tx, &played);
        (self.run)(tx, &played)?;
        let names = self.introductions.iter().filter(|it| (it.at, it.line) == (self.at, index));
        casting.after(tx, &written, &played, names.map(|it| it.name.clone()).collect());
        Ok(Attempt::Played)
    }

    fn introduction(&self, name: &Name) -> Option<&Introduction> {
        self.introductions.iter().find(|it| means(name, &it.name))
    }

    /// Refuses a being whose scene or step is still to come. Any other that is missing was removed or left out.
    fn must_have_come(&self, table: &Table, name: &Name) -> Result {
        let is_to_come = |at: &Position| *at != self.at && !table.progress.done.contains(at);
        let Some(at) = self.introduction(name).map(|it| it.at).filter(is_to_come) else { return Ok(()) };
        let ordinal = |number| Ordinal::clamped(number as i64);
        let first: Command = match at.step {
            0 => BeginScene::new(ordinal(at.scene)).into(),
            step => TakeStep { scene: Some(ordinal(at.scene)), ..TakeStep::new(ordinal(step)) }.into(),
        };
        refuse!(WrongState, "{name} comes with {at}, which has not been played.", Hint::Command(first))
    }

    fn skip(&mut self, tx: &mut Transaction, why: String) -> Attempt {
        if self.at != Position::SETUP && !self.skipped.contains(&why) {
            tx.tell_referee(format!("Skipped, because {why}"));
            self.skipped.push(why);
        }
        Attempt::Skipped
    }
}

fn is_ready_made_character(command: &Command) -> bool {
    matches!(&command.action, Action::AddCharacter(it) if !it.sheet.npc)
}

fn has_player(table: &Table, being: &Being) -> bool {
    being.role.players.iter().any(|seat| table.seats.contains_key(seat))
}

/// Numbers a newcomer whose name the table already uses for someone or somewhere else.
fn make_room(table: &Table, command: &mut Command) -> Result {
    let is_ready_made = is_ready_made_character(command);
    let number = |name: &mut Name| *name = unused(name, |name| table.being_named(name).is_some());
    match &mut command.action {
        // It may be the same character from an earlier evening, and only the referee knows.
        Action::AddCharacter(AddCharacter { name, .. }) if is_ready_made => require!(
            table.being_named(name).is_none(),
            NameTaken,
            "Someone is already called {name}.",
            "Rename them, or leave out the ready-made characters."
        ),
        Action::AddCharacter(AddCharacter { name, .. }) | Action::AddSpirit(AddSpirit { name, count: None, .. }) => {
            number(name);
        }
        Action::AddMonster(AddMonster { name, count: None, sheet }) => {
            // Rulings go by form, which would otherwise follow the new name.
            sheet.form.get_or_insert_with(|| name.clone());
            number(name);
        }
        Action::EditPlace(place) if place.symbol.is_some() => {
            let is_anothers = |id: PlaceId| {
                let is_cast = id == PlaceId::THRESHOLD || table.progress.cast.name_of_place(id).is_some();
                !is_cast && table[id].symbol.is_some() && table[id].symbol != place.symbol
            };
            if table.place_named(&place.name).is_some_and(is_anothers) {
                place.name = unused(&place.name, |name| table.place_named(name).is_some());
            }
        }
        _ => {}
    }
    Ok(())
}

fn warn_if_unheard(tx: &mut Transaction, command: &Command) {
    let (Action::Say(Say { name, .. }) | Action::Think(Think { name, .. })) = &command.action else { return };
    let is_heard = |id: &BeingId| {
        let speaker = tx[*id].mind.borrowed_body().unwrap_or(*id);
        !tx.audience(|viewpoint| !viewpoint.is_referee() && (viewpoint.sees(*id) || viewpoint.sees(speaker))).is_empty()
    };
    if tx.find(name).is_ok_and(|id| !is_heard(&id)) {
        tx.tell(vec![tx.speaker], Tone::Grave, format!("No player's character can hear {name} yet."));
    }
}
