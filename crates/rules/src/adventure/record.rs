//! Writing an adventure's commands without typing them: from what the referee does, and from what is on the table.

use super::cast::{self, Casting, introductions, unused};
use super::describe;
use super::lookup::{current, edit_progress, position, save, segment};
use super::start::first_cast;
use crate::command::{Action, Beats, Command, EditPlace, Options, StartRecording, Values, WriteCast};
use crate::refusal::{Result, require};
use crate::state::{Adventure, BeingId, Cast, Mind, PlaceId, Position, Progress, Segment, Table};
use crate::transaction::Transaction;
use crate::value::name::Name;
use crate::value::wording::counted;

pub(crate) fn start(tx: &mut Transaction, &StartRecording { scene, step, stop }: &StartRecording) -> Result {
    let adventure = current(tx.table())?.clone();
    if stop {
        require!(tx.table().progress.recording.is_some(), WrongState, "Nothing is being recorded.");
        edit_progress(tx, |progress| progress.recording = None);
        tx.tell_referee("The recording has stopped.".to_owned());
        return Ok(());
    }
    let at = position(scene, step)?;
    let title = &segment(&adventure, at)?.title;
    edit_progress(tx, |progress| progress.recording = Some(at));
    tx.tell_referee(format!("What you do now is recorded in {at}, “{title}”."));
    Ok(())
}

/// Carries out the referee's command by `rule`, and adds it to the segment at `at`.
pub(crate) fn record(
    tx: &mut Transaction,
    at: Position,
    command: &Command,
    rule: impl FnOnce(&mut Transaction) -> Result,
) -> Result {
    // Whatever it names must exist on another table too.
    let mut additions = Additions::new(tx.table())?;
    command.places().filter_map(|name| tx.table().place_named(&name)).for_each(|id| additions.place(id));
    command.beings().filter_map(|name| tx.find(&name).ok()).for_each(|id| additions.being(id));
    let additions = additions.finish();
    add(tx, Position::SETUP, additions)?;

    // Dice are rolled afresh each time that it is played.
    let options = Options { force: command.options.force, ..Options::default() };
    let mut written = Command { options, ..cast::for_adventure(tx, command)? };
    if let Action::Wait(wait) = &mut written.action {
        (wait.gather, wait.check) = Default::default();
    }
    let casting = Casting::before(tx, command);
    rule(tx)?;

    let mut adventure = Adventure::clone(current(tx.table())?);
    let lines = &mut adventure.get_mut(at).expect("the table was checked").lines;
    let index = lines.len();
    lines.push(written.to_string());
    let names = introductions(&adventure).into_iter().filter(|it| (it.at, it.line) == (at, index));
    casting.after(tx, &written, command, names.map(|it| it.name).collect());
    edit_progress(tx, |progress| {
        // What has been recorded has happened, unless the segment had lines before that have not.
        if index == 0 {
            progress.done.insert(at);
        }
    });
    tx.tell_referee(format!("Recorded in {at}."));
    save(tx, adventure)
}

pub(crate) fn write_cast(tx: &mut Transaction, WriteCast { title, scene }: &WriteCast) -> Result {
    if let Some(title) = title.clone().filter(|_| tx.table().adventure.is_none()) {
        create(tx, title)?;
    }
    let (table, at) = (tx.table(), position(*scene, None)?);
    let adventure = current(table)?;
    segment(adventure, at)?;
    let mut additions = Additions::new(table)?;
    table.places.keys().for_each(|id| additions.place(*id));
    let present = table.beings().filter(|(_, being)| !matches!(being.mind, Mind::Gone(_)));
    present.for_each(|(id, _)| additions.being(id));
    let rulings = table.rulings.iter().map(|it| Command::from(Beats::new(it.winner.clone(), it.loser.clone())));
    additions.unless_written(rulings);
    let additions = additions.finish();

    let count = |now: usize, before: usize| (now - before) as u64;
    let beings = counted(count(additions.1.beings.len(), table.progress.cast.beings.len()), "being", "beings");
    let places = counted(count(additions.1.places.len(), table.progress.cast.places.len()), "place", "places");
    let text = format!("{} gains {beings} and {places}, in {at}.", adventure.title());
    add(tx, at, additions)?;
    tx.tell_referee(text);
    Ok(())
}

