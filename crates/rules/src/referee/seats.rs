//! Who sits at the table, what they play, and how they roll.

use crate::access::permission;
use crate::access::sight::{Viewpoint, is_public_friend};
use crate::command::{AddSeat, Assign, Claim, PointScreen, RemoveSeat, SetDice, Unassign};
use crate::refusal::{Hint, Refusal, Result, require};
use crate::state::{Being, DiceMode, Event, Seat, SeatId, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::name::Name;

pub(crate) fn seat(tx: &mut Transaction, AddSeat { player: name }: &AddSeat) -> Result {
    let is_reserved = ["referee", "the referee"].iter().any(|word| Name::trusted(word).looks_like(name));
    require!(
        !is_reserved && !tx.table().seats.values().any(|seat| seat.name.looks_like(name)),
        NameTaken,
        "Someone at this table is already called {name}.",
        "Choose another name, or ask the referee for your seat back."
    );
    let number = tx.table().seats_ever.saturating_add(1);
    tx.emit(Event::SeatsEver(number));
    tx.emit(Event::Seat(SeatId(number), Some(Seat { name: name.clone(), dice: DiceMode::Rolled })));
    tx.tell_all(Tone::Note, format!("{name} sits down at the table."));
    Ok(())
}

pub(crate) fn unseat(tx: &mut Transaction, RemoveSeat { player }: &RemoveSeat) -> Result {
    let seat = tx.viewpoint().find_seat(player)?;
    let text = format!("{} leaves the table.", tx.table().name_of(Viewer::Seat(seat)));
    tx.emit(Event::Seat(seat, None));
    tx.tell_all(Tone::Note, text);
    Ok(())
}

pub(crate) fn assign(tx: &mut Transaction, Assign { name, player }: &Assign) -> Result {
    set_player(tx, name, player, true)
}

pub(crate) fn claim(tx: &mut Transaction, Claim { name }: &Claim) -> Result {
    let id = tx.find(name)?;
    let seat = permission::must_be_claimable::<Refusal>(&tx.viewpoint(), id)?;
    set_player(tx, name, &tx.table().seats[&seat].name.clone(), true)
}

pub(crate) fn unassign(tx: &mut Transaction, Unassign { name, player }: &Unassign) -> Result {
    set_player(tx, name, player, false)
}

fn set_player(tx: &mut Transaction, name: &Name, player: &Name, plays: bool) -> Result {
    let (id, seat) = (tx.find(name)?, tx.viewpoint().find_seat(player)?);
    let player = Viewer::Seat(seat);
    let (name, player_name) = (tx.name(id), tx.table().name_of(player).to_owned());
    require!(
        plays || tx[id].role.players.contains(&seat),
        WrongState,
        "{player_name} does not play {name}.",
        Hint::typing("`show` says who does.")
    );
    let players = &mut tx.edit(id).role.players;
    players.retain(|other| *other != seat);
    players.extend(plays.then_some(seat));
    let text = format!("{player_name} {} {name}.", if plays { "plays" } else { "no longer plays" });
    // Anyone might have claimed one of the party, so everyone hears who plays those.
    let sees_sheet = |viewpoint: &Viewpoint| {
        viewpoint.knows(id) && (is_public_friend(&tx[id]) || viewpoint.may_see_numbers(&tx[id]))
    };
    tx.tell(tx.audience(|viewpoint| viewpoint.viewer == player || sees_sheet(viewpoint)), Tone::Note, text);
    Ok(())
}

pub(crate) fn dice(tx: &mut Transaction, &SetDice { mode, seat: ref player }: &SetDice) -> Result {
    let table = tx.table();
    let is_locked = mode == DiceMode::Off || table.dice_of(tx.speaker) == DiceMode::Off;
    require!(
        tx.speaker == Viewer::Referee || (player.is_none() && !is_locked),
        RefereeOnly,
        "Only the referee can turn typed dice off or on, or choose for another seat.",
        "Ask them to."
    );
    let roller =
        player.as_ref().map(|name| tx.viewpoint().find_seat(name)).transpose()?.map_or(tx.speaker, Viewer::Seat);
    require!(
        roller != Viewer::Referee || mode != DiceMode::Off,
        BadValue,
        "The referee can always type dice.",
        Hint::typing("Add --seat for a player.")
    );

    let how = ["lets the table roll", "rolls physical dice", "may not type dice, so the table rolls"][mode as usize];
    let text = format!("{} {how}.", table.name_of(roller));
    let event = match roller {
        Viewer::Seat(seat) => Event::Seat(seat, Some(Seat { dice: mode, ..table.seats[&seat].clone() })),
        Viewer::Referee | Viewer::Screen => Event::Dice(mode),
    };
    tx.tell(tx.audience(|viewpoint| viewpoint.is_referee() || viewpoint.viewer == roller), Tone::Note, text);
    tx.emit(event);
    Ok(())
}

pub(crate) fn screen(tx: &mut Transaction, PointScreen { name }: &PointScreen) -> Result {
    let id = name.as_ref().map(|name| tx.find(name)).transpose()?;
    let text = match id.map(|id| &tx[id]) {
        Some(Being { name, role, .. }) => {
            let is_played = role.players.iter().any(|seat| tx.table().seats.contains_key(seat));
            require!(is_played, WrongState, "No player plays {name}.", "Name a character whom one does.");
            format!("The table screen shows what {name}'s group knows.")
        }
        None => "The table screen shows what all the players know.".to_owned(),
    };
    tx.emit(Event::ScreenFollows(id));
    let audience =
        tx.audience(|it| it.is_referee() || (it.viewer == Viewer::Screen && id.is_none_or(|id| it.knows(id))));
    tx.tell(audience, Tone::Note, text);
    Ok(())
}
