//! The fields that a line gives to a sheet, as sentences.

use silvercord_rules::Name;
use silvercord_rules::command::{Arity, SheetField, SheetValues, Values};
use silvercord_rules::wording::{counted, listed};

/// `Gnat, a monster, joins the game. It has 2 hit dice, and is hidden from the players.`
pub(super) fn arrival(name: &Name, sort: &str, sheet: &SheetValues) -> String {
    let subject = if sheet.hd.is_some() || sheet.rank.is_some() { "It" } else { name.as_str() };
    format!("{name}, {sort}, joins the game. {}", facts(name, subject, sheet)).trim_end().to_owned()
}

/// `From now on, Ys has level 6. You clear “purse” on Ys’s sheet.`
pub(super) fn change(name: &Name, sheet: &SheetValues, cleared: &[&SheetField]) -> String {
    let mut text = facts(name, &format!("From now on, {name}"), sheet);
    if !cleared.is_empty() {
        text += &format!(
            " You clear {} on {name}’s sheet.",
            listed(cleared.iter().map(|it| format!("“{}”", it.label)), "and")
        );
    }
    text.trim().to_owned()
}

/// How one field is said of a being.
enum Fact {
    Has(String),
    Is(String),
    Does(String),
    /// Several things, which need a sentence to themselves.
    List(String),
}

fn facts(name: &Name, subject: &str, sheet: &SheetValues) -> String {
    let (mut has, mut is, mut predicates) = (Vec::new(), Vec::new(), Vec::new());
    let mut sentences = Vec::new();
    for field in sheet.given().into_iter().filter(|field| *field != SheetField::note) {
        match fact(field, sheet) {
            Fact::Has(thing) => has.push(thing),
            Fact::Is(state) => is.push(state),
            Fact::Does(predicate) => predicates.push(predicate),
            Fact::List(items) => sentences.push(format!("{name}’s {} are {items}.", field.label)),
        }
    }
    let lists = [("has", has), ("is", is)].into_iter().filter(|(_, list)| !list.is_empty());
    predicates.splice(..0, lists.map(|(verb, list)| format!("{verb} {}", listed(list, "and"))));
    let sentence = (!predicates.is_empty()).then(|| format!("{subject} {}.", predicates.join(", and ")));
    let notes = sheet.note.iter().map(|note| format!("Your note says: “{note}”"));
    sentence.into_iter().chain(sentences).chain(notes).collect::<Vec<_>>().join(" ")
}

fn fact(field: &SheetField, sheet: &SheetValues) -> Fact {
    let is = |fields: &[&SheetField]| fields.contains(&field);
    // These are typed with a colon, which no sentence has.
    let values: Vec<String> = match () {
        _ if is(&[SheetField::spell]) => sheet.spell.iter().map(ToString::to_string).collect(),
        _ if is(&[SheetField::ability]) => sheet.ability.iter().map(|it| it.name.to_string()).collect(),
        _ if is(&[SheetField::usual]) => sheet.usual.iter().map(|it| it.0.name.to_string()).collect(),
        _ if is(&[SheetField::weakness]) => sheet.weakness.iter().map(|it| format!("“{}”", it.0.text)).collect(),
        _ if is(&[SheetField::goal]) => sheet.goal.iter().map(|goal| format!("“{goal}”")).collect(),
        _ => sheet.typed(field),
    };
    let (label, value) = (field.label, listed(&values, "and"));
    match () {
        _ if is(&[SheetField::hd]) => {
            Fact::Has(counted(sheet.hd.map_or(0, |dice| dice.whole().get()), "hit die", "hit dice"))
        }
        _ if is(&[SheetField::best, SheetField::worst]) => {
            let ability = if field == SheetField::best { sheet.best } else { sheet.worst };
            Fact::Has(format!("{} for its {label}", ability.map_or("", |it| it.label())))
        }
        _ if is(&[SheetField::cord, SheetField::body]) => Fact::Has(format!("a {label} that is {value}")),
        _ if is(&[SheetField::silver]) => Fact::Has(format!("a purse of {value}")),
        _ if is(&[SheetField::mental, SheetField::essence, SheetField::mana]) => Fact::Has(format!("{value} {label}")),
        _ if is(&[SheetField::body_at]) => Fact::Has(format!("a body that lies at {value}")),
        _ if is(&[SheetField::at]) => Fact::Is(format!("at {value}")),
        _ if is(&[SheetField::kind]) => Fact::Is(value),
        _ if is(&[SheetField::binding, SheetField::wearing, SheetField::staying_for]) => {
            Fact::Is(format!("{label} {value}"))
        }
        _ if is(&[SheetField::by]) => Fact::Does(format!("{label} {value}")),
        _ if is(&[SheetField::meditates, SheetField::sees_spirits, SheetField::projected]) => {
            Fact::Does(label.to_owned())
        }
        _ if field.param.arity == Arity::Switch => Fact::Is(label.to_owned()),
        _ if matches!(field.param.placeholder.values, Values::Between(..)) => Fact::Has(format!("{label} {value}")),
        _ if values.len() > 1 => Fact::List(value),
        _ if field.param.arity == Arity::Any => Fact::Has(format!("the {} {value}", singular(label))),
        _ => Fact::Has(format!("the {label} {value}")),
    }
}

fn singular(label: &str) -> String {
    let endings = [("ies", "y"), ("sses", "ss"), ("s", "")];
    let cut = |(plural, one): (&str, &str)| Some(format!("{}{one}", label.strip_suffix(plural)?));
    endings.into_iter().find_map(cut).unwrap_or_else(|| label.to_owned())
}
