//! Which rule carries out each command.

use crate::access::sight::Viewpoint;
use crate::adventure::play::{self, RunLine};
use crate::adventure::{record, write};
use crate::astral::{act, attack, cords, encounter, memorise, shift, think, travel, turns};
use crate::command::{Action, Answer};
use crate::common::{chat, movement, picture, roll};
use crate::query::request::{self, Request};
use crate::query::{guide, help, library, rulebook, summary, symbols, text};
use crate::referee::{cast, clock, correct, edit_place, harm, rulings, seats, secrets};
use crate::refusal::Result;
use crate::spirit::{acts, feeding, journey};
use crate::state::EntryKind;
use crate::transaction::{Reply, Transaction};

/// What the speaker of an accepted command gets.
#[derive(Debug)]
pub enum Outcome {
    Reply(Reply),
    /// The host must work out the reply.
    Request(Request),
}

impl From<Reply> for Outcome {
    fn from(reply: Reply) -> Self {
        Self::Reply(reply)
    }
}

impl From<Request> for Outcome {
    fn from(request: Request) -> Self {
        Self::Request(request)
    }
}

type BoundRule<'c> = Box<dyn FnOnce(&mut Transaction) -> Result + 'c>;
type Script<'c> = Box<dyn FnOnce(&mut Transaction, RunLine) -> Result + 'c>;
type Query<'c> = Box<dyn FnOnce(&Viewpoint) -> Result<Outcome> + 'c>;

/// A command, joined to what carries it out.
pub(super) enum Handler<'c> {
    /// Goes in the log. Undo passes over an aside, unless it changed the game.
    Change(EntryKind, BoundRule<'c>),
    /// Plays an adventure's commands.
    Script(Script<'c>),
    /// May set a waiting command going.
    Answer(&'c Answer),
    Query(Query<'c>),
    /// Undoes or redoes, if this is still the entry at stake.
    Reverse(EntryKind, Option<u64>),
}

fn change<C>(command: &C, rule: fn(&mut Transaction, &C) -> Result) -> Handler<'_> {
    Handler::Change(EntryKind::Move, Box::new(move |tx| rule(tx, command)))
}

fn aside<C>(command: &C, rule: fn(&mut Transaction, &C) -> Result) -> Handler<'_> {
    Handler::Change(EntryKind::Aside, Box::new(move |tx| rule(tx, command)))
}

fn script<C>(command: &C, rule: fn(&mut Transaction, &C, RunLine) -> Result) -> Handler<'_> {
    Handler::Script(Box::new(move |tx, run| rule(tx, command, run)))
}

fn query<C, T: Into<Outcome> + 'static>(command: &C, query: fn(&Viewpoint, &C) -> Result<T>) -> Handler<'_> {
    Handler::Query(Box::new(move |viewpoint| query(viewpoint, command).map(T::into)))
}

