//! The chosen being's sheet, with what the referee can do to it.

use maud::{Markup, html};
use silvercord_rules::astral::combat::Axis;
use silvercord_rules::state::{Realm, Status, Way};
use silvercord_rules::view::{AstralNumbers, BeingView, BodyView, CordView, text};

use crate::context::{Context, is_standing};
use crate::controls::{Button, about, facts};
use crate::dialogs::Dialog;
use crate::live::{Fragments, key};
use crate::scene::sigil;

/// Rows of the text sheet that the page shows in other ways.
const DRAWN: [&str; 3] = ["Is", "Spells", "Trails"];
/// Those that it shows as a gauge and three axes, to a viewer who may know the numbers.
const DRAWN_WITH_NUMBERS: [&str; 5] = ["Astral HP", "AC", "Attack", "This round", "Condition"];

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>) {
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
    let id = key("sheet", &being.name);
    let markup = html! {
        article.sheet id=(id) aria-label={ (being.name) "'s sheet" } {
            @if context.is_referee() { (referees_hand(being)) }
            (body(context, being))
            @if context.can_act() { div.row { @for button in own_tools(context, being) { (button) } } }
        }
    };
    page.add("sheet", id, markup);
}

/// Everything that the viewer knows of a being.
pub(crate) fn body(context: &Context, being: &BeingView) -> Markup {
    let numbers = being.astral.as_ref().and_then(|astral| astral.numbers.as_ref());
    let is_drawn = |(label, _): &(&str, String)| {
        DRAWN.contains(label) || (numbers.is_some() && DRAWN_WITH_NUMBERS.contains(label))
    };
    let (drawn, rows): (Vec<_>, _) = text::sheet(being, context.view.rules.coin.word()).into_iter().partition(is_drawn);
    html! {
        div.portrait {
            (sigil::of(being))
            p {
                @for (_, nature) in drawn.iter().filter(|(label, _)| *label == "Is") { strong { (nature) } " " }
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
        (facts(rows))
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

/// Astral HP or Essence as a bar with its numbers, or else the word that the viewer may know.
pub(crate) fn gauge(being: &BeingView) -> Markup {
    let hp = being
        .astral
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| (it.vitality.hp.into(), it.vitality.max.into(), "HP"));
    let essence = being
        .spirit
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| (it.essence.into(), it.max_essence.into(), "Essence"));
    let Some((left, most, unit)): Option<(i64, i64, _)> = hp.or(essence) else {
        return html! {
            span.gauge {
                @if let Some(condition) = being.condition { (condition) }
                @else if let Some(status) = being.status { (status) }
            }
        };
    };
    html! {
        span.gauge data-condition=[being.condition] {
            svg aria-hidden="true" viewBox="0 0 100 6" preserveAspectRatio="none" {
                rect.track width="100" height="6" {}
                rect.fill width=(100 * left / most.max(1)) height="6" {}
            }
            span { b { (left) } "/" (most) " " (unit) }
        }
    }
}

fn own_tools(context: &Context, being: &BeingView) -> Vec<Button> {
    let name = || being.name.clone();
    let mut tools = Vec::new();
    if let Some(spirit) = being.spirit.as_ref().and_then(|spirit| spirit.numbers.as_ref()) {
        let fast = about("fast", &being.name).word(if spirit.fasting { "off" } else { "on" });
        tools.push(Button::opens("Forecast", Dialog::Forecast { being: name(), spend: None }).icon("chart"));
        tools.push(Button::sends("Fasting", fast).pressed(spirit.fasting));
    }
    if !context.is_referee() && being.status == Some(Status::Awake) {
        tools.push(Button::opens("Edit", Dialog::Edit { being: name() }).icon("pen"));
    }
    tools
}

/// The referee's commands that suit the being's state, the commonest first.
fn referees_hand(being: &BeingView) -> Markup {
    let name = || being.name.clone();
    let send = |label: &'static str, command: &str| Button::sends(label, about(command, &being.name));
    let spirit = being.spirit.as_ref().and_then(|spirit| spirit.numbers.as_ref());
    let (cord, way) = being.astral.as_ref().map(|it| (it.cord, it.numbers.as_ref().and_then(|it| it.way))).unzip();
    let (is_dead, is_out) = (being.body == Some(BodyView::Dead), being.astral.is_some() || spirit.is_some());
    let (hidden, numbers) = being.referee.as_ref().map(|it| (it.hidden, it.revealed.numbers)).unwrap_or_default();
    let is_party = being.party;
    html! {
        div.row.hand role="group" aria-label="The referee's hand" {
            @if is_out {
                (Button::sends("Harm 1", about("harm", &being.name).word(1)))
                (Button::sends("Heal 1", about("heal", &being.name).word(1)))
            }
            @if is_standing(being) { (Button::opens("Best move", Dialog::Advice { being: name() }).icon("chart")) }
            @if being.status == Some(Status::Awake) { (send("Knock out", "knockout")) }
            @if being.body.is_some() && !is_dead && matches!(being.status, Some(Status::Unconscious | Status::Spirit)) {
                (send("Wake", "wake"))
            }
            @if way == Some(Some(Way::NearDeath)) && !is_dead { (send("Revive", "revive")) }
            @if cord == Some(CordView::Broken) && being.body == Some(BodyView::Empty) {
                (send("Restore cord", "restore-cord"))
            }
            @if being.body == Some(BodyView::Occupied) { (send("Evict", "evict")) }
            @if let Some(owner) = &being.possessing { (Button::sends("Evict", about("evict", owner))) }
            @if let Some(spirit) = spirit {
                @let beyond = spirit.realm == Realm::Beyond;
                @if spirit.binding.is_some() {
                    (send("Far Away", if spirit.far { "near" } else { "far" }).pressed(spirit.far))
                }
                @let cross = about("realm", &being.name).word(if beyond { "world" } else { "beyond" });
                (Button::sends("Beyond our world", cross).pressed(beyond))
                @if is_dead { (send("Conclude goal", "conclude")) }
            }
            @if hidden { (send("Reveal", "reveal").primary().icon("eye")) } @else { (send("Hide", "hide")) }
            @if !is_party && !hidden {
                @let toggle = about(if numbers { "hide" } else { "reveal" }, &being.name).switch("numbers");
                (Button::sends("Numbers shown", toggle).pressed(numbers))
            }
            (Button::opens("Edit", Dialog::Edit { being: name() }).icon("pen"))
            (Button::opens("More", Dialog::More { being: name() }).icon("menu"))
        }
    }
}