/// Gives the table an adventure that has only a title.
pub(super) fn create(tx: &mut Transaction, title: Name) -> Result {
    let done = [Position::SETUP].into();
    edit_progress(tx, |progress| *progress = Progress { done, cast: first_cast(), ..Progress::default() });
    save(tx, Adventure { setup: Segment::new(title), scenes: Vec::new() })
}

fn add(tx: &mut Transaction, at: Position, (lines, cast): (Vec<String>, Cast)) -> Result {
    if lines.is_empty() {
        return Ok(());
    }
    let mut adventure = Adventure::clone(current(tx.table())?);
    adventure.get_mut(at).expect("the position was checked").lines.extend(lines);
    edit_progress(tx, |progress| {
        progress.cast = cast;
        progress.done.insert(at);
    });
    save(tx, adventure)
}

/// The lines that bring the table's beings and places into an adventure which lacks them.
struct Additions<'t> {
    table: &'t Table,
    adventure: &'t Adventure,
    cast: Cast,
    names_in_use: Vec<Name>,
    lines: Vec<String>,
}

impl<'t> Additions<'t> {
    fn new(table: &'t Table) -> Result<Self> {
        let adventure = current(table)?;
        let names_in_use = introductions(adventure).into_iter().map(|it| it.name).collect();
        Ok(Self { table, adventure, cast: table.progress.cast.clone(), names_in_use, lines: Vec::new() })
    }

    fn place(&mut self, id: PlaceId) {
        for id in self.table.outwards(id).collect::<Vec<_>>().into_iter().rev() {
            let place = &self.table[id];
            let name = match self.cast.name_of_place(id) {
                Some(name) if id == PlaceId::THRESHOLD => name.clone(),
                Some(_) => continue,
                None => {
                    let name = unused(&place.name, |name| self.cast.place(name).is_some());
                    self.cast.places.push((name.clone(), id));
                    name
                }
            };
            let is_news =
                |command: &Command| id != PlaceId::THRESHOLD || *command != EditPlace::new(name.clone()).into();
            let commands = describe::place(self.table, id, &name).filter(is_news);
            self.unless_written(commands.map(|command| self.with_places(&command)).collect::<Vec<_>>());
        }
    }

    fn being(&mut self, id: BeingId) {
        if self.cast.name_of_being(id).is_some() {
            return;
        }
        let being = &self.table[id];
        for place in [Some(being.place), being.body.map(|body| body.place)].into_iter().flatten() {
            self.place(place);
        }
        let name = unused(&being.name, |name| self.names_in_use.iter().any(|used| used.is(name)));
        for command in describe::being(self.table, id, &name) {
            self.lines.push(self.with_places(&command).to_string());
        }
        self.names_in_use.push(name.clone());
        self.cast.beings.push((name, id));
    }

    /// The command with the adventure's names for the table's places.
    fn with_places(&self, command: &Command) -> Command {
        let renamed = command.with_names(|kind, name| {
            let place = self.table.place_named(name).filter(|_| kind == Values::Places)?;
            self.cast.name_of_place(place).cloned()
        });
        renamed.unwrap_or_else(|_| command.clone())
    }

    fn unless_written(&mut self, commands: impl IntoIterator<Item = Command>) {
        for line in commands.into_iter().map(|command| command.to_string()) {
            let is_written = self.adventure.segments().any(|(_, segment)| segment.lines.contains(&line));
            if !is_written && !self.lines.contains(&line) {
                self.lines.push(line);
            }
        }
    }

    fn finish(self) -> (Vec<String>, Cast) {
        (self.lines, self.cast)
    }
}
