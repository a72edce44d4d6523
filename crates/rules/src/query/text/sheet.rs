//! One being's sheet, as labelled rows.

use std::fmt::Display;

use crate::state::{Nature, Realm};
use crate::value::keyword::keywords;
use crate::value::name::Name;
use crate::value::wording::separator;
use crate::view::{AstralView, BeingView, SpiritNumbers, Stats};

keywords! {
    /// A row of a sheet. Its word is its label.
    Row {
        Condition = "Condition", Malignant = "Malignant", Spells = "Spells", Body = "Body",
        Possessing = "Possessing", Remains = "Remains", TastesOf = "Tastes of", Returning = "Returning",
        Forms = "Forms", Purse = "Purse", Sanity = "Sanity", Lasting = "Lasting",
        Trails = "Trails", WeakTo = "Weak to", Note = "Note", Side = "Side",
        Is = "Is", PlayedBy = "Played by", Scores = "Scores", Mind = "Mind",
        Knacks = "Knacks", Specialties = "Specialties", Goals = "Goals", Form = "Form",
        Cord = "Cord", AstralHp = "Astral HP", Ac = "AC", Attack = "Attack",
        CameBy = "Came by", ThisRound = "This round", Essence = "Essence", Influences = "Influences",
        Gained = "Gained", BoundTo = "Bound to", StaysFor = "Stays for", Tactic = "Tactic",
    }
}

type Rows = Vec<(Row, String)>;

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator(&items))
}

fn labelled(label: &str, value: Option<impl Display>) -> Option<String> {
    value.map(|value| format!("{label} {value}"))
}

/// A sheet as labelled rows, with the empty ones left out. `coin` is what money is called.
pub fn sheet(being: &BeingView, coin: &str) -> Rows {
    let mut rows = Rows::new();
    rows.extend(being.stats.iter().flat_map(stats));
    rows.extend(being.astral.iter().flat_map(astral));
    rows.extend(being.spirit.iter().flat_map(|it| &it.numbers).flat_map(spirit));
    rows.push((Row::Condition, joined(being.condition)));
    rows.push((
        Row::Malignant,
        joined(being.spirit.as_ref().filter(|it| it.malignant).map(|_| "has lost all sense of self")),
    ));

    let mut levels: Vec<_> = being.spells.iter().map(|spell| spell.level).collect();
    levels.sort();
    levels.dedup();
    let shell =
        |level| format!("({level}) {}", joined(being.spells.iter().filter(|it| it.level == level).map(|it| &it.name)));
    rows.push((Row::Spells, levels.into_iter().map(shell).collect::<Vec<_>>().join("  ")));

    let at = being.body_place.as_ref().map(|place| format!(", at {place}")).unwrap_or_default();
    let by = being.occupant.as_ref().map(|occupant| format!(" by {occupant}")).unwrap_or_default();
    rows.push((Row::Body, joined(being.body.map(|body| format!("{body}{by}{at}")))));
    rows.push((Row::Possessing, joined(&being.possessing)));
    rows.push((Row::Remains, joined((being.remains.get() > 0).then(|| format!("{} free Essence", being.remains)))));
    rows.push((Row::TastesOf, joined(&being.flavours)));
    if let Some(running) = &being.running {
        let room = running.max_forms.map(|most| {
            let full = if running.repertoire_is_full() { ", full" } else { "" };
            format!("{} ({} of {most}{full})", joined(&running.forms), running.forms.len())
        });
        let tally = |count: i64, what: &str| (count > 0).then(|| format!("{count} {what}"));
        rows.push((Row::Returning, joined(running.returning.iter().map(|(ability, at)| format!("{ability} on {at}")))));
        rows.push((Row::Forms, joined(room)));
        rows.push((Row::Purse, joined(running.silver.map(|silver| format!("{silver} {coin}")))));
        rows.push((Row::Sanity, joined(tally(running.sanity_attacks.into(), "Traumatizing to resist"))));
        let lasting = [
            tally(running.permanent_essence.into(), "permanent Essence"),
            tally(running.lifetime_influences.into(), "gained Influences in all"),
        ];
        rows.push((Row::Lasting, joined(lasting.into_iter().flatten())));
    }
    rows.push((
        Row::Trails,
        joined(being.trails.iter().map(|trail| format!("{} saw them go to {}", trail.seen_by, trail.to))),
    ));
    rows.push((Row::WeakTo, joined(&being.weaknesses)));
    rows.extend(being.notes.iter().map(|note| (Row::Note, note.to_string())));
    if let Some(referee) = &being.referee {
        let fights = being.astral.is_some() && being.stats.as_ref().is_some_and(|it| it.nature != Nature::Character);
        rows.push((Row::Tactic, joined(fights.then(|| referee.tactic.in_words()))));
        let shown = referee.revealed;
        let marks = [
            (true, referee.side.word()),
            (referee.hidden, "hidden"),
            (shown.numbers, "numbers revealed"),
            (shown.weaknesses, "weaknesses revealed"),
            (shown.notes, "notes revealed"),
        ];
        rows.push((Row::Side, joined(marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1))));
    }
    rows.retain(|(_, value)| !value.is_empty());
    rows
}

