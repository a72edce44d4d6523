//! Inviting players, and managing their seats.

use maud::{Markup, PreEscaped, html};
use serde_json::json;
use silvercord_rules::Name;
use silvercord_rules::command::{Assign, RemoveSeat, SetDice, Unassign, Whisper};
use silvercord_rules::state::{DiceMode, Nature};
use silvercord_rules::view::{BeingView, SeatView};

use super::frame::{refused, titled};
use super::supply::Supplied;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, extras, given};
use crate::fragments::Id;
use crate::route_button::RouteButton;

const DICE: [(DiceMode, &str); 3] =
    [(DiceMode::Rolled, "The table rolls"), (DiceMode::Physical, "Physical dice"), (DiceMode::Off, "No typed dice")];

fn link(label: &str, supplied: &Supplied) -> Markup {
    let Supplied::Link(link) = supplied else { return refused(supplied) };
    html! {
        div.link {
            div.qr role="img" aria-label="The link as a QR code" { (PreEscaped(&link.qr)) }
            div {
                label.field { span { (label) } input readonly value=(link.url); }
                div.row { button.primary type="button" data-copy { "Copy the link" } }
                @if !link.is_shared {
                    p.lead {
                        "Only this computer can open it. For phones, tap Let phones join on "
                        a href="/" { "the first page" }
                        "."
                    }
                }
            }
        }
    }
}

pub(super) fn players(context: &Context, supplied: &Supplied) -> Markup {
    let change = RouteButton::new("Change the invite", "invite")
        .confirms("The invite that you have handed out will stop working. Those who have a seat keep it.");
    titled(
        "Players",
        html! {
            (link("The invite: scan it, type a name, and play", supplied))
            div { @for seat in &context.view.seats { (seat_card(context, seat)) } }
            div.row {
                (Button::opens("Table screen", Dialog::ScreenLink).icon("eye"))
                (change)
            }
        },
    )
}

fn seat_card(context: &Context, seat: &SeatView) -> Markup {
    let player = &seat.name;
    // Everyone can see this dialog as they scan its code.
    let is_public = |being: &&BeingView| {
        being.stats.as_ref().is_some_and(|it| it.nature == Nature::Character)
            && being.party
            && being.referee.as_ref().is_some_and(|it| !it.hidden)
    };
    let remove = Button::sends("Remove from the table", RemoveSeat::new(player.clone()))
        .confirms(format!("{player} loses their seat for good. Their characters stay."));
    let give_back = RouteButton::new("Give the seat back", "seat-token")
        .body(json!({ "name": player }))
        .confirms(format!("{player} gets a new link, and the phone that has their seat now is shut out."))
        .then_opens(Dialog::SeatLink { player: player.clone() });
    html! {
        div.rule role="group" data-key=(Id::named("seat", player)) aria-label=(player) {
            h3 { (player) " " small { (if context.online.contains(player) { "● here" } else { "○ away" }) } }
            div.row role="group" aria-label="Plays" {
                @for being in context.view.beings.iter().filter(is_public) { (assign_toggle(being, player)) }
                (Button::opens("Someone else…", Dialog::Assign { player: player.clone() }).class("quiet"))
            }
            (extras("Their eyes, dice and seat", false, html! {
                div.row {
                    button type="button" data-look=(player) { "Look through their eyes" }
                    (give_back)
                    (remove.class("danger").stays())
                }
                p.lead { "On a new phone, they can also open the invite and ask for their seat by name." }
                div.row { @for (mode, label) in DICE {
                    @let line = SetDice { mode, seat: Some(player.clone()) };
                    (Button::sends(label, line).pressed(seat.dice == Some(mode)).stays())
                } }
                (Form::new(Whisper::VERB, "Whisper").inline().stays().with(html! {
                    (given(Whisper::player, player)) (Field::new("For their ears only", Whisper::text))
                }))
            }))
        }
    }
}

fn assign_toggle(being: &BeingView, player: &Name) -> Button {
    let plays = being.stats.as_ref().is_some_and(|stats| stats.players.contains(player));
    let (label, name, player) = (being.name.as_str(), being.name.clone(), player.clone());
    let button = if plays {
        Button::sends(label, Unassign::new(name, player))
    } else {
        Button::sends(label, Assign::new(name, player))
    };
    button.pressed(plays).stays()
}

/// Everyone whom a player could play, with those that are kept from beside the invite's code.
pub(super) fn assign(context: &Context, player: &Name) -> Markup {
    let characters = context.view.beings.iter().filter(|being| being.body.is_some());
    titled(
        html! { "Whom " (player) " plays" },
        html! {
            div.row role="group" aria-label="Plays" { @for being in characters { (assign_toggle(being, player)) } }
            div.row { (Button::opens("Back to the players", Dialog::Players)) }
        },
    )
}

pub(super) fn seat_link(player: &Name, supplied: &Supplied) -> Markup {
    titled(
        html! { (player) "'s seat" },
        html! {
            p.lead { "This link opens their seat on a new phone. Their old link has stopped working." }
            (link("For them alone", supplied))
        },
    )
}

pub(super) fn screen_link(supplied: &Supplied) -> Markup {
    let change = RouteButton::new("Change the screen's link", "screen")
        .confirms("Every screen that shows the table now will need the new link.");
    titled(
        "The table screen",
        html! {
            p.lead {
                "It shows what all the players may see, large, "
                "and cannot act. Open it on a television or a second display."
            }
            (link("The screen's link", supplied))
            div.row { (change) }
        },
    )
}
