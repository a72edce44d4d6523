//! Adding and editing beings.

use maud::{Markup, html};
use silvercord_rules::command::{AddCharacter, AddMonster, AddSpirit, Set, Summon};
use silvercord_rules::view::BeingView;

use super::frame::titled;
use super::sheet_form;
use super::supply::Supplied;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, given};
use crate::scene::picture::Likeness;

/// A longer bestiary is reached by searching.
const ENTRIES_SHOWN: usize = 40;

pub(super) fn add() -> Markup {
    let ways = [
        (
            "From the bestiary",
            "Ready monsters and spirits, and all that you import.",
            "book",
            Dialog::Bestiary { search: None },
        ),
        ("Import", "Paste a stat block, or drop files.", "import", Dialog::Import),
        ("A monster", "An inhabitant of the plane.", "attack", Dialog::Monster),
        ("A spirit", "One that has no body.", "spirit", Dialog::Spirit),
        ("A character", "For a player, or an NPC.", "people", Dialog::Character),
        ("A place", "A symbol that unfolds.", "move", Dialog::Place { place: None }),
    ];
    titled(
        "Add to the table",
        html! {
            div.tiles { @for (title, detail, icon, dialog) in ways {
                (Button::opens(html! { strong { (title) } small { (detail) } }, dialog).icon(icon))
            } }
        },
    )
}

pub(super) fn character(context: &Context) -> Markup {
    let form = Form::new(AddCharacter::VERB, "Join the game").with(html! {
        (Field::new("Character's name", AddCharacter::name))
        p.lead { "Copy these from the character's usual sheet. Fill in only the part that your game needs." }
        (sheet_form::blank(context, AddCharacter::VERB))
    });
    titled("A new character", form)
}

pub(super) fn monster(context: &Context) -> Markup {
    let form = Form::new(AddMonster::VERB, "Add").with(html! {
        div.pair { (Field::new("Monster's name", AddMonster::name)) (Field::new("How many", AddMonster::count).hint("1")) }
        (sheet_form::blank(context, AddMonster::VERB))
    });
    titled("A new monster", form)
}

pub(super) fn spirit(context: &Context) -> Markup {
    let form = Form::new(AddSpirit::VERB, "Add").with(html! {
        div.pair { (Field::new("Spirit's name", AddSpirit::name)) (Field::new("How many", AddSpirit::count).hint("1")) }
        (sheet_form::blank(context, AddSpirit::VERB))
    });
    titled("A new spirit", form)
}

pub(super) fn edit(context: &Context, being: &BeingView) -> Markup {
    let form = Form::new(Set::VERB, "Save").changes_only().with(html! {
        (given(Set::being, &being.name))
        (sheet_form::draw(context, &context.editable_fields(being)))
    });
    titled(html! { "Edit " (being.name) }, form)
}

pub(super) fn bestiary(search: &str, supplied: &Supplied) -> Markup {
    let entries: &[_] = if let Supplied::Bestiary(entries) = supplied { entries } else { &[] };
    let found: Vec<_> = entries.iter().filter(|entry| entry.matches(search)).collect();
    titled(
        "The bestiary",
        html! {
            form data-redraws role="search" {
                (Field::plain("Search", "search").value(Some(search)).hint("undead, spirit, a name…"))
            }
            ul.listing.bestiary { @for entry in found.iter().take(ENTRIES_SHOWN) {
                @let (name, summon) = (&entry.name, Summon::new(entry.name.clone()));
                li data-key=(name) {
                    (Likeness::of_words(name.key()).draw())
                    span {
                        strong {
                            (name) " "
                            small { (if entry.command.verb() == AddSpirit::VERB { "spirit" } else { "astral" }) }
                        }
                        small { (entry.about) }
                    }
                    div.row {
                        (Button::sends(html! { "Add" span.unseen { " " (name) } }, summon.clone()).primary().stays())
                        @let label = html! { span.unseen { "Add " (name) " " } "Hidden" };
                        (Button::sends(label, Summon { hidden: true, ..summon }).stays())
                    }
                }
            } }
            p.lead role="status" {
                @if found.is_empty() { "Nothing matches." }
                @else if found.len() > ENTRIES_SHOWN {
                    (found.len() - ENTRIES_SHOWN)
                    " more match. Search to narrow them down."
                }
            }
        },
    )
}
