//! Returning players who ask for their seats, on the referee's page.

use maud::{Markup, Render, html};
use serde::Serialize;
use serde_json::json;
use silvercord_rules::Name;

use crate::fragments::{Fragments, Id};
use crate::route_button::RouteButton;

/// Someone with the invite says that this seat is theirs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SeatRequest {
    pub name: Name,
    /// Their page shows it too, so that the referee can tell who is asking.
    pub number: u16,
    /// Whether the seat is in use on another page now.
    pub is_connected: bool,
}

pub(crate) fn add(page: &mut Fragments, requests: &[SeatRequest]) {
    // People ask while the invite is open over the table, so the requests show there too.
    for list in ["asks", "dialog-asks"] {
        for request in requests {
            let id = Id::new("seat-request", &(list, request.number));
            page.add(list, id, html! { article.ask id=(id) { (request) } });
        }
    }
}

impl Render for SeatRequest {
    fn render(&self) -> Markup {
        let Self { name, number, is_connected } = self;
        let answer = |label, allow: bool| {
            RouteButton::new(label, "seat-requests/answer")
                .body(json!({ "name": name, "number": number, "allow": allow }))
        };
        html! {
            p {
                "Someone asks for " (name) "'s seat. Their page shows the number " (number) "."
                @if *is_connected { " " em { (name) " is here already, and that page would be shut out." } }
            }
            div.row { (answer("Allow", true).class("primary")) (answer("Turn down", false)) }
        }
    }
}
