//! Adding and editing beings.

use maud::{Markup, html};
use silvercord_rules::clock::Span;
use silvercord_rules::quantity::{Bonus, Copies, Count, Essence, Hp, Level, Rank, Silver};
use silvercord_rules::state::{BodyState, Kind, Nature};
use silvercord_rules::view::{BeingView, BodyView, CordView, SpellView, Stats};
use silvercord_rules::{Ability, Name, Score};

use super::astral::level_field;
use super::{Dialog, Supplied, actor, titled};
use crate::context::Context;
use crate::controls::{Button, about, icon};
use crate::forms::{Field, Form, extras, group, select, tick};
use crate::scene::sigil;

/// A longer bestiary is reached by searching.
const ENTRIES_SHOWN: usize = 40;

pub(super) fn add() -> Markup {
    let ways = [
        (
            "From the bestiary",
            "Ready monsters and spirits, and all that you import.",
            "book",
            Dialog::Bestiary { search: None },
        ),
        ("Import", "Paste a stat block, or drop files.", "import", Dialog::Import),
        ("A monster", "An inhabitant of the plane.", "attack", Dialog::Monster),
        ("A spirit", "One that has no body.", "spirit", Dialog::Spirit),
        ("A character", "For a player, or an NPC.", "people", Dialog::Character),
        ("A place", "A symbol that unfolds.", "move", Dialog::Place { place: None }),
    ];
    titled(
        "Add to the table",
        html! {
            div.tiles { @for (title, detail, icon, dialog) in ways {
                (Button::opens(html! { strong { (title) } small { (detail) } }, dialog).icon(icon))
            } }
        },
    )
}

fn scores(stats: Option<&Stats>) -> Markup {
    let given = stats.map_or([None; 3], |stats| [stats.int, stats.wis, stats.cha]);
    html! { @for (ability, score) in Ability::ALL.iter().zip(given) {
        (Field::number(ability.label(), &format!("--{ability}"), Score::MIN, Score::MAX).value(score))
    } }
}

fn whereabouts<'a>(context: &Context, label: &'a str, flag: &'a str, now: Option<&Name>) -> Field<'a> {
    Field::text(label, flag).value(now).hint("Threshold").suggest(context.view.places.iter().map(|place| &place.name))
}

fn entrance(context: &Context) -> Markup {
    html! {
        div.pair {
            (whereabouts(context, "Where", "--at", None))
            (Field::number("How many", "--count", Copies::MIN, Copies::MAX).hint("1"))
        }
        (tick("Hidden from the players", "--hidden", "on", false))
    }
}

/// Rows that each hold a name and a second value, sent as `name:value`. The last one can be copied for more.
fn pairs(
    legend: &str,
    label: &str,
    flag: &str,
    second: fn(Option<&SpellView>) -> Field<'static>,
    stats: Option<&Stats>,
) -> Markup {
    group(
        legend,
        html! {
            @for spell in stats.iter().flat_map(|stats| &stats.usual_spells).map(Some).chain([None]) {
                div.pair data-joined=(flag) {
                    (Field::text(label, "").value(spell.map(|spell| &spell.name)))
                    (second(spell))
                }
            }
            button.quiet type="button" data-another { (icon("plus")) span { "Another" } }
        },
    )
}

