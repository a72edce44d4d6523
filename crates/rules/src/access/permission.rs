//! Whether a being can be made to do a thing, whatever it is done to. Rules check it, and views list it as choices.

use super::sight::{Viewpoint, is_public_friend};
use super::turns;
use crate::command::{
    Action, Command, Destroy, Evict, Knockout, Leave, Project, RestoreCord, Return, Revive, SheetField, Verb, Wake,
};
use crate::mechanics::essence::{self, CHARACTER_RANK};
use crate::refusal::{Failure, Hint, Result, refuse, require};
use crate::state::{Being, BeingId, Body, BodyState, DiceMode, Mind, SeatId, Sheet, Status, Table, Viewer, Way};
use crate::value::quantity::{Count, Size};
use crate::value::wording::listed;

/// Refuses for any reason that depends on the being alone. `force` passes turn, budget and training (C6).
pub(crate) fn permit<E: Failure>(viewpoint: &Viewpoint, verb: Verb, id: BeingId, force: bool) -> Result<(), E> {
    must_suit(viewpoint, verb, id, force)?;
    must_be_open(viewpoint, verb, id, force)
}

/// A hint to give a command about a being, if it would be permitted: to the viewer, or failing that to the referee.
pub(crate) fn suggestion(viewpoint: &Viewpoint, id: BeingId, command: impl Into<Command>) -> Option<Hint> {
    let command = command.into();
    let permits = |viewpoint: &Viewpoint| permit::<()>(viewpoint, command.verb(), id, command.options.force).is_ok();
    let is_own = viewpoint.controls(&viewpoint.table[id]);
    if permits(viewpoint) {
        Some(Hint::Command(command))
    } else {
        (is_own && permits(&Viewpoint::new(viewpoint.table, Viewer::Referee))).then_some(Hint::AskReferee(command))
    }
}

/// Checks a command against the speaker's role (V6).
pub(crate) fn authorise(table: &Table, speaker: Viewer, Command { action, options }: &Command) -> Result {
    match speaker {
        Viewer::Referee => return Ok(()),
        Viewer::Seat(seat) if table.seats.contains_key(&seat) => {}
        Viewer::Seat(_) => {
            refuse!(NotSeated, "This seat has been removed from the table.", "Ask the referee for a new invite.")
        }
        Viewer::Screen => refuse!(NotSeated, "The table screen only shows the game.", "Play from a seat."),
    }
    require!(action.verb().spec().for_players, RefereeOnly, "Only the referee can do that.", "Ask them to.");
    require!(!options.force, RefereeOnly, "Only the referee can force a command.", "Ask them to.");
    let enters_checks = matches!(action, Action::Project(project) if !project.gather.is_empty());
    require!(!enters_checks, RefereeOnly, "Only the referee can enter Constitution checks.", "Leave them out.");
    if options.dice.is_empty() { Ok(()) } else { must_be_free_to_type_dice(table, speaker) }
}

/// Refuses a seat whose typed dice are off (V7).
pub(crate) fn must_be_free_to_type_dice(table: &Table, speaker: Viewer) -> Result {
    let is_off = table.dice_of(speaker) == DiceMode::Off;
    require!(!is_off, TypedDiceOff, "The referee has turned typed dice off for your seat.", "Let the table roll.");
    Ok(())
}

pub(crate) fn must_control<E: Failure>(viewpoint: &Viewpoint, being: &Being) -> Result<(), E> {
    let name = &being.name;
    require!(viewpoint.controls(being), NotYours, "You do not play {name}.", "Ask the referee to act for them.");
    Ok(())
}

/// The seat that can take this being as its character: one of the party who has no player.
pub(crate) fn must_be_claimable<E: Failure>(viewpoint: &Viewpoint, id: BeingId) -> Result<SeatId, E> {
    let (table, being) = (viewpoint.table, &viewpoint.table[id]);
    let Viewer::Seat(seat) = viewpoint.viewer else {
        refuse!(NotSeated, "Only a player claims a character.", Hint::typing("`assign` gives one to a player."))
    };
    require!(table.rules.claiming.is_on(), RefereeOnly, "The referee hands out the characters here.", "Ask them to.");
    let is_ready = is_public_friend(being) && !table.is_played(being) && viewpoint.knows(id);
    require!(is_ready, NotYours, format!("{} is not free to be played.", being.name), "Choose another, or make one.");
    Ok(seat)
}

/// The states in which a command makes sense for the being that it names first.
fn states(verb: Verb, force: bool) -> &'static [Status] {
    use Status::{Astral, Awake, Gone, Possessing, Spirit, Unconscious};
    use Verb::*;
    match verb {
        Attack | Shift | Possess | Think | Return | Revive | CutCord | RestoreCord | Advise | Done => &[Astral],
        Touch | Create | Bind | Eat | Fast | Far | Near | SetRealm | Conclude | Malignant | ShowForecast => &[Spirit],
        Move | Follow | Harm | Heal => &[Astral, Spirit],
        Destroy => &[Astral, Spirit, Possessing],
        Say => &[Awake, Astral, Possessing, Spirit],
        Project => &[Awake, Unconscious],
        Knockout => &[Awake],
        Memorise if !force => &[Awake],
        Leave => &[Unconscious],
        Wake if force => &[Unconscious, Spirit, Gone],
        Wake => &[Unconscious, Spirit],
        _ => Status::ALL,
    }
}

