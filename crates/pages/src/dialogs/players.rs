//! Inviting players, and managing their seats.

use maud::{Markup, PreEscaped, html};
use silvercord_rules::Name;
use silvercord_rules::command::{Assign, RemoveSeat, SetDice, Unassign, Whisper};
use silvercord_rules::state::DiceMode;
use silvercord_rules::view::SeatView;

use super::frame::{following, refused, titled};
use super::supply::Supplied;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, extras, given};
use crate::fragments::key;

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
    following(
        "Players",
        &Dialog::Players,
        html! {
            (link("The invite: scan it, type a name, and play", supplied))
            div { @for seat in &context.view.seats { (seat_card(context, seat)) } }
            div.row {
                (Button::opens("Table screen", Dialog::ScreenLink).icon("eye"))
                (Button::opens("Change the invite", Dialog::NewInvite))
            }
        },
    )
}

fn seat_card(context: &Context, seat: &SeatView) -> Markup {
    let player = &seat.name;
    let characters = context.view.beings.iter().filter(|being| being.body.is_some());
    html! {
        div.rule role="group" data-key=(key("seat", player)) aria-label=(player) {
            h3 { (player) " " small { (if context.online.contains(player) { "● here" } else { "○ away" }) } }
            div.row role="group" aria-label="Plays" { @for being in characters {
                @let plays = being.stats.as_ref().is_some_and(|stats| stats.players.contains(player));
                @let (label, name, player) = (being.name.as_str(), being.name.clone(), player.clone());
                @if plays { (Button::sends(label, Unassign::new(name, player)).pressed(true).stays()) }
                @else { (Button::sends(label, Assign::new(name, player)).pressed(false).stays()) }
            } }
            (extras("Their eyes, dice and seat", false, html! {
                div.row {
                    button type="button" data-look=(player) { "Look through their eyes" }
                    (Button::opens("Give the seat back", Dialog::SeatLink { player: player.clone() }))
                    (Button::sends("Remove from the table", RemoveSeat::new(player.clone())).class("danger").stays())
                }
                p.lead { "Giving the seat back is for a lost phone. It makes a new link, and shuts the old one out." }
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
    titled(
        "The table screen",
        html! {
            p.lead {
                "It shows what all the players may see, large, "
                "and cannot act. Open it on a television or a second display."
            }
            (link("The screen's link", supplied))
        },
    )
}