/// A character's fields, empty or as they stand.
fn character_fields(context: &Context, being: Option<&BeingView>) -> Markup {
    let stats = being.and_then(|being| being.stats.as_ref());
    let purse = being.and_then(|being| being.running.as_ref()?.silver);
    let flag = |label, flag, test: fn(&Stats) -> bool| tick(label, flag, "on", stats.is_some_and(test));
    let count = |label, flag, value: Option<Count>| Field::number(label, flag, Count::MIN, Count::MAX).value(value);
    html! {
        h3 { "For the astral plane" }
        div.columns {
            (Field::number("Level", "--level", Level::MIN, Level::MAX).value(stats.and_then(|it| it.level)))
            (scores(stats))
        }
        (pairs("Spells usually memorised", "Spell", "--spell", level_field, stats))
        h3 { "For leaving a knocked-out body" }
        p.lead {
            "Mana and undamaged mental boxes make a spirit's Essence. Knacks and Specialties are what it can touch."
        }
        div.columns {
            (count("Mana", "--mana", stats.and_then(|it| it.mana)))
            (count("Mental boxes", "--mental", stats.and_then(|it| it.mental)))
            (Field::number("Con bonus", "--con-bonus", Bonus::MIN, Bonus::MAX).value(stats.map(|it| it.con_bonus)))
        }
        div.columns {
            (Field::list("Knacks", "--knack", stats.iter().flat_map(|it| &it.knacks)))
            (Field::list("Specialties", "--specialty", stats.iter().flat_map(|it| &it.specialties)))
        }
        (extras("Class, self-image, purse and goals", false, html! {
            div.columns {
                (Field::text("Class", "--class").value(stats.and_then(|it| it.class.as_ref())))
                (Field::number("Purse", "--silver", Silver::MIN, Silver::MAX).value(purse))
            }
            (Field::text("Self-image", "--form").value(stats.map(|it| &it.self_image)).hint("How they see themselves"))
            (Field::list("Short-term goals", "--goal", stats.iter().flat_map(|it| &it.goals)))
            (whereabouts(context, "Where", "--at", being.and_then(|being| being.place.as_ref())))
            div.row {
                (flag("Meditates", "--meditates", |it| it.meditates))
                (flag("Taught to project", "--taught", |it| it.taught))
                (flag("Divine", "--divine", |it| it.divine))
                (flag("Sees spirits", "--sees-spirits", |it| it.sees_spirits))
                @if context.is_referee() { (flag("An NPC", "--npc", |it| it.nature == Nature::Npc)) }
            }
        }))
    }
}

pub(super) fn character(context: &Context) -> Markup {
    titled(
        "A new character",
        Form::new("character", "Join the game").with(html! {
            (Field::text("Character's name", "name").required())
            p.lead { "Copy these from the character's usual sheet. Fill in only the part that your game needs." }
            (character_fields(context, None))
        }),
    )
}

fn monster_fields(stats: Option<&Stats>) -> Markup {
    let kind = stats.and_then(|it| if let Nature::Monster(kind) = it.nature { Some(kind.word()) } else { None });
    let unset = ("", if stats.is_some() { "As it is" } else { "Choose later" });
    let abilities = || std::iter::once(unset).chain(Ability::ALL.iter().map(|it| (it.word(), it.label())));
    let rate = |ability: Option<&SpellView>| {
        Field::text("Back after", "").value(Some(ability.and_then(|it| it.refresh).unwrap_or(Span::DAY))).required()
    };
    html! {
        div.columns {
            (Field::text("Hit dice", "--hd").value(stats.and_then(|it| it.level)).hint("4+1").required())
            (select("Kind", "--kind", Kind::WORDS.iter().map(|kind| (kind, kind)), kind.unwrap_or_default()))
        }
        div.columns {
            (select("Best score (14)", "--best", abilities(), ""))
            (select("Worst score (7)", "--worst", abilities(), ""))
        }
        (pairs("Spell-like abilities, and how soon they return (3r, 10m, 1h, 1d)", "Ability", "--ability", rate, stats))
        (extras("Its own scores and form", false, html! {
            div.columns { (scores(stats)) }
            (Field::text("Form", "--form").value(stats.map(|it| &it.self_image)))
        }))
    }
}

pub(super) fn monster(context: &Context) -> Markup {
    let fields =
        html! { (Field::text("Monster's name", "name").required()) (monster_fields(None)) (entrance(context)) };
    titled("A new monster", Form::new("monster", "Add").with(fields))
}

pub(super) fn spirit(context: &Context) -> Markup {
    titled(
        "A new spirit",
        Form::new("spirit", "Add").with(html! {
            (Field::text("Spirit's name", "name").required())
            div.columns {
                (Field::number("Rank", "--rank", Rank::MIN, Rank::MAX).required())
                (Field::number("Essence", "--essence", 1, Essence::MAX).required())
            }
            (Field::list("Influences", "--influence", [""; 0]))
            (Field::text("Bound to", "--binding"))
            (entrance(context))
        }),
    )
}

