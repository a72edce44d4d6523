//! Attacking, shifting and memorising.

use maud::{Markup, html};

use silvercord_rules::Name;
use silvercord_rules::combat::{Axis, Edge, hit_chance};
use silvercord_rules::command::{Attack, Beats, Memorise, Param, Shift, Unmemorise, Verb};
use silvercord_rules::suggestion::Suggestion;
use silvercord_rules::view::{AstralView, BeingView, CordView, SpellView};
use silvercord_rules::wording::{capitalised, percent};

use super::dream::suggest_thought;
use super::frame::{force, titled};
use super::{sheet_form, spell_names};
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, extras, given, group, option, select, tick};
use crate::gauge::gauge;
use crate::scene::matchups;
use crate::scene::picture::Likeness;

/// A known form is compared with this many of the other side.
const OPPONENTS_COMPARED: usize = 8;

/// Each axis in the fiction's words.
const AXES: [(Axis, &str, &str); 3] = [
    (Axis::World, "Their world", "Things are not as they believe."),
    (Axis::Perception, "Their senses", "They cannot trust what they see."),
    (Axis::Identity, "Their self", "They are not who they think."),
];

pub(super) fn victims(context: &Context, being: &BeingView) -> Markup {
    titled(
        html! { "Whom does " (being.name) " attack?" },
        html! {
            div.tiles { @for victim in context.all_targets(being, Verb::Attack).iter().filter_map(|it| context.view.being(it)) {
                @let label = html! { (Likeness::of_being(victim).draw()) strong { (victim.name) } (gauge(victim)) };
                (Button::opens(label, Dialog::Attack { being: being.name.clone(), victim: Some(victim.name.clone()) }))
            } }
        },
    )
}

pub(super) fn attack(context: &Context, being: &BeingView, victim: &BeingView) -> Option<Markup> {
    let (own, theirs) = (being.astral.as_ref()?, victim.astral.as_ref()?);
    let edge = context.view.edge(&own.form, &theirs.form);
    let suggested = context.view.unruled_suggestion(&own.form, &theirs.form);
    let claimable = suggested.as_ref().filter(|it| it.edge == Edge::Advantage && !context.is_referee());
    let bonus = own.numbers.as_ref()?.bonus;
    let chance = |axis: Axis| {
        let ac = theirs.numbers.as_ref()?.ac.against(axis);
        Some(percent(hit_chance(bonus[axis as usize], ac, edge, &context.view.rules)))
    };
    let asks = if context.is_referee() { "" } else { " (asks the referee)" };
    let edges = [
        ("", "As the table remembers"),
        (Edge::Advantage.word(), "The attacker's form wins"),
        (Edge::Disadvantage.word(), "The victim's form wins"),
        (Edge::None.word(), "Neither wins"),
    ];
    let known =
        victim.weaknesses.iter().map(|it| (it.damage.to_string(), format!("{}: {} damage", it.text, it.damage)));
    let damages = [("", "No: 1 damage"), ("2", "A weakness: 2 damage"), ("3", "A deep weakness: 3 damage")];
    let damages = damages.into_iter().map(|(value, label)| (value.to_owned(), label.to_owned())).chain(known);

    Some(titled(
        html! { (being.name) " attacks " (victim.name) },
        html! {
            p.lead {
                @match edge {
                    Edge::Advantage => { (own.form) " beats " (theirs.form) ", so the better of two dice counts." }
                    Edge::Disadvantage => { (theirs.form) " beats " (own.form) ", so the worse of two dice counts." }
                    Edge::None => {}
                }
            }
            (Form::new(Attack::VERB, "Roll").with(html! {
                (given(Attack::name, &being.name)) (given(Attack::victim, &victim.name))
                div.duel {
                    span data-side="party" { (Likeness::of_being(being).draw()) }
                    (Field::new("The idea that is thrown", Attack::idea).hint("The floor was never there"))
                    (Likeness::of_being(victim).draw())
                }
                (suggest_thought())
                @match (&suggested, claimable) {
                    (_, Some(it)) => div.suggestion {
                        (tick(html! { (it.why) " " b { "Ask for advantage" } }, Attack::edge, Edge::Advantage, false))
                    },
                    (Some(it), _) if context.is_referee() => (matchups::offer(&own.form, &theirs.form, it)),
                    (Some(it), _) => p.lead { (it.why) " The referee may rule that their form wins." },
                    (None, _) => {},
                }
                (group("What does the thought strike at?", html! {
                    @for (axis, title, fiction) in AXES {
                        @let title = html! {
                            (title)
                            @if let Some(chance) = chance(axis) { " " span.chance { (chance) } }
                        };
                        @let bonus = format!("{} {:+}", axis.ability().label(), bonus[axis as usize]);
                        (option(Attack::axis, axis, context.view.suggested_axis(being, victim) == Some(axis), title, html! { (fiction) " " (bonus) }))
                    }
                }))
                (extras("Spells, the cord and more", false, html! {
                    (spells("Spend a spell for its level", Attack::spend, &being.spells))
                    (spells("Feed on one of theirs", Attack::feed, &victim.spells))
                    @if theirs.cord == CordView::Intact {
                        (tick("Attack the silver cord: their belief in a way home", Attack::cord, "on", false))
                    }
                    @if claimable.is_none() { (select(&format!("Form against form{asks}"), Attack::edge, edges, "")) }
                    (select(&format!("Does it hit a weakness?{asks}"), Attack::damage, damages, ""))
                    @if context.is_referee() && !own.form.is(&theirs.form) { (match_up(context, own, theirs)) }
                }))
                (force(context))
            }))
        },
    ))
}

