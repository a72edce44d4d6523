//! Foundry VTT actors of the OSE, LotFP and Basic Fantasy systems: JSON, NeDB packs and YAML.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use crate::entry::{Entry, Passage};
use crate::label::{Field, Holding};
use crate::problem::excerpt;
use crate::source::line_ends;
use crate::spells::Listed;
use crate::{Fault, Import, limits};

/// An actor, or one of its items. The rest of a document is skipped unread.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Document {
    name: Value,
    #[serde(rename = "type")]
    sort: Value,
    system: Option<Box<System>>,
    /// What `system` was called before Foundry 10.
    data: Option<Box<System>>,
    items: Vec<Document>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct System {
    // OSE and LotFP
    hp: Value,
    details: Value,
    scores: Value,
    lvl: Value,
    cast: Value,
    // Basic Fantasy
    hit_dice: Value,
    level: Value,
    class: Value,
    abilities: Value,
    biography: Value,
    spell_level: Value,
    prepared: Value,
    // All
    description: Value,
}

pub(crate) fn is_yaml(text: &str) -> bool {
    let top = &text[..text.floor_char_boundary(limits::ACTOR_BYTES)];
    let has_line = |key: &str| top.starts_with(&key[1..]) || top.contains(key);
    (has_line("\nsystem:\n") || has_line("\ndata:\n")) && has_line("\ntype: ") && has_line("\nname: ")
}

pub(crate) fn read_yaml(text: &str, import: &mut Import) {
    let mut line = 1;
    for yaml in pattern!(r"(?m)^---[ \t]*$").split(text) {
        let first_line = line;
        line += line_ends(yaml);
        if import.is_stopped() || yaml.trim().is_empty() {
            continue;
        } else if yaml.len() > limits::ACTOR_BYTES {
            import.report(first_line, None, Fault::BigActor);
            continue;
        }
        let options = serde_saphyr::options! {
            budget: serde_saphyr::budget! { max_depth: limits::YAML_DEPTH, max_aliases: limits::YAML_ALIASES },
            alias_limits: serde_saphyr::alias_limits! {
                max_total_replayed_events: limits::YAML_REPEATS_PER_BYTE * yaml.len(),
            },
            strict_booleans: true,
            with_snippet: false,
        };
        match serde_saphyr::from_str_with_options::<Option<Document>>(&without_settings(yaml), options) {
            Ok(document) => {
                add(&document.unwrap_or_default(), first_line + usize::from(yaml.starts_with('\n')), import)
            }
            Err(error) => {
                let within = error.location().map_or(0, |location| location.line().saturating_sub(1) as usize);
                let reason = excerpt(&error.to_string());
                import.report(first_line + within, None, Fault::Syntax { format: "YAML", reason });
            }
        }
    }
}

/// An actor without its token's settings and its edit history, which take half the time to parse. Lines keep their
/// numbers. An actor with an alias stays whole, as the anchor may be among them.
fn without_settings(yaml: &str) -> Cow<'_, str> {
    if pattern!(r"(?m)[:-] \*[\w-]+$").is_match(yaml) {
        return yaml.into();
    }
    let mut kept = String::with_capacity(yaml.len());
    let mut skipped_key = None;
    for line in yaml.lines() {
        let words = line.trim_start_matches(' ');
        let depth = line.len() - words.len();
        skipped_key.take_if(|key_depth| depth <= *key_depth && !words.is_empty());
        if skipped_key.is_none() {
            kept.push_str(line);
            skipped_key = matches!(words, "prototypeToken:" | "token:" | "_stats:" | "ownership:").then_some(depth);
        }
        kept.push('\n');
    }
    kept.into()
}

/// A string or a number, bare or in the `{"value": …}` that systems wrap it in.
fn written(value: &Value) -> Option<Cow<'_, str>> {
    match value.get("value").unwrap_or(value) {
        Value::String(text) => Some(text.trim().into()).filter(|text: &Cow<str>| !text.is_empty()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string().into()),
        _ => None,
    }
}

