//! A sheet's fields as a form, drawn from the rules' own table of them.

use maud::{Markup, html};
use silvercord_rules::Tactic;
use silvercord_rules::clock::Span;
use silvercord_rules::command::{Arity, Editor, Param, Section, Set, SheetField, UsualSpell, Values, Verb};
use silvercord_rules::quantity::SpellLevel;
use silvercord_rules::state::Spell;
use silvercord_rules::view::BeingView;
use silvercord_rules::wording::capitalised;

use super::spell_names;
use crate::context::Context;
use crate::controls::icon;
use crate::dialog::RuleSet;
use crate::forms::{Field, Form, extras, given, group, select, tick};

/// A field, with what it holds now.
pub(super) type Filled = (&'static SheetField, Vec<String>);

/// How a run of fields is set off from the others.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    None,
    Above(&'static str),
    Folded(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum InputKind {
    Single,
    Lines,
    Spells,
    Tick,
}

fn heading(context: &Context, field: &SheetField, is_character: bool) -> Heading {
    let for_game = |game, title| if context.plays(game) { Heading::Above(title) } else { Heading::Folded(title) };
    // The class decides the levels of spells, so it goes with them.
    match if field == SheetField::class { Section::Level } else { field.section } {
        Section::Body | Section::Lasting => Heading::Folded("The body, and what lasts"),
        _ if !is_character => Heading::None,
        Section::Level | Section::Scores | Section::Spells | Section::UsualSpells => {
            for_game(RuleSet::Astral, "For the astral plane")
        }
        Section::Essence => for_game(RuleSet::Spirits, "For leaving a knocked-out body"),
        Section::Background | Section::Manner | Section::Place | Section::Hidden => {
            Heading::Folded("Self-image, purse and goals")
        }
        _ => Heading::None,
    }
}

fn input(field: &SheetField) -> InputKind {
    match (field.section, field.param.arity) {
        (Section::Spells | Section::Abilities | Section::UsualSpells, _) => InputKind::Spells,
        (_, Arity::Switch) => InputKind::Tick,
        (_, Arity::Any) => InputKind::Lines,
        _ => InputKind::Single,
    }
}

/// The empty fields of a command that adds a being, as far as the viewer may give them.
pub(super) fn blank(context: &Context, verb: Verb) -> Markup {
    let own = verb.spec().sheet_fields().filter(|field| context.is_referee() || field.editor == Editor::Player);
    let own = own.filter(|field| !matches!(field.section, Section::Repertoire | Section::Secrets));
    draw(context, &own.map(|field| (field, Vec::new())).collect::<Vec<_>>())
}

/// A form for the fields that a being lacks for a command, if it lacks any.
pub(super) fn lacking(context: &Context, being: &BeingView, verb: Verb) -> Option<Markup> {
    let choice = being.choice(verb).filter(|choice| !choice.needs.is_empty())?;
    Some(Form::new(Set::VERB, "Go on").stays().with(html! {
        (given(Set::being, &being.name))
        p.lead { @if let Some(why) = &choice.closed { (why) } }
        div.columns { @for field in &choice.needs { (single(context, field, None, true)) } }
        @if verb == Verb::Leave && being.stats.as_ref().is_some_and(|it| it.knacks.is_empty() && it.specialties.is_empty()) {
            p.lead { "A spirit can touch and create only through its Knacks and Specialties." }
            (inputs(context, &[(SheetField::knack, Vec::new()), (SheetField::specialty, Vec::new())], true))
        }
    }))
}

pub(super) fn draw(context: &Context, fields: &[Filled]) -> Markup {
    let is_character = fields.iter().any(|(field, _)| field.section == Section::Level);
    let heading_of = |(field, _): &Filled| heading(context, field, is_character);
    let mut fields = fields.to_vec();
    let position = |fields: &[Filled], wanted| fields.iter().position(|(field, _)| *field == wanted);
    let class = position(&fields, SheetField::class).map(|index| fields.remove(index));
    let spell_names = spell_names::lists(class.as_ref().and_then(|(_, values)| values.first()).map(String::as_str));
    let after_scores = position(&fields, SheetField::cha).map_or(0, |index| index + 1);
    fields.splice(after_scores..after_scores, class);
    html! { @if is_character { (spell_names) } @for run in fields.chunk_by(|one, other| heading_of(one) == heading_of(other)) {
        @let inputs = html! { @for alike in run.chunk_by(|one, next| shares_a_row(one.0, next.0)) {
            (inputs(context, alike, is_character))
        } };
        @match heading_of(&run[0]) {
            Heading::None => (inputs),
            Heading::Above(title) => { h3 { (title) } (inputs) }
            Heading::Folded(title) => (extras(title, false, inputs)),
        }
    } }
}

/// More than about four inputs in a row would cut their values short.
fn shares_a_row(one: &SheetField, next: &SheetField) -> bool {
    let starts_a_row = [SheetField::class, SheetField::cord, SheetField::int, SheetField::at].contains(&next);
    let is_after_level = one == SheetField::level;
    input(one) == input(next) && one != SheetField::rename && (is_after_level || !starts_a_row)
}

/// Fields that all take one kind of input.
fn inputs(context: &Context, fields: &[Filled], is_character: bool) -> Markup {
    let kind = input(fields[0].0);
    html! {
        div.row[kind == InputKind::Tick].columns[matches!(kind, InputKind::Single | InputKind::Lines)] { @for (field, values) in fields {
            @let label = capitalised(field.label);
            @match kind {
                InputKind::Single => (single(context, field, values.first(), !field.is_clearable())),
                InputKind::Lines if *field == SheetField::goal => (Field::new(&label, field.param).lines(values)),
                InputKind::Lines => (Field::new(&label, field.param).names(values)),
                InputKind::Spells => (spells(field, values, is_character)),
                InputKind::Tick => (tick(label, field.param, "on", !values.is_empty())),
            }
        } }
    }
}

fn single(context: &Context, field: &SheetField, value: Option<&String>, is_required: bool) -> Markup {
    let label = capitalised(field.label);
    let input = Field::new(&label, field.param).value(value);
    let input = if is_required { input.required() } else { input };
    let places = || context.view.places.iter().map(|place| &place.name);
    html! {
        @match field.param.placeholder.values {
            _ if field == SheetField::tactic => {
                @let options = Tactic::ALL.iter().map(|tactic| (tactic, capitalised(tactic.in_words())));
                (select(&label, field.param, options, value.map_or(Tactic::default().word(), String::as_str)))
            }
            Values::Words(words) => {
                @let blank = (!is_required).then_some(("", "Not chosen"));
                @let options = blank.into_iter().chain(words.iter().map(|word| (*word, *word)));
                (select(&label, field.param, options, value.map_or("", String::as_str)))
            }
            Values::Places => (input.hint(places().next().map_or("", |start| start.as_str())).suggest(places())),
            _ if field == SheetField::class => (input.completes(spell_names::CLASSES)),
            _ => (input),
        }
    }
}

/// Rows that each hold a name and a level or a rate, sent as `name:value`. The last one can be copied for more.
fn spells(field: &SheetField, values: &[String], is_character: bool) -> Markup {
    let held = values.iter().filter_map(|value| value.parse().ok()).map(|UsualSpell(spell)| Some(spell));
    let title =
        if is_character { "Spells usually memorised" } else { "Spell-like abilities, and how soon they return" };
    group(
        title,
        html! {
            @for spell in held.chain([None]) { (spell_row(field.param, spell.as_ref(), is_character)) }
            button.quiet type="button" data-another { (icon("plus")) span { "Another" } }
        },
    )
}

fn spell_row(param: &Param, spell: Option<&Spell>, is_character: bool) -> Markup {
    let name = |label| Field::plain(label, "").value(spell.map(|spell| &spell.name));
    html! {
        div.pair data-joined=(param) {
            @if let Some(rate) = spell.map_or((!is_character).then_some(Span::DAY), |spell| spell.refresh) {
                (name("Ability"))
                (Field::plain("Back after", "").value(Some(rate)).hint("3r, 10m, 1h or 1d").required())
            } @else {
                (name("Spell").completes(spell_names::SPELLS))
                (spell_level(spell))
            }
        }
    }
}

pub(super) fn spell_level(spell: Option<&Spell>) -> Field<'static> {
    let level = spell.map_or(SpellLevel::MIN, |spell| spell.level);
    Field::plain("Spell level", "").between(SpellLevel::MIN, SpellLevel::MAX).value(Some(level)).required()
}
