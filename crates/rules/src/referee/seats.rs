//! Who sits at the table, what they play, and how they roll.

use crate::log::Tone;
use crate::name::Name;
use crate::refusal::{Code, Refusal, Result, require};
use crate::sight::Eyes;
use crate::state::{DiceMode, Event, Seat, SeatId, Table, Viewer};
use crate::turn::Turn;

pub(crate) fn find(table: &Table, name: &Name) -> Result<SeatId> {
    table.seat_named(name).ok_or_else(|| {
        let known = table.seats.values().map(|seat| &seat.name);
        Refusal::unknown(
            Code::UnknownName,
            name,
            known,
            format!("No player is called \"{name}\"."),
            "They can join by invite, or be given a `seat`.",
        )
    })
}

/// The speaker, or the player through whose eyes the referee wants to look (V1).
pub(crate) fn viewer(eyes: &Eyes, player: Option<Name>) -> Result<Viewer> {
    let Some(player) = player else { return Ok(eyes.viewer) };
    require!(eyes.is_referee(), RefereeOnly, "Only the referee can look through another's eyes. Leave out --as.");
    find(eyes.table, &player).map(Viewer::Seat)
}

pub(crate) fn seat(turn: &mut Turn, name: Name) -> Result {
    let is_reserved = ["referee", "the referee"].contains(&name.key());
    require!(
        !is_reserved && turn.table().seat_named(&name).is_none(),
        NameTaken,
        "Someone at this table is already called {name}. Choose another name, or ask the referee for your seat back."
    );
    let number = turn.table().seats_ever.saturating_add(1);
    turn.emit(Event::SeatsEver(number));
    turn.emit(Event::Seat(SeatId(number), Some(Seat { name: name.clone(), dice: DiceMode::Rolled })));
    turn.tell_all(Tone::Note, format!("{name} sits down at the table."));
    Ok(())
}

pub(crate) fn unseat(turn: &mut Turn, name: &Name) -> Result {
    let seat = find(turn.table(), name)?;
    let text = format!("{} leaves the table.", turn.table().name_of(Viewer::Seat(seat)));
    turn.emit(Event::Seat(seat, None));
    turn.tell_all(Tone::Note, text);
    Ok(())
}

pub(crate) fn assign(turn: &mut Turn, name: &Name, player: &Name, plays: bool) -> Result {
    let (id, seat) = (turn.find(name)?, find(turn.table(), player)?);
    let player = Viewer::Seat(seat);
    let (name, player_name) = (turn.name(id), turn.table().name_of(player).to_owned());
    require!(
        plays || turn[id].role.players.contains(&seat),
        WrongState,
        "{player_name} does not play {name}. `show` says who does."
    );
    let players = &mut turn.edit(id).role.players;
    players.retain(|other| *other != seat);
    players.extend(plays.then_some(seat));
    let text = format!("{player_name} {} {name}.", if plays { "plays" } else { "no longer plays" });
    let sees_sheet = |eyes: &Eyes| eyes.knows(id) && eyes.may_count(&turn[id]);
    turn.tell(turn.audience(|eyes| eyes.viewer == player || sees_sheet(eyes)), Tone::Note, text);
    Ok(())
}

pub(crate) fn dice(turn: &mut Turn, mode: DiceMode, player: Option<Name>) -> Result {
    let table = turn.table();
    let is_locked = mode == DiceMode::Off || table.dice_of(turn.speaker) == DiceMode::Off;
    require!(
        turn.speaker == Viewer::Referee || (player.is_none() && !is_locked),
        RefereeOnly,
        "Only the referee can turn typed dice off or on, or choose for another seat. Ask them to."
    );
    let roller = player.map(|name| find(table, &name)).transpose()?.map_or(turn.speaker, Viewer::Seat);
    require!(
        roller != Viewer::Referee || mode != DiceMode::Off,
        BadValue,
        "The referee can always type dice. Add --seat for a player."
    );

    let how = ["lets the table roll", "rolls physical dice", "may not type dice, so the table rolls"][mode as usize];
    let text = format!("{} {how}.", table.name_of(roller));
    let event = match roller {
        Viewer::Seat(seat) => Event::Seat(seat, Some(Seat { dice: mode, ..table.seats[&seat].clone() })),
        Viewer::Referee | Viewer::Screen => Event::Dice(mode),
    };
    turn.tell(turn.audience(|eyes| eyes.is_referee() || eyes.viewer == roller), Tone::Note, text);
    turn.emit(event);
    Ok(())
}