/// Refuses unless the being is in one of these states, and hints at the step that leads there.
pub(crate) fn must_be<E: Failure>(viewpoint: &Viewpoint, id: BeingId, states: &[Status]) -> Result<(), E> {
    let Being { name, mind, .. } = &viewpoint.table[id];
    let status = mind.status();
    let step = || -> Command {
        let name = name.clone();
        match (status, states[0]) {
            (Status::Awake | Status::Unconscious, Status::Astral) => Project::new(name, Vec::new(), Way::Magic).into(),
            (Status::Awake, _) => Knockout::new(name).into(),
            (Status::Unconscious, Status::Spirit) => Leave::new(name).into(),
            (Status::Unconscious | Status::Spirit, _) => Wake::new(name).into(),
            (Status::Astral, _) => Return::new(name).into(),
            (Status::Possessing, _) => Evict::new(name).into(),
            (Status::Gone, _) => Command::from(Wake::new(name)).forced(),
        }
    };
    require!(
        states.contains(&status),
        WrongState,
        format!(
            "{name} is {}, and this is for someone who is {}.",
            status.phrase(),
            listed(states.iter().map(|state| state.phrase()), "or")
        ),
        suggestion(viewpoint, id, step())
    );
    Ok(())
}

/// Refuses what makes no sense for this being as it is. A view leaves such a choice out.
pub(crate) fn must_suit<E: Failure>(viewpoint: &Viewpoint, verb: Verb, id: BeingId, force: bool) -> Result<(), E> {
    let (table, being) = (viewpoint.table, &viewpoint.table[id]);
    let Being { name, mind, body, .. } = being;
    let (trip, is_referee) = (mind.astral(), viewpoint.is_referee());
    let has_cord = trip.is_some_and(|trip| trip.cord.is_intact());
    let suggest = |command: Command| suggestion(viewpoint, id, command);

    must_control(viewpoint, being)?;
    require!(is_referee || verb.spec().for_players, RefereeOnly, "Only the referee can do that.", "Ask them to.");
    must_be(viewpoint, id, states(verb, force))?;
    match verb {
        Verb::Return => {
            require!(body.is_some(), NoCord, "{name} has no body to return to.", "An empty one can be possessed.")
        }
        Verb::Possess => require!(
            !has_cord,
            CordIntact,
            "{name} is still tied to their own body.",
            suggest(Return::new(name.clone()).into())
        ),
        Verb::Done => {
            require!(table.encounter.is_some(), NoEncounter, "No encounter is running, so there are no turns.")
        }
        Verb::CutCord => require!(has_cord, NoCord, "{name} has no intact cord to cut."),
        Verb::RestoreCord => {
            require!(!has_cord, CordIntact, "{name}'s cord is not broken.");
            vacant_body(table, id)?;
        }
        Verb::Revive => require!(
            force || trip.is_some_and(|trip| trip.way == Some(Way::NearDeath)),
            WrongState,
            "{name} is not being held at the point of death.",
            suggest(Return::new(name.clone()).into())
        ),
        Verb::Evict => require!(
            mind.borrowed_body().is_some()
                || (being.body_state() == Some(BodyState::Empty) && table.occupant(id).is_some()),
            BodyUnavailable,
            "Nobody is occupying {name}."
        ),
        Verb::Wake => drop(vacant_body(table, id)?),
        Verb::Die => require!(
            body.is_some_and(|body| body.state != BodyState::Dead),
            BodyUnavailable,
            "{name} has no living body of their own.",
            suggest(Destroy::new(name.clone()).into())
        ),
        Verb::Conclude => require!(
            being.body_state() == Some(BodyState::Dead),
            WrongState,
            "{name} is not staying for a goal.",
            "That begins when the body dies."
        ),
        Verb::Redeem => require!(being.role.malignant, WrongState, "{name} is no Malignant."),
        Verb::Resist => {
            require!(being.ledger.sanity_attacks > Count::MIN, WrongState, "{name} has no sanity attack to resist.");
        }
        Verb::Set | Verb::Rename | Verb::Unmemorise => require!(
            is_referee || *mind == Mind::Awake,
            WrongState,
            "A player can edit {name} only while they are awake.",
            "Ask the referee."
        ),
        _ => {}
    }
    Ok(())
}

