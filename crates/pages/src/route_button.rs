//! Buttons for what is no command of the game, such as changing a link.

use maud::{Markup, Render, html};
use serde_json::Value;

use crate::dialog::Dialog;

/// A button that posts to one of the table's API routes.
pub(crate) struct RouteButton {
    label: &'static str,
    route: &'static str,
    body: Option<Value>,
    class: Option<&'static str>,
    question: Option<String>,
    next: Option<Dialog>,
}

impl RouteButton {
    /// `route` follows `/api/tables/{id}/`.
    pub fn new(label: &'static str, route: &'static str) -> Self {
        Self { label, route, body: None, class: None, question: None, next: None }
    }

    pub fn body(self, body: Value) -> Self {
        Self { body: Some(body), ..self }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class: Some(class), ..self }
    }

    /// It asks this first, since what it does cannot be undone.
    pub fn confirms(self, question: impl Into<String>) -> Self {
        Self { question: Some(question.into()), ..self }
    }

    pub fn then_opens(self, dialog: Dialog) -> Self {
        Self { next: Some(dialog), ..self }
    }
}

impl Render for RouteButton {
    fn render(&self) -> Markup {
        html! {
            button type="button" class=[self.class] data-post={ "/api/tables/{table}/" (self.route) }
                data-body=[&self.body] data-confirm=[&self.question]
                data-then-open=[self.next.as_ref().map(Dialog::json)] { (self.label) }
        }
    }
}
