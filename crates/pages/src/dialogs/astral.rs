//! Attacking, shifting, moving and getting to the plane.

use maud::{Markup, html};
use silvercord_odds::percent;
use silvercord_rules::astral::combat::{Axis, Edge, hit_chance};
use silvercord_rules::quantity::SpellLevel;
use silvercord_rules::state::{Status, Way};
use silvercord_rules::view::{AstralView, BeingView, CordView, SpellView};
use silvercord_rules::{Draft, Name};

use super::{Dialog, actor, following, force, titled};
use crate::context::Context;
use crate::controls::{Button, about};
use crate::forms::{Field, Form, extras, given, group, option, select, tick};
use crate::scene::sigil;
use crate::sheet::gauge;

/// Each axis in the fiction's words.
const AXES: [(Axis, &str, &str); 3] = [
    (Axis::World, "Their world", "Things are not as they believe."),
    (Axis::Perception, "Their senses", "They cannot trust what they see."),
    (Axis::Identity, "Their self", "They are not who they think."),
];

pub(super) fn victims(context: &Context, being: &BeingView) -> Markup {
    following(
        html! { "Whom does " (being.name) " attack?" },
        &Dialog::Attack { being: being.name.clone(), victim: None },
        html! {
            div.tiles { @for victim in context.victims(being) {
                @let label = html! { (sigil::of(victim)) strong { (victim.name) } (gauge(victim)) };
                (Button::opens(label, Dialog::Attack { being: being.name.clone(), victim: Some(victim.name.clone()) }))
            } }
        },
    )
}

fn beats(context: &Context, winner: &Name, loser: &Name) -> bool {
    context.view.rulings.iter().any(|ruling| ruling.winner.is(winner) && ruling.loser.is(loser))
}

pub(super) fn attack(context: &Context, being: &BeingView, victim: &BeingView) -> Option<Markup> {
    let (own, theirs) = (being.astral.as_ref()?, victim.astral.as_ref()?);
    let edge = Edge::between(beats(context, &own.form, &theirs.form), beats(context, &theirs.form, &own.form));
    let bonus = own.numbers.as_ref()?.bonus;
    let chance = |axis: Axis| {
        let ac = theirs.numbers.as_ref()?.ac.against(axis);
        Some(percent(hit_chance(bonus[axis as usize], ac, edge, &context.view.rules)).replace(".0%", "%"))
    };
    let asks = if context.is_referee() { "" } else { " (asks the referee)" };
    let edges = [
        ("", "As the table remembers"),
        ("advantage", "The attacker's form wins"),
        ("disadvantage", "The victim's form wins"),
        ("none", "Neither wins"),
    ];
    let known =
        victim.weaknesses.iter().map(|it| (it.damage.to_string(), format!("{}: {} damage", it.text, it.damage)));
    let damages = [("", "No: 1 damage"), ("2", "A weakness: 2 damage"), ("3", "A deep weakness: 3 damage")];
    let damages = damages.into_iter().map(|(value, label)| (value.to_owned(), label.to_owned())).chain(known);

    Some(following(
        html! { (being.name) " attacks " (victim.name) },
        &Dialog::Attack { being: being.name.clone(), victim: Some(victim.name.clone()) },
        html! {
            p.lead {
                @match edge {
                    Edge::Advantage => { (own.form) " beats " (theirs.form) ", so the better of two dice counts." }
                    Edge::Disadvantage => { (theirs.form) " beats " (own.form) ", so the worse of two dice counts." }
                    Edge::None => {}
                }
            }
            (Form::new("attack", "Roll").previews().with(html! {
                (actor(being)) (given("victim", &victim.name))
                (group("What does the thought strike at?", html! {
                    @for (axis, title, fiction) in AXES {
                        @let title = html! {
                            (title)
                            @if let Some(chance) = chance(axis) { " " span.chance { (chance) } }
                        };
                        @let bonus = format!("{} {:+}", axis.ability().label(), bonus[axis as usize]);
                        (option("axis", axis, false, title, html! { (fiction) " " (bonus) }))
                    }
                }))
                (extras("The idea, spells, the cord and more", false, html! {
                    (Field::text("The idea that is thrown", "--idea").hint("The floor was never there"))
                    (spells("Spend a spell for its level", "--spend", &being.spells))
                    (spells("Feed on one of theirs", "--feed", &victim.spells))
                    @if theirs.cord == CordView::Intact {
                        (tick("Attack the silver cord: their belief in a way home", "--cord", "on", false))
                    }
                    (select(&format!("Form against form{asks}"), "--edge", edges, ""))
                    (select(&format!("Does it hit a weakness?{asks}"), "--damage", damages, ""))
                    @if context.is_referee() && !own.form.is(&theirs.form) { (match_up(context, own, theirs)) }
                }))
                (force(context))
            }))
        },
    ))
}

fn match_up(context: &Context, one: &AstralView, other: &AstralView) -> Markup {
    let button = |winner: &Name, loser: &Name| {
        let (stands, ruling) = (beats(context, winner, loser), Draft::new("beats").word(winner).word(loser));
        let line = if stands { ruling.switch("withdraw") } else { ruling };
        Button::sends(format!("{winner} beats {loser}"), line).pressed(stands).stays()
    };
    let both = html! { div.row { (button(&one.form, &other.form)) (button(&other.form, &one.form)) } };
    group("Rule on these forms, and remember it", both)
}

