//! The first page: a new table, a saved one, or a starter adventure.

use maud::{Markup, html};

use crate::adventure;
use crate::controls::icon;
use crate::forms::{Field, extras};
use crate::scene::sigil;

/// A saved table, as the host sees it.
pub struct Listed {
    pub id: String,
    pub name: String,
    /// A few words on how far it has come.
    pub detail: String,
    pub is_deleted: bool,
}

/// What the first page shows to whoever holds the host key.
pub fn tables(tables: &[Listed]) -> Markup {
    let (deleted, saved): (Vec<_>, Vec<_>) = tables.iter().partition(|table| table.is_deleted);
    html! {
        @if !saved.is_empty() {
            section aria-labelledby="saved" {
                h2 #saved { "Carry on" }
                ul.listing.tables { @for table in saved {
                    li {
                        button.table-link type="button" data-table=(table.id) {
                            (sigil::of_place(&table.name)) span { strong { (table.name) } small { (table.detail) } }
                        }
                        button.quiet type="button" data-rename=(table.id) data-name=(table.name) {
                            "Rename" span.unseen { " " (table.name) }
                        }
                        button.quiet type="button" data-delete=(table.id) data-name=(table.name) {
                            "Delete" span.unseen { " " (table.name) }
                        }
                    }
                } }
            }
        }
        section aria-labelledby="adventures" {
            h2 #adventures { "Play a starter adventure" }
            div.adventures { @for adventure in silvercord_adventures::all() {
                button.adventure type="button" data-adventure=(adventure.key) {
                    (sigil::of_form(&adventure.title))
                    small {
                        (if adventure.key == "astral" { "Astral projection" } else { "Out-of-body spirits" })
                        " · about an hour"
                    }
                    strong { (adventure.title) }
                    span { (adventure.blurb) }
                }
            } }
        }
        (adventure::offer())
        section aria-labelledby="new" {
            h2 #new { "Or lay an empty table" }
            form #new-table .pair novalidate {
                (Field::plain("Its name", "name").hint("Friday night").required())
                button.primary type="submit" { (icon("plus")) span { "New table" } }
            }
            (extras("Restore an export, or a deleted table", false, html! {
                label.field { span { "An exported table" } input #restore type="file"; }
                ul.listing { @for table in deleted {
                    li {
                        span { (table.name) }
                        button type="button" data-undelete=(table.id) { "Bring back" span.unseen { " " (table.name) } }
                    }
                } }
            }))
        }
    }
}