pub(super) fn handler(action: &Action) -> Handler<'_> {
    match action {
        Action::AddCharacter(it) => change(it, cast::character),
        Action::AddParty(it) => change(it, cast::party),
        Action::AddMonster(it) => change(it, cast::monster),
        Action::AddSpirit(it) => change(it, cast::spirit),
        Action::Set(it) => change(it, correct::set),
        Action::Rename(it) => change(it, cast::rename),
        Action::Remove(it) => change(it, cast::remove),
        Action::Memorise(it) => change(it, memorise::memorise),
        Action::Unmemorise(it) => change(it, memorise::unmemorise),
        Action::Learn(it) => change(it, shift::learn),
        Action::Forget(it) => change(it, shift::forget),
        Action::EditPlace(it) => change(it, edit_place::place),
        Action::ChoosePicture(it) => change(it, picture::choose),
        Action::Beats(it) => change(it, rulings::beats),
        Action::RecordWeakness(it) => change(it, secrets::weakness),
        Action::RecordNote(it) => change(it, secrets::note),
        Action::Hide(it) => change(it, secrets::hide),
        Action::Reveal(it) => change(it, secrets::reveal),
        Action::SetSide(it) => change(it, cast::side),
        Action::SetRule(it) => change(it, rulings::rule),
        Action::TeachPhrase(it) => change(it, rulings::phrase),
        Action::AddSeat(it) => aside(it, seats::seat),
        Action::RemoveSeat(it) => aside(it, seats::unseat),
        Action::Assign(it) => change(it, seats::assign),
        Action::Claim(it) => change(it, seats::claim),
        Action::Unassign(it) => change(it, seats::unassign),
        Action::SetDice(it) => aside(it, seats::dice),

        Action::Project(it) => change(it, travel::project),
        Action::Return(it) => change(it, travel::go_home),
        Action::Revive(it) => change(it, travel::revive),
        Action::CutCord(it) => change(it, cords::cut),
        Action::RestoreCord(it) => change(it, cords::restore),
        Action::Shift(it) => change(it, shift::shift),
        Action::Attack(it) => change(it, attack::attack),
        Action::Act(it) => change(it, act::act),
        Action::Move(it) => change(it, movement::go),
        Action::Follow(it) => change(it, movement::follow),
        Action::Possess(it) => change(it, cords::possess),
        Action::Evict(it) => change(it, cords::evict),
        Action::Think(it) => aside(it, think::think),
        Action::StartEncounter(it) => change(it, encounter::start),
        Action::Done(it) => change(it, turns::done),
        Action::NextTurn(it) => change(it, encounter::next_turn),
        Action::NextRound(it) => change(it, encounter::next_round),
        Action::EndEncounter(it) => change(it, encounter::end),

        Action::Knockout(it) => change(it, journey::knockout),
        Action::Leave(it) => change(it, journey::leave),
        Action::Wake(it) => change(it, journey::wake),
        Action::Conclude(it) => change(it, journey::conclude),
        Action::Touch(it) => change(it, acts::touch),
        Action::Create(it) => change(it, acts::create),
        Action::Unmake(it) => change(it, acts::unmake),
        Action::Bind(it) => change(it, acts::bind),
        Action::Far(it) => change(it, acts::far),
        Action::Near(it) => change(it, acts::near),
        Action::SetRealm(it) => change(it, acts::realm),
        Action::Fast(it) => change(it, acts::fast),
        Action::Eat(it) => change(it, feeding::eat),
        Action::Malignant(it) => change(it, feeding::malignant),
        Action::Redeem(it) => change(it, feeding::redeem),
        Action::Resist(it) => change(it, journey::resist),

        Action::Wait(it) => change(it, clock::wait),
        Action::SetClock(it) => change(it, clock::set),
        Action::Harm(it) => change(it, harm::harm),
        Action::WeakHit(it) => change(it, attack::weak_hit),
        Action::Dismiss(it) => change(it, rulings::dismiss),
        Action::Heal(it) => change(it, harm::heal),
        Action::Destroy(it) => change(it, harm::destroy),
        Action::Die(it) => change(it, harm::die),
        Action::RollDice(it) => aside(it, roll::roll),
        Action::Say(it) => aside(it, chat::say),
        Action::OutOfGame(it) => aside(it, chat::out_of_game),
        Action::Narrate(it) => aside(it, chat::narrate),
        Action::Whisper(it) => aside(it, chat::whisper),
        Action::PointScreen(it) => change(it, seats::screen),
        Action::Settle(it) => change(it, clock::settle),
        Action::Answer(answer) => Handler::Answer(answer),
        Action::Undo(undo) => Handler::Reverse(EntryKind::Undo, undo.entry),
        Action::Redo(redo) => Handler::Reverse(EntryKind::Redo, redo.entry),

        Action::ShowGuide(it) => query(it, guide::show),
        Action::BeginScene(it) => script(it, play::scene),
        Action::TakeStep(it) => script(it, play::step),
        Action::WriteSegment(it) => change(it, write::write),
        Action::StartRecording(it) => change(it, record::start),
        Action::WriteCast(it) => change(it, record::write_cast),
        Action::StrikeOut(it) => change(it, write::strike_out),
        Action::BringForward(it) => change(it, write::bring_forward),
        Action::Dream(it) => query(it, request::dream),
        Action::SuggestThoughts(it) => query(it, request::thoughts),

        Action::Show(it) => query(it, text::show),
        Action::ShowQuestions(it) => query(it, text::questions),
        Action::ShowLog(it) => query(it, request::log),
        Action::ShowRules(it) => query(it, rulebook::show),
        Action::Help(it) => query(it, help::help),
        Action::ShowOdds(it) => query(it, request::odds),
        Action::Advise(it) => query(it, request::advise),
        Action::ShowForecast(it) => query(it, request::forecast),
        Action::ShowChances(it) => query(it, request::chances),
        Action::ShowSymbol(it) => query(it, symbols::symbol),
        Action::ShowMatchup(it) => query(it, symbols::matchup),
        Action::ShowSummary(it) => query(it, summary::show),
        Action::ShowRecap(it) => query(it, request::recap),
        Action::ShowBestiary(it) => query(it, library::search),
        Action::Summon(it) => query(it, library::summon),
        Action::Keep(it) => query(it, library::keep),
        Action::Revise(it) => query(it, library::revise),
        Action::Discard(it) => query(it, library::discard),
    }
}