/// Refuses what suits this being, and cannot be done just now. A view shows such a choice as closed.
pub(crate) fn must_be_open<E: Failure>(viewpoint: &Viewpoint, verb: Verb, id: BeingId, force: bool) -> Result<(), E> {
    let (table, being) = (viewpoint.table, &viewpoint.table[id]);
    let Being { name, mind, used, .. } = being;
    let suggest = |command: Command| suggestion(viewpoint, id, command);

    let must_stand = matches!(
        verb,
        Verb::Attack | Verb::Shift | Verb::Move | Verb::Follow | Verb::Possess | Verb::Advise | Verb::Done
    ) || (verb == Verb::Return && !viewpoint.is_referee());
    require!(
        !must_stand || mind.astral().is_none_or(|trip| trip.vitality.is_standing()),
        Defeated,
        "{name} is defeated and cannot act.",
        "The referee can return, heal or destroy them."
    );
    must_have_fields(being, verb)?;
    match (verb, mind) {
        (Verb::Return | Verb::Revive, Mind::Astral(trip)) => {
            require!(
                force || trip.cord.is_intact(),
                NoCord,
                "{name}'s cord is broken, and only outside help can restore it.",
                suggest(RestoreCord::new(name.clone()).into())
            );
            require!(
                force || verb == Verb::Revive || trip.way != Some(Way::NearDeath),
                WrongState,
                "{name}'s body lies at the point of death.",
                suggest(Revive::new(name.clone()).into())
            );
            vacant_body(table, id)?;
        }
        (Verb::Project, _) => {
            require!(
                being.body_state() == Some(BodyState::Alive),
                BodyUnavailable,
                "{name} has no living body to leave."
            );
        }
        (Verb::Touch | Verb::Create, Mind::Spirit(spirit)) if !force => {
            require!(
                verb == Verb::Create || spirit.rank >= CHARACTER_RANK,
                RankTooLow,
                "{name} is below rank {CHARACTER_RANK}, and cannot touch physical things."
            );
            require!(
                spirit.influences().next().is_some(),
                NoSuchInfluence,
                "{name} has no Influences to reach the world through."
            );
            let least = essence::creation_cost(Size::MIN, false);
            require!(
                verb == Verb::Touch || spirit.essence >= least,
                CannotPay,
                "Creating anything costs at least {least} Essence, which {name} does not have."
            );
        }
        (Verb::Conclude, Mind::Spirit(spirit)) => {
            require!(
                spirit.goal.is_some(),
                WrongState,
                "{name} has no goal yet.",
                "Wait for their player to name one."
            );
        }
        (Verb::Attack | Verb::Shift | Verb::Move | Verb::Follow | Verb::Possess | Verb::Done, Mind::Astral(_))
            if !force && table.encounter.is_some() =>
        {
            let done = match verb {
                Verb::Attack => used.attacked.then_some("attacked"),
                Verb::Shift => used.shifted.then_some("shifted"),
                Verb::Move | Verb::Follow => used.moved.then_some("moved"),
                Verb::Done => used.done.then_some("finished"),
                _ => None,
            };
            if let Some(done) = done {
                refuse!(AlreadyActed, "{name} has already {done} this round.", "Wait for the next round.");
            }
            require!(
                viewpoint.is_referee() || turns::has_turn(viewpoint, id),
                NotYourTurn,
                if turns::is_late(table, id) {
                    format!("{name} arrived during this round, and so goes last.")
                } else {
                    format!("It is not {name}'s turn.")
                },
                "Wait for the turn to pass."
            );
        }
        _ => {}
    }
    Ok(())
}

/// The fields that a sheet lacks for a command. A character needs only those of the rule set that it uses.
pub(crate) fn missing_fields(being: &Being, verb: Verb) -> Vec<&'static SheetField> {
    let Sheet { level, scores: [int, wis, cha], mana, mental, .. } = &being.sheet;
    let needed: &[_] = match verb {
        Verb::Project if being.arrival().is_none() => &[
            (SheetField::level, level.is_none()),
            (SheetField::int, int.is_none()),
            (SheetField::wis, wis.is_none()),
            (SheetField::cha, cha.is_none()),
        ],
        Verb::Leave if being.mind == Mind::Unconscious(None) => {
            &[(SheetField::mana, mana.is_none()), (SheetField::mental, mental.is_none())]
        }
        _ => &[],
    };
    needed.iter().filter(|(_, is_missing)| *is_missing).map(|(field, _)| *field).collect()
}

pub(crate) fn must_have_fields<E: Failure>(being: &Being, verb: Verb) -> Result<(), E> {
    let (name, fields) = (&being.name, missing_fields(being, verb));
    let purpose = if verb == Verb::Leave { "leaving the body" } else { "the astral plane" };
    require!(
        fields.is_empty(),
        MissingField,
        format!("{name} needs {} for {purpose}.", listed(fields.iter().map(|field| field.label), "and")),
        Hint::Fill(name.clone(), fields)
    );
    Ok(())
}

/// A being's own body, if it could go back into it.
pub(crate) fn vacant_body<E: Failure>(table: &Table, id: BeingId) -> Result<Body, E> {
    let name = &table[id].name;
    let Some(body) = table[id].body else { refuse!(BodyUnavailable, "{name} has no body of their own.") };
    require!(body.state != BodyState::Dead, BodyUnavailable, "{name}'s body is dead.");
    require!(
        body.state != BodyState::Empty || table.occupant(id).is_none(),
        BodyUnavailable,
        "{name}'s body is occupied.",
        "Its occupant must be evicted first."
    );
    Ok(body)
}
