//! What the referee decides for the whole table: places, house rules, match-ups and phrases.

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::{Beats, EditPlace, SetRule, TeachPhrase};
use silvercord_rules::house::HouseRule;

use super::frame::{titled, withdrawable};
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, given, tick};

pub(super) fn place(context: &Context, name: Option<&Name>) -> Markup {
    let places = &context.view.places;
    let place = name.and_then(|name| places.iter().find(|place| place.name.is(name)));
    let (symbol, within) = place.map(|it| (it.symbol.as_ref(), it.within.as_ref())).unwrap_or_default();
    let details = html! {
        (Field::new("Its symbol from afar", EditPlace::symbol).value(symbol).hint("A door with no house"))
        (Field::new("Within", EditPlace::within).value(within).suggest(places.iter().map(|it| &it.name)))
        (Field::new("A note for you alone", EditPlace::note).value(place.and_then(|it| it.note.as_ref())))
    };
    let Some(place) = place else {
        return titled(
            "A new place",
            Form::new(EditPlace::VERB, "Add").with(html! {
                (Field::new("Place's name", EditPlace::name)) (details)
                (tick("Hidden from the players", EditPlace::hidden, "on", false))
            }),
        );
    };
    let (name, edit) = (&place.name, || EditPlace::new(place.name.clone()));
    titled(
        name.as_str(),
        html! {
            div.row {
                @if place.hidden { (Button::sends("Show it to the players", EditPlace { shown: true, ..edit() })) }
                @else { (Button::sends("Hide it from the players", EditPlace { hidden: true, ..edit() })) }
                (Button::opens("Picture", Dialog::PlacePicture { place: name.clone(), search: None }).icon("eye"))
                @if place.removable {
                    (Button::sends("Remove it", EditPlace { withdraw: true, ..edit() }).class("danger"))
                }
            }
            (Form::new(EditPlace::VERB, "Save").changes_only().with(html! {
                (given(EditPlace::name, name)) (Field::new("Name", EditPlace::rename).value(Some(name)).required()) (details)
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
        HouseRule::FoesAct => "Who plays the foes",
        HouseRule::RoundSeconds => "The length of a round",
        HouseRule::DrugCost => "The price of the drugs",
        HouseRule::Coin => "What money is called",
        HouseRule::MindSense => "Whose thoughts are heard",
        HouseRule::Day => "When a spirit's day ends",
        HouseRule::DayOrder => "Burning and gathering",
        HouseRule::CheckDice => "The dice for gathering",
        HouseRule::CheckPartial => "A partial success",
        HouseRule::CheckFull => "A full success",
        HouseRule::Claiming => "Players pick their characters",
        HouseRule::MalignantAt => "Becoming a Malignant",
    }
}

pub(super) fn house_rules(context: &Context) -> Markup {
    titled(
        "House rules",
        html! {
            p.lead { "Tables differ on these. A change applies from now on, and is written in the log." }
            @for rule in HouseRule::ALL {
                @let value = context.view.rules.value(*rule);
                div.rule role="group" aria-label=(rule) {
                    h3 { (title(*rule)) " " small { (rule) } }
                    p { (rule.about()) " Usually " (rule.default_value()) "." }
                    @if rule.choices().is_empty() {
                        (Form::new(SetRule::VERB, "Set").inline().stays().with(html! {
                            (given(SetRule::rule, rule)) (Field::new("Now", SetRule::value).value(Some(&value)))
                        }))
                    } @else {
                        div.row { @for choice in rule.choices() { @if let Ok(word) = choice.parse() {
                            (Button::sends(choice, SetRule::new(*rule, word)).pressed(*choice == value).stays())
                        }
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
            Beats { withdraw: true, ..Beats::new(it.winner.clone(), it.loser.clone()) }.into(),
        )
    });
    titled(
        "Which form beats which",
        html! {
            p.lead { "The winner attacks with the better of two dice, and the loser with the worse." }
            (withdrawable(rulings))
            (Form::new(Beats::VERB, "Remember it").stays().with(html! {
                div.columns {
                    (Field::new("This form", Beats::winner).suggest(worn()))
                    (Field::new("beats this one", Beats::loser).suggest(worn()))
                }
            }))
        },
    )
}

pub(super) fn phrases(context: &Context) -> Markup {
    let phrases = context.view.phrases.iter().filter_map(|it| {
        let withdrawal = TeachPhrase { withdraw: true, ..TeachPhrase::new(it.said().parse().ok()?, None) };
        Some((format!("“{}” is heard as “{}”", it.said(), it.heard()), withdrawal.into()))
    });
    titled(
        "Mind-sense phrases",
        html! {
            p.lead {
                "Talk of levels, hit points and dice already arrives as fiction. "
                "Add your table's own words here. A # stands for any number."
            }
            (withdrawable(phrases))
            (Form::new(TeachPhrase::VERB, "Add phrase").stays().with(html! {
                (Field::new("What a player says", TeachPhrase::said).hint("# luck points"))
                (Field::new("What other minds hear", TeachPhrase::heard).hint("the favour of the gods").required())
            }))
        },
    )
}