fn match_up(context: &Context, one: &AstralView, other: &AstralView) -> Markup {
    let button = |winner: &Name, loser: &Name| {
        let stands = context.view.beats(winner, loser);
        let ruling = Beats { withdraw: stands, ..Beats::new(winner.clone(), loser.clone()) };
        Button::sends(format!("{winner} beats {loser}"), ruling).pressed(stands).stays()
    };
    let both = html! { div.row { (button(&one.form, &other.form)) (button(&other.form, &one.form)) } };
    group("Rule on these forms, and remember it", both)
}

pub(super) fn spells(legend: &str, flag: &Param, spells: &[SpellView]) -> Markup {
    let each = spells
        .iter()
        .map(|spell| tick(format!("{} +{}", spell.name, spell.level), flag, spell.name.with_level(spell.level), false));
    html! { @if !spells.is_empty() { (group(legend, html! { div.row { @for spell in each { (spell) } } })) } }
}

pub(super) fn shift(context: &Context, being: &BeingView) -> Option<Markup> {
    let (choice, known) = (being.choice(Verb::Shift)?, context.all_targets(being, Verb::Shift));
    let faces = |other: &&BeingView| other.place == being.place && other.party != being.party && !other.neutral;
    let opponents: Vec<_> = context.view.beings.iter().filter(faces).take(OPPONENTS_COMPARED).collect();
    Some(titled(
        html! { (being.name) " changes shape" },
        html! {
            @if !known.is_empty() {
                h3 { "A known form, with no roll" }
                div.tiles { @for form in &known {
                    @let label = html! {
                        (Likeness::of_form(being, form).draw()) strong { (capitalised(form.as_form())) } (edges(context, form, &opponents))
                    };
                    (Button::for_choice(label, Shift::new(being.name.clone(), form.clone()), choice))
                } }
            }
            h3 { "A new form, on a roll under Charisma" }
            p.lead { "A form that beats the enemy's, as fire beats wood, attacks with two dice. Failing costs 1 HP." }
            @if being.running.as_ref().is_some_and(|running| running.repertoire_is_full()) {
                p.lead { (being.name) " knows as many forms as they can. Keeping a new one means forgetting another." }
            }
            (Form::new(Shift::VERB, "Roll").with(html! {
                (given(Shift::name, &being.name)) (given(Shift::ask, "on"))
                (Field::new("The new form", Shift::form).hint("A wolf made of lamplight"))
                (spells("Spend a spell for its level", Shift::spend, &being.spells))
                (tick("Wear it just this once", Shift::once, "on", false))
                (force(context))
            }))
        },
    ))
}

/// Whom a form would beat or lose to, by the table's rulings or else by what its words suggest.
fn edges(context: &Context, form: &Name, opponents: &[&BeingView]) -> Markup {
    html! { @for (opponent, theirs) in opponents.iter().filter_map(|it| Some((&it.name, &it.astral.as_ref()?.form))) {
        @match (context.view.edge(form, theirs), context.view.unruled_suggestion(form, theirs)) {
            (Edge::Advantage, _) => small.wins { "Beats " (opponent) },
            (Edge::Disadvantage, _) => small.loses { "Loses to " (opponent) },
            (_, Some(Suggestion { edge: Edge::Advantage, why })) => small.wins { "Could beat " (opponent) ". " (why) },
            (_, Some(Suggestion { why, .. })) => small.loses { "Could lose to " (opponent) ". " (why) },
            (_, None) => {},
        }
    } }
}

pub(super) fn memorise(being: &BeingView) -> Markup {
    let name = &being.name;
    titled(
        html! { (name) "'s spells" },
        html! {
            p.lead { @if being.spells.is_empty() { "None is memorised." } }
            ul.listing { @for spell in &being.spells {
                li {
                    span { (spell.name) " (" (spell.level) ")" }
                    @let cast = Unmemorise::new(name.clone(), vec![spell.name.with_level(spell.level)]);
                    (Button::sends("Cast", cast).stays())
                }
            } }
            div.row {
                @let usual = Button::sends("Memorise the usual ones", Memorise::new(name.clone(), Vec::new()));
                (usual.closed(being.choice(Memorise::VERB).and_then(|it| it.closed.clone())).primary().stays())
            }
            (Form::new(Memorise::VERB, "Memorise").stays().with(html! {
                (given(Memorise::name, name))
                div.pair data-joined=(Memorise::spells) {
                    (Field::plain("Another spell", "").required().completes(spell_names::SPELLS))
                    (sheet_form::spell_level(None))
                }
                (spell_names::lists(being.stats.as_ref().and_then(|it| it.class.as_ref()).map(Name::as_str)))
                (tick("Keep it among the usual ones", Memorise::usual, "on", false))
            }))
        },
    )
}
