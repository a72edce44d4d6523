//! The bestiary: adding from it, keeping a being in it, and changing what it holds.

use maud::{Markup, html};
use silvercord_import::BestiaryEntry;
use silvercord_rules::Name;
use silvercord_rules::command::{Discard, Keep, Revise, SheetField, Summon};
use silvercord_rules::view::BeingView;

use super::frame::titled;
use super::sheet_form;
use super::supply::Supplied;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, given, select};
use crate::scene::picture::Likeness;

/// A longer bestiary is reached by searching.
const ENTRIES_SHOWN: usize = 60;

fn entries(supplied: &Supplied) -> &[BestiaryEntry] {
    if let Supplied::Bestiary(entries) = supplied { entries } else { &[] }
}

pub(super) fn list(context: &Context, search: Option<&str>, at: Option<&str>, supplied: &Supplied) -> Markup {
    let search = search.unwrap_or_default();
    let found: Vec<_> = entries(supplied).iter().filter(|entry| entry.matches(search)).collect();
    let places = || context.view.places.iter().map(|place| &place.name);
    let at = places().find(|place| Some(place.as_str()) == at);
    let options = [("", "With the party")].into_iter().chain(places().map(|place| (place.as_str(), place.as_str())));
    titled(
        "The bestiary",
        html! {
            form.columns data-redraws role="search" {
                (Field::plain("Search", "search").value(Some(search)).hint("undead, spirit, a name…"))
                (select("Where", "at", options, at.map_or("", Name::as_str)))
            }
            ul.listing.bestiary { @for entry in found.iter().take(ENTRIES_SHOWN) { (item(entry, at)) } }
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

fn item(entry: &BestiaryEntry, at: Option<&Name>) -> Markup {
    let name = &entry.name;
    let summon = Summon { at: at.cloned(), ..Summon::new(name.clone()) };
    let edit = Dialog::BestiaryEntry { name: name.clone() };
    html! {
        li data-key=(name) {
            (Likeness::of_words(entry.sheet().form.as_ref().unwrap_or(name).key()).draw())
            span { strong { (name) " " small.sort { (entry.sort()) } } small { (entry.about) } }
            div.row {
                (Button::sends(html! { "Add" span.unseen { " " (name) } }, summon.clone()).primary().stays())
                @let label = html! { span.unseen { "Add " (name) " " } "Hidden" };
                (Button::sends(label, Summon { hidden: true, ..summon }).stays())
                (Button::opens(html! { "Edit" span.unseen { " " (name) } }, edit).class("quiet"))
            }
        }
    }
}

pub(super) fn edit(context: &Context, name: &Name, supplied: &Supplied) -> Option<Markup> {
    let entry = entries(supplied).iter().find(|entry| entry.name.is(name))?;
    let (name, sheet) = (&entry.name, entry.sheet());
    let fields = entry.command.verb().spec().sheet_fields().filter(|field| field.section.is_kept());
    let about = Field::new("About it", Revise::about).value(Some(&entry.about));
    let form = Form::new(Revise::VERB, "Save").changes_only().with(html! {
        (given(Revise::name, name))
        (Field::new("Name", SheetField::rename.param).value(Some(name)).required())
        (if entry.about.is_empty() { about } else { about.required() })
        (sheet_form::draw(context, &fields.map(|field| (field, sheet.typed(field))).collect::<Vec<_>>()))
    });
    let discard =
        |label, question: String| Button::sends(label, Discard::new(name.clone())).class("danger").confirms(question);
    Some(titled(
        html! { (name) ", in the bestiary" },
        html! {
            div.row { @match BestiaryEntry::built_in().iter().find(|original| original.name.is(name)) {
                None => (discard("Remove", format!("{name} leaves the bestiary for good. Those at a table stay."))),
                Some(original) if original == entry => p.lead { "This one is built in, so you can always go back to it." },
                Some(_) => (discard("Restore the original", format!("Your changes to {name} will be lost."))),
            } }
            (form)
        },
    ))
}

pub(super) fn keep(being: &BeingView) -> Markup {
    let form = Form::new(Keep::VERB, "Keep").with(html! {
        (given(Keep::being, &being.name))
        p.lead { "Any of your tables can then add one, rested and unhurt, with its weaknesses and notes." }
        (Field::new("Name in the bestiary", Keep::as_).value(Some(&being.name)).required())
        (Field::new("About it", Keep::about).hint("One line, to know it by"))
    });
    titled(html! { "Keep " (being.name) }, form)
}
