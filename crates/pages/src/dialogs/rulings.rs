//! What the referee decides for the whole table: places, house rules, match-ups and phrases.

use maud::{Markup, html};
use silvercord_rules::house::HouseRule;
use silvercord_rules::{Draft, Name};

use super::{Dialog, following, titled, withdrawable};
use crate::context::Context;
use crate::controls::{Button, about};
use crate::forms::{Field, Form, given, tick};

pub(super) fn place(context: &Context, name: Option<&Name>) -> Markup {
    let places = &context.view.places;
    let place = name.and_then(|name| places.iter().find(|place| place.name.is(name)));
    let (symbol, within) = place.map(|it| (it.symbol.as_ref(), it.within.as_ref())).unwrap_or_default();
    let details = html! {
        (Field::text("Its symbol from afar", "--symbol").value(symbol).hint("A door with no house"))
        (Field::text("Within", "--within").value(within).suggest(places.iter().map(|it| &it.name)))
    };
    let Some(place) = place else {
        return titled(
            "A new place",
            Form::new("place", "Add").with(html! {
                (Field::text("Place's name", "name").required()) (details)
                (tick("Hidden from the players", "--hidden", "on", false))
            }),
        );
    };
    let name = &place.name;
    titled(
        name.as_str(),
        html! {
            div.row {
                @if place.hidden { (Button::sends("Show it to the players", about("place", name).switch("shown"))) }
                @else { (Button::sends("Hide it from the players", about("place", name).switch("hidden"))) }
                // The first place is where everyone starts.
                @if places.first() != Some(place) {
                    (Button::sends("Remove it", about("place", name).switch("withdraw")).class("danger"))
                }
            }
            (Form::new("place", "Save").changes_only().with(html! {
                (given("name", name)) (Field::text("Name", "--rename").value(Some(name)).required()) (details)
            }))
        },
    )
}

fn title(rule: HouseRule) -> &'static str {
    match rule {
        HouseRule::SpellHp => "Spent spells and HP",
        HouseRule::SpellsPerRoll => "Spells on one roll",
        HouseRule::CordStrength => "The cord's strength",
        HouseRule::Naturals => "Natural 1 and 20",
        HouseRule::RollUnder => "Rolling under a score",
        HouseRule::Initiative => "Who goes first",
        HouseRule::RoundSeconds => "The length of a round",
        HouseRule::DrugCost => "The price of the drugs",
        HouseRule::Coin => "What money is called",
        HouseRule::MindSense => "Whose thoughts are heard",
        HouseRule::Day => "When a spirit's day ends",
        HouseRule::DayOrder => "Burning and gathering",
        HouseRule::CheckDice => "The dice for gathering",
        HouseRule::CheckPartial => "A partial success",
        HouseRule::CheckFull => "A full success",
        HouseRule::MalignantAt => "Becoming a Malignant",
    }
}

pub(super) fn house_rules(context: &Context) -> Markup {
    following(
        "House rules",
        &Dialog::HouseRules,
        html! {
            p.lead { "Tables differ on these. A change applies from now on, and is written in the log." }
            @for rule in HouseRule::ALL {
                @let value = context.view.rules.value(*rule);
                div.rule role="group" aria-label=(rule) {
                    h3 { (title(*rule)) " " small { (rule) } }
                    p { (rule.about()) " Usually " (rule.default_value()) "." }
                    @if rule.choices().is_empty() {
                        (Form::new("rule", "Set").inline().stays().with(html! {
                            (given("rule", rule)) (Field::text("Now", "value").value(Some(&value)).required())
                        }))
                    } @else {
                        div.row { @for choice in rule.choices() {
                            @let line = Draft::new("rule").word(rule).word(choice);
                            (Button::sends(choice, line).pressed(*choice == value).stays())
                        } }
                    }
                }
            }
        },
    )
}

pub(super) fn match_ups(context: &Context) -> Markup {
    let view = context.view;
    let worn = || view.beings.iter().filter_map(|being| Some(&being.astral.as_ref()?.form));
    let rulings = view.rulings.iter().map(|it| {
        (
            format!("{} beats {}", it.winner, it.loser),
            Draft::new("beats").word(&it.winner).word(&it.loser).switch("withdraw"),
        )
    });
    following(
        "Which form beats which",
        &Dialog::Rulings,
        html! {
            p.lead { "The winner attacks with the better of two dice, and the loser with the worse." }
            (withdrawable(rulings))
            (Form::new("beats", "Remember it").stays().with(html! {
                div.columns {
                    (Field::text("This form", "winner").suggest(worn()).required())
                    (Field::text("beats this one", "loser").suggest(worn()).required())
                }
            }))
        },
    )
}

pub(super) fn phrases(context: &Context) -> Markup {
    let phrases = context.view.phrases.iter().map(|it| {
        (
            format!("“{}” is heard as “{}”", it.said(), it.heard()),
            Draft::new("phrase").word(it.said()).switch("withdraw"),
        )
    });
    following(
        "Mind-sense phrases",
        &Dialog::Phrases,
        html! {
            p.lead {
                "Talk of levels, hit points and dice already arrives as fiction. "
                "Add your table's own words here. A # stands for any number."
            }
            (withdrawable(phrases))
            (Form::new("phrase", "Add phrase").stays().with(html! {
                (Field::text("What a player says", "said").hint("# luck points").required())
                (Field::text("What other minds hear", "heard").hint("the favour of the gods").required())
            }))
        },
    )
}
