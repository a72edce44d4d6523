//! The chosen being's sheet, with what the referee can do to it.

use maud::{Markup, html};
use silvercord_rules::Command;
use silvercord_rules::combat::Axis;
use silvercord_rules::command::{
    Blow, Conclude, Evict, Far, Fast, Harm, Heal, Knockout, Near, Redeem, RestoreCord, Reveal, Revive, SetRealm, Verb,
    Wake,
};
use silvercord_rules::keyword::Switch;
use silvercord_rules::quantity::Amount;
use silvercord_rules::state::{Realm, Status};
use silvercord_rules::text::{self, Row};
use silvercord_rules::view::{AstralNumbers, BeingView, Choice};

use crate::context::Context;
use crate::controls::{Button, facts};
use crate::dialog::Dialog;
use crate::fingerprints::fingerprint;
use crate::fragments::{Fragments, Id};
use crate::scene::picture::Likeness;

/// Rows of the text sheet that the page shows in other ways.
const DRAWN: [Row; 3] = [Row::Is, Row::Spells, Row::Trails];
/// Those that it shows as a gauge and three axes, to a viewer who may know the numbers.
const DRAWN_WITH_NUMBERS: [Row; 5] = [Row::AstralHp, Row::Ac, Row::Attack, Row::ThisRound, Row::Condition];

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>, actor_fingerprint: Option<u64>) {
    let Some(being) = actor else { return };
    if !context.is_referee() && context.own().nth(1).is_some() {
        let markup = html! {
            div #cast .row role="group" aria-label="Your characters" {
                @for own in context.own() {
                    button type="button" data-choose=(own.name) aria-pressed=(own.name == being.name) { (own.name) }
                }
            }
        };
        page.add("sheet", "cast", markup);
    }
    let id = Id::named("sheet", &being.name);
    let draw = || {
        html! {
            article.sheet id=(id) aria-label={ (being.name) "'s sheet" } {
                @if context.is_referee() { (referee_actions(being)) }
                (body(context, being))
                @if context.can_act() { div.row { @for button in own_tools(context, being) { (button) } } }
            }
        }
    };
    page.add_lazily("sheet", id, fingerprint(&(actor_fingerprint, context.view.rules.coin)), draw);
}

/// Everything that the viewer knows of a being.
pub(crate) fn body(context: &Context, being: &BeingView) -> Markup {
    let numbers = being.astral.as_ref().and_then(|astral| astral.numbers.as_ref());
    let is_drawn = |row: &Row| DRAWN.contains(row) || (numbers.is_some() && DRAWN_WITH_NUMBERS.contains(row));
    let rows = text::sheet(being, context.view.rules.coin.word()).into_iter().filter(|(row, _)| !is_drawn(row));
    html! {
        div.portrait {
            (Likeness::of_being(being).draw())
            p {
                @if let Some(stats) = &being.stats { strong { (text::nature(stats)) } " " }
                (being.status.map_or("out of sight", Status::phrase))
                @if let Some(place) = &being.place { ", at " (place) }
            }
        }
        @if let Some(numbers) = numbers { (axes(numbers)) }
        @if !being.spells.is_empty() {
            ul.row.spells aria-label="Memorised spells" {
                @for spell in &being.spells { li { (spell.name) " " b { "+" (spell.level) } } }
            }
        }
        (facts(rows.map(|(row, value)| (row.word(), value))))
    }
}

fn axes(numbers: &AstralNumbers) -> Markup {
    html! {
        ul.axes {
            @for (axis, bonus) in Axis::ALL.iter().zip(numbers.bonus) {
                li {
                    span { (axis) }
                    strong { small { "AC " } (numbers.ac.against(*axis)) }
                    span { "attack " (format!("{bonus:+}")) }
                }
            }
        }
    }
}

fn own_tools(context: &Context, being: &BeingView) -> Vec<Button> {
    let name = || being.name.clone();
    let mut tools = Vec::new();
    if let Some(spirit) = being.spirit.as_ref().and_then(|spirit| spirit.numbers.as_ref()) {
        let fast = Fast::new(name(), if spirit.fasting { Switch::Off } else { Switch::On });
        tools.push(Button::opens("Forecast", Dialog::Forecast { being: name(), spend: None }).icon("chart"));
        tools.push(Button::sends("Fasting", fast).pressed(spirit.fasting));
    }
    if !context.is_referee()
        && being.can(Verb::Forget)
        && being.running.as_ref().is_some_and(|it| it.max_forms.is_some())
    {
        tools.push(Button::opens("Forms", Dialog::Forms { being: name() }).icon("shift"));
    }
    if !context.is_referee() && being.can(Verb::Set) {
        tools.push(Button::opens("Edit", Dialog::Edit { being: name() }).icon("pen"));
    }
    tools.push(Button::opens("Picture", Dialog::Picture { being: name(), of: None, search: None }).icon("eye"));
    tools
}

/// The referee's commonest choices for a being. The rest are under More.
fn referee_actions(being: &BeingView) -> Markup {
    let name = || being.name.clone();
    html! {
        div.row.referee-actions role="group" aria-label="The referee's actions" {
            @for button in being.choices.iter().filter_map(|choice| referee_button(being, choice)) { (button) }
            @if being.choice(Verb::Attack).is_some_and(|it| it.closed.is_none() || it.forceable) {
                (Button::opens("Best move", Dialog::Advice { being: name() }).icon("chart"))
            }
            (Button::opens("Edit", Dialog::Edit { being: name() }).icon("pen"))
            (Button::opens("More", Dialog::More { being: name() }).icon("menu"))
        }
    }
}

fn referee_button(being: &BeingView, choice: &Choice) -> Option<Button> {
    let (name, one) = (being.name.clone(), Amount::clamped(1));
    let button = |label: &str, command: Command| Button::for_choice(label, command, choice);
    Some(match choice.command {
        Verb::Harm => button("Harm 1", Harm::new(name, Blow::Fixed(one)).into()),
        Verb::Heal => button("Heal 1", Heal::new(name, one).into()),
        Verb::Knockout => button("Knock out", Knockout::new(name).into()),
        Verb::Wake => button(if choice.forceable { "Wake after all" } else { "Wake" }, Wake::new(name).into()),
        Verb::Revive => Button::sends("Revive", Revive::new(name)).closed(choice.closed.clone()),
        Verb::RestoreCord => button("Restore cord", RestoreCord::new(name).into()),
        Verb::Evict => button("Evict", Evict::new(name).into()),
        Verb::Far => button("Far Away", Far::new(name).into()).pressed(false),
        Verb::Near => button("Far Away", Near::new(name).into()).pressed(true),
        Verb::SetRealm => {
            let is_beyond = being.spirit.as_ref()?.numbers.as_ref()?.realm == Realm::Beyond;
            let other = if is_beyond { Realm::World } else { Realm::Beyond };
            button("Beyond our world", SetRealm::new(name, other).into()).pressed(is_beyond)
        }
        Verb::Conclude => button("Conclude goal", Conclude::new(name).into()),
        Verb::Redeem => button("No longer a Malignant", Redeem::new(name).into()),
        Verb::Reveal => button("Reveal", Reveal::new(name).into()).primary().icon("eye"),
        _ => return None,
    })
}