pub(super) fn edit(context: &Context, being: &BeingView) -> Option<Markup> {
    let stats = being.stats.as_ref()?;
    Some(titled(
        html! { "Edit " (being.name) },
        html! {
            (Form::new("set", "Save").changes_only().with(html! {
                (actor(being))
                @if context.is_referee() { (running_values(context, being)) }
                @if matches!(stats.nature, Nature::Character | Nature::Npc) { (character_fields(context, Some(being))) }
                @else {
                    @if stats.nature != Nature::Spirit { (monster_fields(Some(stats))) }
                    (whereabouts(context, "Where", "--at", being.place.as_ref()))
                }
            }))
            (Form::new("rename", "Rename").inline().with(html! {
                (actor(being)) (Field::text("A new name", "new").required())
            }))
        },
    ))
}

fn running_values(context: &Context, being: &BeingView) -> Markup {
    let number = |label, flag, value: i64, max: i64| Field::number(label, flag, 0, max).value(Some(value)).required();
    let hp = |label, flag, value: Hp| number(label, flag, value.into(), Hp::MAX.into());
    let essence = |label, flag, value: Essence| number(label, flag, value.into(), Essence::MAX.into());
    html! {
        @if let Some((astral, numbers)) = being.astral.as_ref().and_then(|it| Some((it, it.numbers.as_ref()?))) {
            div.columns {
                (hp("Astral HP", "--hp", numbers.vitality.hp))
                (hp("Maximum", "--max-hp", numbers.vitality.max))
            }
            div.columns {
                (Field::text("Wearing", "--wearing").value(Some(&astral.form)).required())
                @if astral.cord != CordView::None {
                    @let states = [CordView::Intact, CordView::Broken].map(|it| (it, it));
                    (select("Cord", "--cord", states, astral.cord.word()))
                }
            }
        }
        @if let Some(spirit) = being.spirit.as_ref().and_then(|it| it.numbers.as_ref()) {
            div.columns {
                (essence("Essence", "--essence", spirit.essence))
                (essence("Maximum", "--max-essence", spirit.max_essence))
                (number("Rank", "--rank", spirit.rank.into(), Rank::MAX.into()))
            }
            div.columns {
                @let own = spirit.influences.iter().filter(|it| !spirit.gained.contains(it));
                (Field::list("Influences", "--influence", own))
                (Field::list("Gained", "--gained", &spirit.gained))
            }
        }
        @if let Some((body, running)) = being.body.zip(being.running.as_ref()) {
            @let body = if body == BodyView::Occupied { BodyView::Empty } else { body };
            (extras("The body, and what lasts", false, html! {
                div.columns {
                    (select("Body", "--body", BodyState::WORDS.iter().map(|it| (it, it)), body.word()))
                    (whereabouts(context, "It lies at", "--body-at", being.body_place.as_ref()))
                }
                div.columns {
                    @let owed = running.sanity_attacks.into();
                    (number("Sanity attacks owed", "--sanity-attacks", owed, Count::MAX.into()))
                    (essence("Permanent Essence", "--permanent-essence", running.permanent_essence))
                }
            }))
        }
    }
}

pub(super) fn bestiary(search: &str, supplied: &Supplied) -> Markup {
    let entries: &[_] = if let Supplied::Bestiary(entries) = supplied { entries } else { &[] };
    let found: Vec<_> = entries.iter().filter(|entry| entry.matches(search)).collect();
    titled(
        "The bestiary",
        html! {
            form data-redraws role="search" {
                (Field::text("Search", "search").value(Some(search)).hint("undead, spirit, a name…"))
            }
            ul.listing.bestiary { @for entry in found.iter().take(ENTRIES_SHOWN) {
                @let (name, summon) = (&entry.name, about("summon", &entry.name));
                li data-key=(name) {
                    (sigil::of_form(name.key()))
                    span {
                        strong {
                            (name) " "
                            small { (if entry.command.starts_with("spirit") { "spirit" } else { "astral" }) }
                        }
                        small { (entry.about) }
                    }
                    div.row {
                        (Button::sends(html! { "Add" span.unseen { " " (name) } }, &summon).primary().stays())
                        @let label = html! { span.unseen { "Add " (name) " " } "Hidden" };
                        (Button::sends(label, summon.switch("hidden")).stays())
                    }
                }
            } }
            p.lead role="status" {
                @if found.is_empty() { "Nothing matches." }
                @else if found.len() > ENTRIES_SHOWN {
                    (found.len() - ENTRIES_SHOWN)
                    " more match. Search to narrow them down."
                }
            }
        },
    )
}