fn word_for(spell: &SpellView) -> String {
    format!("{}:{}", spell.name, spell.level)
}

pub(super) fn spells(legend: &str, flag: &str, spells: &[SpellView]) -> Markup {
    let each =
        spells.iter().map(|spell| tick(format!("{} +{}", spell.name, spell.level), flag, word_for(spell), false));
    html! { @if !spells.is_empty() { (group(legend, html! { div.row { @for spell in each { (spell) } } })) } }
}

pub(super) fn shift(context: &Context, being: &BeingView) -> Option<Markup> {
    let (worn, running) = (&being.astral.as_ref()?.form, being.running.as_ref()?);
    let known: Vec<_> = running.forms.iter().filter(|form| !form.is(worn)).collect();
    Some(titled(
        html! { (being.name) " changes shape" },
        html! {
            @if !known.is_empty() {
                h3 { "A known form, with no roll" }
                div.tiles { @for form in known {
                    @let label = html! { (sigil::of_form(sigil::seed_for(being, form))) strong { (form) } };
                    (Button::sends(label, about("shift", &being.name).word(form)))
                } }
            }
            h3 { "A new form, on a roll under Charisma" }
            p.lead { "A form that beats the enemy's, as fire beats wood, attacks with two dice. Failing costs 1 HP." }
            (Form::new("shift", "Roll").previews().with(html! {
                (actor(being)) (given("--ask", "on"))
                (Field::text("The new form", "form").hint("A wolf made of lamplight").required())
                (spells("Spend a spell for its level", "--spend", &being.spells))
                (tick("Wear it just this once", "--once", "on", false))
                (force(context))
            }))
        },
    ))
}

pub(super) fn go(context: &Context, being: &BeingView) -> Markup {
    let elsewhere = context.view.places.iter().filter(|place| Some(&place.name) != being.place.as_ref());
    following(
        html! { "Where does " (being.name) " go?" },
        &Dialog::Move { being: being.name.clone() },
        html! {
            div.tiles { @for place in elsewhere {
                @let label = html! {
                    (sigil::of_place(place.name.key())) strong { (place.name) }
                    @if let Some(symbol) = &place.symbol { small { (symbol) } }
                };
                (Button::sends(label, about("move", &being.name).word(&place.name)))
            } }
            (Form::new("move", "Go").with(html! {
                (actor(being))
                (Field::text("Any place that can be imagined", "place").required())
                (force(context))
            }))
        },
    )
}

pub(super) fn project(context: &Context, being: &BeingView) -> Markup {
    let rules = &context.view.rules;
    let price = format!("A minute, and {} {} each.", rules.drug_cost, rules.coin);
    let ways = [
        (Way::Drugs, "Drugs", price.as_str()),
        (Way::Meditation, "Meditation", "Ten minutes, for a monk with a teacher or an earlier trip."),
        (Way::Magic, "Magic", "A spell or an item."),
        (Way::NearDeath, "The brink of death", "Back only when the body is revived. Risky with no doctor."),
    ];
    let could_come =
        |other: &&BeingView| other.name != being.name && other.party && other.status == Some(Status::Awake);
    let companions: Vec<_> = context.own().filter(could_come).collect();
    let form = Form::new("project", "Project").previews().with(html! {
        (actor(being))
        p.lead { "The mind leaves, tied by a silver cord to the body that lies here." }
        (group("By which way?", html! {
            @for (way, title, detail) in ways { (option("--by", way, false, title, detail)) }
        }))
        (Field::text("The doctor, spell or item, if there is one", "--with"))
        @if !companions.is_empty() {
            (group("Together with", html! {
                div.row { @for other in companions { (tick(other.name.as_str(), "companion", &other.name, false)) } }
            }))
        }
        (force(context))
    });
    titled(html! { (being.name) " leaves for the astral plane" }, form)
}

pub(super) fn level_field(spell: Option<&SpellView>) -> Field<'static> {
    let level = spell.map_or(SpellLevel::MIN, |spell| spell.level);
    Field::number("Spell level", "", SpellLevel::MIN, SpellLevel::MAX).value(Some(level)).required()
}

pub(super) fn memorise(being: &BeingView) -> Markup {
    let name = &being.name;
    following(
        html! { (name) "'s spells" },
        &Dialog::Memorise { being: name.clone() },
        html! {
            p.lead { @if being.spells.is_empty() { "None is memorised." } }
            ul.listing { @for spell in &being.spells {
                li {
                    span { (spell.name) " (" (spell.level) ")" }
                    (Button::sends("Cast", about("unmemorise", name).word(word_for(spell))).stays())
                }
            } }
            div.row { (Button::sends("Memorise the usual ones", about("memorise", name)).primary().stays()) }
            (Form::new("memorise", "Memorise").stays().with(html! {
                (actor(being))
                div.pair data-joined="spell" { (Field::text("Another spell", "").required()) (level_field(None)) }
                (tick("Keep it among the usual ones", "--usual", "on", false))
            }))
        },
    )
}
