//! Giving a table an adventure: a starter, a file, or one that is written here.

use maud::{Markup, html};
use silvercord_rules::command::{WriteCast, WriteSegment};

use super::download;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::dialogs::frame::titled;
use crate::forms::{Field, Form, tick};

pub(in crate::dialogs) fn adventures(context: &Context) -> Option<Markup> {
    let playing = context.adventure().map(|(adventure, _)| adventure.title());
    let has_party = context.view.beings.iter().any(|being| being.party);
    let content = html! {
        @if let Some(title) = playing {
            h3 { (title) }
            div.row {
                (Button::opens("Guide", Dialog::Guide { scene: None }).icon("book").primary())
                (Button::opens("Edit", Dialog::Write { scene: 0, step: 0 }).icon("pen"))
                (download())
            }
        } @else {
            h3 { "Write your own" }
            (Form::new(WriteSegment::VERB, "Start writing").inline().stays().with(html! {
                (Field::new("Its title", WriteSegment::title).hint("The Mill"))
            }))
            @if !context.view.beings.is_empty() {
                (Form::new(WriteCast::VERB, "Save them").inline().stays().with(html! {
                    (Field::new("Or save this cast and these places as", WriteCast::title).value(Some(context.title)).required())
                }))
            }
        }
        section.rule #start-adventure data-key="start" {
            h3 { "Start one at this table" }
            @if let Some(title) = playing { p { "It takes the place of " (title) " in the Guide. Undo brings that back." } }
            (tick("Use our own party, and not its ready-made characters", "own_party", "on", has_party))
            div.row { @for starter in silvercord_adventures::all() {
                button type="button" data-starter=(starter.key) { (starter.title) }
            } }
            label.field { span { "Or an adventure's file" } input type="file" accept=".md,.markdown,.txt"; }
            p.error data-own role="alert" {}
        }
    };
    context.is_referee().then(|| titled("Adventures", content))
}