/// What a being is, such as `cleric, level 3, divine`.
pub fn nature(stats: &Stats) -> String {
    let level = if matches!(stats.nature, Nature::Monster(_)) {
        stats.level.map(|dice| format!("{dice} HD"))
    } else {
        labelled("level", stats.level)
    };
    let kind = stats.class.as_ref().map_or(stats.nature.word(), Name::as_str).to_owned();
    let gifts = [
        (stats.meditates, "meditates"),
        (stats.taught, "taught"),
        (stats.divine, "divine"),
        (stats.sees_spirits, "sees spirits"),
    ];
    let gifts = gifts.into_iter().filter(|gift| gift.0).map(|gift| gift.1.to_owned());
    joined(std::iter::once(kind).chain(level).chain(gifts))
}

fn stats(stats: &Stats) -> Rows {
    let scores = [labelled("Int", stats.int), labelled("Wis", stats.wis), labelled("Cha", stats.cha)];
    let assumed = stats.scores_assumed.then(|| "assumed".to_owned());
    let con = (stats.con_bonus.get() != 0).then(|| format!("Con {:+}", stats.con_bonus.get()));
    vec![
        (Row::Is, nature(stats)),
        (Row::PlayedBy, joined(&stats.players)),
        (Row::Scores, joined(scores.into_iter().flatten().chain(assumed))),
        (
            Row::Mind,
            joined([labelled("Mana", stats.mana), labelled("mental boxes", stats.mental), con].into_iter().flatten()),
        ),
        (Row::Knacks, joined(&stats.knacks)),
        (Row::Specialties, joined(&stats.specialties)),
        (Row::Goals, joined(&stats.goals)),
    ]
}

fn astral(astral: &AstralView) -> Rows {
    let symbol = if astral.holy_symbol { ", with a holy symbol" } else { "" };
    let mut rows = vec![(Row::Form, format!("{}{symbol}", astral.form))];
    let Some(numbers) = &astral.numbers else {
        rows.push((Row::Cord, astral.cord.to_string()));
        return rows;
    };
    let (ac, [world, perception, identity], used) = (numbers.ac, numbers.bonus, numbers.used);
    let cord = [
        Some(astral.cord.to_string()),
        labelled("AC", ac.cord),
        labelled("damage", Some(numbers.cord_damage).filter(|it| *it > 0)),
    ];
    let done = [(used.moved, "moved"), (used.shifted, "shifted"), (used.attacked, "attacked")];
    rows.extend([
        (Row::AstralHp, format!("{} of {}", numbers.vitality.hp, numbers.vitality.max)),
        (Row::Ac, format!("world {}, perception {}, self {}", ac.world, ac.perception, ac.identity)),
        (Row::Attack, format!("world {world:+}, perception {perception:+}, self {identity:+}")),
        (Row::Cord, joined(cord.into_iter().flatten())),
        (Row::CameBy, joined(numbers.way)),
        (Row::ThisRound, joined(done.into_iter().filter(|it| it.0).map(|it| it.1))),
    ]);
    rows
}

fn spirit(spirit: &SpiritNumbers) -> Rows {
    let marks = [
        (spirit.lost_body, "has lost track of their body"),
        (spirit.far, "Far Away"),
        (spirit.realm == Realm::Beyond, "beyond our world"),
        (spirit.fasting, "fasting"),
    ];
    let binding = spirit.binding.as_ref().map_or("nothing".to_owned(), ToString::to_string);
    let gained = (!spirit.gained.is_empty())
        .then(|| format!("{} ({} towards Malignant)", joined(&spirit.gained), spirit.gained.len()));
    vec![
        (Row::Essence, format!("{} of {}, rank {}", spirit.essence, spirit.max_essence, spirit.rank)),
        (Row::Influences, joined(&spirit.influences)),
        (Row::Gained, joined(gained)),
        (
            Row::BoundTo,
            joined(std::iter::once(binding.as_str()).chain(marks.into_iter().filter(|it| it.0).map(|it| it.1))),
        ),
        (Row::StaysFor, joined(&spirit.staying_for)),
    ]
}