/// The text of some HTML, with a line for each paragraph and Foundry's links reduced to their words.
fn unformatted(html: &Value) -> String {
    let html = written(html).unwrap_or_default();
    let mut text = String::with_capacity(html.len());
    for (index, piece) in html.split('<').enumerate() {
        let (tag, words) = piece.split_once('>').filter(|_| index > 0).unwrap_or(("", piece));
        if matches!(tag, "/p" | "/li" | "/tr" | "br" | "br /") {
            text.push('\n');
        }
        text.extend(words.split('\n').flat_map(|part| [" ", part]).skip(1));
    }
    let text = pattern!(r"@\w+\[[^\]\n]*\]\{([^}\n]*)\}").replace_all(&text, "$1");
    html_escape::decode_html_entities(&text).into_owned()
}

impl Document {
    fn sort(&self) -> String {
        self.sort.as_str().unwrap_or_default().trim().to_ascii_lowercase()
    }

    fn system(&self) -> Option<&System> {
        self.system.as_deref().or(self.data.as_deref())
    }
}

pub(crate) fn add(actor: &Document, line: usize, import: &mut Import) {
    // Packs also hold folders, vehicles and the marks of deleted actors.
    let sort = actor.sort();
    let Some(system) = actor.system().filter(|_| matches!(&*sort, "monster" | "character" | "npc")) else { return };
    let mut entry = Entry { line, name: written(&actor.name).unwrap_or_default(), ..Entry::default() };
    let is_character = sort == "character";
    entry.is_monster = Some(!is_character);
    let mut take = |field, places: &[&Value]| {
        let text = places.iter().find_map(|place| written(place));
        let is_unfilled = matches!(field, Field::Int | Field::Wis | Field::Cha) && text.as_deref() == Some("0");
        if let Some(text) = text.filter(|_| !is_unfilled) {
            entry.push(field, text.into_owned(), line);
        }
    };
    if is_character {
        take(Field::Level, &[&system.details["level"], &system.level]);
        take(Field::Class, &[&system.details["class"], &system.class]);
    } else {
        take(Field::HitDice, &[&system.hp["hd"], &system.hit_dice["number"]]);
        take(Field::Level, &[&system.level]);
    }
    for (field, key) in [(Field::Int, "int"), (Field::Wis, "wis"), (Field::Cha, "cha")] {
        take(field, &[&system.scores[key], &system.abilities[key]]);
    }

    let biography = unformatted(system.details.get("biography").unwrap_or(&system.biography));
    let prose = biography.lines().map(str::trim).filter(|text| text.ends_with('.'));
    entry.passages.extend(prose.map(|text| Passage { title: None, text: text.into() }));
    for item in &actor.items {
        let (Some(name), Some(system)) = (written(&item.name), item.system()) else { continue };
        match &*item.sort() {
            "spell" => match spell(&name, system) {
                Ok(spell) => entry.spells.push((Holding::Memorised, spell)),
                Err(fault) => import.report(line, Some(&entry.name), fault),
            },
            "ability" | "feature" if !is_character => {
                entry.passages.push(Passage { title: Some(name), text: unformatted(&system.description).into() });
            }
            _ => {}
        }
    }
    if is_character && !entry.spells.is_empty() && entry.spells.iter().all(|(_, spell)| spell.copies == 0) {
        import.report(line, Some(&entry.name), Fault::NonePrepared);
    }
    import.add(&entry);
}

/// In the OSE family `memorized` counts the copies prepared, and `cast` the ones that remain.
fn spell(name: &str, system: &System) -> Result<Listed, Fault> {
    let copies = written(&system.cast).or_else(|| written(&system.prepared)).unwrap_or("0".into());
    let copies = copies.parse().map_err(|_| Fault::unreadable("The spell", name, "Give its copies as a number."))?;
    let level = written(&system.lvl).or_else(|| written(&system.spell_level)).map(Cow::into_owned);
    Ok(Listed { name: name.to_owned(), level, copies })
}
