//! Choosing another picture, by search.

use std::collections::HashSet;

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::ChoosePicture;
use silvercord_rules::picture::ChosenPicture;
use silvercord_rules::view::{BeingView, PlaceView};

use super::frame::titled;
use crate::controls::Button;
use crate::forms::{Field, select};
use crate::scene::picture::plain;

const PICTURES_SHOWN: usize = 18;

pub(super) fn for_being(being: &BeingView, of: Option<&Name>, search: Option<&str>) -> Markup {
    let subject = of.unwrap_or(being.appearance());
    let mut seen = HashSet::new();
    let subjects: Vec<_> = being.depicted().filter(|it| seen.insert(*it)).map(|it| (it, it)).collect();
    let which = html! { @if subjects.len() > 1 { (select("A picture for", "of", subjects, subject.as_str())) } };
    let command = ChoosePicture { of: Some(subject.clone()), ..ChoosePicture::new(being.name.clone(), None) };
    choices(&command, which, search, subject.as_str(), being.pictures.get(subject).is_some())
}

pub(super) fn for_place(place: &PlaceView, search: Option<&str>) -> Markup {
    let command = ChoosePicture { place: true, ..ChoosePicture::new(place.name.clone(), None) };
    choices(&command, html! {}, search, place.name.as_str(), place.picture.is_some())
}

/// `command` chooses no picture. Until there is a search, the subject's own words are the search.
fn choices(command: &ChoosePicture, which: Markup, search: Option<&str>, words: &str, is_chosen: bool) -> Markup {
    let found = silvercord_symbols::search(search.filter(|text| !text.trim().is_empty()).unwrap_or(words));
    titled(
        html! { "How " (command.name) " is drawn" },
        html! {
            form data-redraws role="search" {
                (which) (Field::plain("Search", "search").value(search).hint("wolf, lantern, storm…"))
            }
            div.tiles.pictures { @for picture in found.iter().take(PICTURES_SHOWN) {
                @let choose = ChoosePicture { picture: Some(ChosenPicture(picture)), ..command.clone() };
                (Button::sends(html! { (plain(picture)) (picture.name()) }, choose))
            } }
            p.lead role="status" { @if found.is_empty() { "No picture yet. Try a plain word." } }
            @if is_chosen { div.row { (Button::sends("Draw it from its words again", command.clone())) } }
            p { small { (silvercord_art::CREDIT) } }
        },
    )
}
