//! The rest of what the referee can do to a being.

use maud::{Markup, html};
use silvercord_rules::quantity::Amount;
use silvercord_rules::state::{Side, Status};
use silvercord_rules::view::{BeingView, BodyView, CordView};

use super::{Dialog, actor, following, withdrawable};
use crate::controls::{Button, about};
use crate::forms::{Field, Form, select};

pub(super) fn more(being: &BeingView) -> Markup {
    let name = &being.name;
    let (side, shown) = being.referee.as_ref().map(|it| (Some(it.side), it.revealed)).unwrap_or_default();
    let secrets = [("numbers", shown.numbers), ("weaknesses", shown.weaknesses), ("notes", shown.notes)];
    following(
        name.as_str(),
        &Dialog::More { being: name.clone() },
        html! {
            div { (fates(being)) }
            h3 { "Side" }
            div.row { @for other in Side::ALL {
                (Button::sends(other.word(), about("side", name).word(other)).pressed(side == Some(*other)).stays())
            } }
            h3 { "Shown to the players" }
            div.row { @for (secret, is_shown) in secrets {
                @let line = about(if is_shown { "hide" } else { "reveal" }, name).switch(secret);
                (Button::sends(secret, line).pressed(is_shown).stays())
            } }
            (records(being))
        },
    )
}

fn fates(being: &BeingView) -> Markup {
    let name = &being.name;
    let is_out = being.astral.is_some() || being.spirit.is_some();
    let lives = being.body.is_some_and(|body| body != BodyView::Dead);
    let amount = |command, verb| {
        let amount = Field::number(verb, "amount", 1, Amount::MAX).value(Some(2)).required();
        Form::new(command, verb).inline().with(html! { (actor(being)) (amount) })
    };
    html! {
        @if is_out { div.columns { (amount("harm", "Harm")) (amount("heal", "Heal")) } }
        div.row {
            @if being.astral.as_ref().is_some_and(|it| it.cord == CordView::Intact) {
                (Button::sends("Cut the cord", about("set", name).flag("cord", "broken")))
            }
            @if lives { (Button::sends("The body dies", about("die", name).switch("ask"))) }
            @if lives && being.status == Some(Status::Gone) {
                (Button::sends("Wake after all", about("wake", name).switch("force")))
            }
            @match being.spirit.as_ref().map(|spirit| spirit.malignant) {
                Some(false) => (Button::sends("Becomes a Malignant", about("malignant", name))),
                Some(true) => (Button::sends("No longer a Malignant", about("set", name).flag("clear", "malignant"))),
                None => {}
            }
            @if is_out || being.possessing.is_some() {
                (Button::sends("Destroy", about("destroy", name)).class("danger"))
            }
            (Button::sends("Remove from the game", about("remove", name)).class("danger"))
        }
        @if being.astral.is_some() {
            h3 { "Out of turn, or again this round" }
            div.row {
                (Button::opens("Attack", Dialog::Attack { being: name.clone(), victim: None }))
                (Button::opens("Shift", Dialog::Shift { being: name.clone() }))
                (Button::opens("Move", Dialog::Move { being: name.clone() }))
            }
        }
    }
}

fn records(being: &BeingView) -> Markup {
    let name = &being.name;
    let adding = |command, submit, fields: Markup| {
        Form::new(command, submit).inline().stays().with(html! { (actor(being)) (fields) })
    };
    let weaknesses = being.weaknesses.iter().map(|it| {
        (format!("{} ({} damage)", it.text, it.damage), about("weakness", name).word(&it.text).switch("withdraw"))
    });
    let notes = being.notes.iter().map(|note| (note.to_string(), about("note", name).word(note).switch("withdraw")));
    let forms =
        being.running.iter().flat_map(|it| &it.forms).map(|form| (form.to_string(), about("forget", name).word(form)));
    html! {
        h3 { "Weaknesses" }
        (withdrawable(weaknesses))
        (adding("weakness", "Add weakness", html! {
            (Field::text("A fear or flaw", "text").required())
            (select("Damage", "--damage", [(2, 2), (3, 3)], "2"))
        }))
        h3 { "Notes" }
        (withdrawable(notes))
        (adding("note", "Add note", html! { (Field::text("For your eyes only", "text").required()) }))
        @if being.running.as_ref().is_some_and(|it| it.max_forms.is_some()) {
            h3 { "Known forms" }
            (withdrawable(forms))
            (adding("learn", "Add form", html! { (Field::text("A form", "form").required()) }))
        }
    }
}
