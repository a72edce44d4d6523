//! Adding and editing beings.

use maud::{Markup, html};
use silvercord_rules::command::{AddCharacter, AddMonster, AddSpirit, Forget, Set};
use silvercord_rules::view::BeingView;
use silvercord_rules::wording::capitalised;

use super::frame::titled;
use super::sheet_form;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, given};

pub(super) fn add() -> Markup {
    let ways = [
        (
            "From the bestiary",
            "Ready monsters and spirits, and all that you import.",
            "book",
            Dialog::Bestiary { search: None, at: None },
        ),
        ("Import", "Stat blocks, files, or another table's party.", "import", Dialog::Import),
        ("A monster", "An inhabitant of the plane.", "attack", Dialog::Monster),
        ("A spirit", "One that has no body.", "spirit", Dialog::Spirit),
        ("The party", "Several paper sheets in one grid.", "people", Dialog::Party { game: None }),
        ("A character", "For a player, or an NPC.", "body", Dialog::Character),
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
        (Field::new("Character's name", AddCharacter::name).focused())
        p.lead { "Copy these from the character's usual sheet." }
        (sheet_form::blank(context, AddCharacter::VERB))
    });
    titled("A new character", form)
}

pub(super) fn monster(context: &Context) -> Markup {
    let form = Form::new(AddMonster::VERB, "Add").with(html! {
        div.pair { (Field::new("Monster's name", AddMonster::name).focused()) (Field::new("How many", AddMonster::count).hint("1")) }
        (sheet_form::blank(context, AddMonster::VERB))
    });
    titled("A new monster", form)
}

pub(super) fn spirit(context: &Context) -> Markup {
    let form = Form::new(AddSpirit::VERB, "Add").with(html! {
        div.pair { (Field::new("Spirit's name", AddSpirit::name).focused()) (Field::new("How many", AddSpirit::count).hint("1")) }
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

pub(super) fn forms(being: &BeingView) -> Option<Markup> {
    let running = being.running.as_ref()?;
    Some(titled(
        html! { (being.name) "'s forms" },
        html! {
            p.lead {
                "A known form takes no roll. "
                @if running.repertoire_is_full() { "There is no room for another until one is forgotten." }
                @else if let Some(most) = running.max_forms { "There is room for " (most) " in all." }
            }
            ul.listing { @for form in &running.forms {
                li data-key=(form) {
                    span { (capitalised(form.as_form())) }
                    @let forget = Forget::new(being.name.clone(), form.clone());
                    (Button::sends(html! { "Forget" span.unseen { " " (form) } }, forget).stays())
                }
            } }
        },
    ))
}
