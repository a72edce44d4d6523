//! Beginning scenes and taking steps.

use super::cast::{self, Casting, Introduction, means, unused};
use super::lookup::{current, edit_progress, segment};
use crate::access::permission::permit;
use crate::command::{
    Action, AddCharacter, AddMonster, AddSpirit, BeginScene, Command, Follow, Heal, Move, Project, Return, Say,
    TakeStep, Think,
};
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

enum Hindrance {
    Absent(String),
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
        let mut written: Command = line.parse()?;
        if is_ready_made_character(&written) && tx.table().progress.own_party {
            return Ok(Attempt::Skipped);
        }
        self.leave_out_of_group(tx, &mut written)?;
        for (nth, name) in cast::needed_by(&written).enumerate() {
            match self.hindrance(tx, &name, (nth == 0).then_some(&written))? {
                Some(Hindrance::Absent(why)) => return Ok(self.skip(tx, why)),
                Some(Hindrance::Unable(refusal)) => {
                    self.skip(tx, refusal.cause.clone());
                    return Ok(Attempt::Unable(refusal));
                }
                None => {}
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

    /// Why a being cannot take part, if it cannot. `own` is the command, if the being is to carry it out.
    fn hindrance(&self, tx: &Transaction, name: &Name, own: Option<&Command>) -> Result<Option<Hindrance>> {
        let table = tx.table();
        let Some(id) = table.progress.cast.being(name) else {
            self.must_have_come(table, name)?;
            return Ok(Some(Hindrance::Absent(format!("{name} is not at this table."))));
        };
        let is_new = self.introduction(name).is_some_and(|it| it.at == self.at);
        if table[id].sheet.nature != Nature::Character || is_new {
            return Ok(None);
        }
        if !has_player(table, &table[id]) && table.beings().any(|(_, being)| has_player(table, being)) {
            return Ok(Some(Hindrance::Absent(format!("nobody plays {}.", table[id].name))));
        }
        let refusal = own.and_then(|it| permit(&tx.viewpoint(), it.verb(), id, it.options.force).err());
        Ok(refusal.map(Hindrance::Unable))
    }

    /// Lets a group go on without those who cannot take part, if that leaves anyone.
    fn leave_out_of_group(&mut self, tx: &mut Transaction, command: &mut Command) -> Result {
        let whole = command.clone();
        let Some((first, others)) = group_of(&mut command.action) else { return Ok(()) };
        let (mut able, mut reasons) = (Vec::new(), Vec::new());
        for name in std::iter::once(&*first).chain(&*others) {
            match self.hindrance(tx, name, Some(&whole))? {
                Some(Hindrance::Absent(why) | Hindrance::Unable(Refusal { cause: why, .. })) => reasons.push(why),
                None => able.push(name.clone()),
            }
        }
        let Some((leader, rest)) = able.split_first() else { return Ok(()) };
        let has_new_leader = leader != first;
        (*first, *others) = (leader.clone(), rest.to_vec());
        if let Action::Project(project) = &mut command.action {
            project.as_.take_if(|_| has_new_leader);
            project.and_as.retain(|it| able.iter().any(|name| name.is(&it.name)));
        }
        for why in reasons {
            self.skip(tx, why);
        }
        Ok(())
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

/// The first being of a command that several can carry out together, and the others.
fn group_of(action: &mut Action) -> Option<(&mut Name, &mut Vec<Name>)> {
    match action {
        Action::Project(Project { name, companions: with, .. })
        | Action::Move(Move { name, with, .. })
        | Action::Follow(Follow { name, with, .. })
        | Action::Return(Return { name, with, .. })
        | Action::Heal(Heal { name, with, .. }) => Some((name, with)),
        _ => None,
    }
}

fn is_ready_made_character(command: &Command) -> bool {
    matches!(&command.action, Action::AddCharacter(it) if !it.sheet.npc)
        || matches!(command.action, Action::AddParty(_))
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
