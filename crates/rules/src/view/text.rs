//! Views as lines of text, for `show` and `questions`.

use super::{AstralView, BeingView, BodyView, Question, QuestionView, SpiritNumbers, Stats, View};
use crate::keyword::{counted, listed};
use crate::log::{Told, Tone};
use crate::name::Name;
use crate::refusal::Result;
use crate::reply::Reply;
use crate::sight::Eyes;
use crate::state::{Nature, Realm, Status, Table, Viewer};

pub(crate) fn show(table: &Table, viewer: Viewer, name: Option<Name>) -> Result<Reply> {
    let eyes = Eyes::new(table, viewer);
    let Some(name) = name else {
        let view = View::new(&eyes);
        return Ok(Reply::new(overview(&view)).with("clock", &view.clock).with("table", &view));
    };
    let being = BeingView::new(&eyes, eyes.find(&name)?).expect("a being that was found is in the view");
    let rows =
        sheet(&being, table.rules.coin.word()).into_iter().map(|(label, value)| plain(format!("  {label:11} {value}")));
    let lines =
        std::iter::once(Told::new(Tone::Heading, format!("{}: {}", being.name, whereabouts(&being)))).chain(rows);
    Ok(Reply::new(lines.collect()).with("being", &being))
}

pub(crate) fn questions(eyes: &Eyes) -> Reply {
    let questions = QuestionView::all(eyes);
    let mut lines: Vec<Told> = questions.iter().map(|it| question_line(it, eyes.is_referee())).collect();
    if lines.is_empty() {
        lines.push(Told::new(Tone::Note, "Nothing is waiting for an answer."));
    }
    Reply::new(lines).with("questions", &questions)
}

fn plain(text: String) -> Told {
    Told::new(Tone::Story, text)
}

fn question_line(QuestionView { number, text, question }: &QuestionView, is_referee: bool) -> Told {
    let answers = match question {
        Question::Proposal { .. } if !is_referee => "no, to withdraw it".to_owned(),
        Question::Proposal { weaknesses, .. } if weaknesses.is_empty() => "yes or no".to_owned(),
        Question::Proposal { weaknesses, .. } => {
            let weaknesses = weaknesses.iter().map(|it| format!("{} ({} damage)", it.text, it.damage));
            format!("yes or no. The victim is weak to {}", listed(weaknesses, "and"))
        }
        Question::Dice { .. } => "the faces, roll or no".to_owned(),
        Question::Goal { goals, .. } => {
            listed(goals.iter().map(|goal| format!("“{goal}”")).chain(["a new goal".into(), "none".into()]), "or")
        }
        Question::Forget { forms, .. } => listed(forms.iter().map(Name::as_str).chain(["once"]), "or"),
    };
    Told::new(Tone::Question, format!("{number}. {text} `answer {number}` with {answers}."))
}

fn overview(view: &View) -> Vec<Told> {
    let mut lines = vec![Told::new(Tone::Heading, format!("It is {}.", view.clock))];
    if let Some(encounter) = &view.encounter {
        let mark = |(index, who): (usize, &String)| {
            if encounter.turn == Some(index) { format!("{who} (now)") } else { who.clone() }
        };
        let order: Vec<_> = encounter.order.iter().enumerate().map(mark).collect();
        let order = if order.is_empty() { "in any order".to_owned() } else { order.join(", then ") };
        lines.push(Told::new(Tone::Time, format!("Round {}: {order}.", encounter.round)));
    }
    let width = view.beings.iter().map(|being| being.name.as_str().chars().count()).max().unwrap_or(0).min(24);
    let row = |being: &BeingView| plain(format!("  {:width$}  {}", being.name, in_brief(being)));
    for place in &view.places {
        let within = place.within.as_ref().map(|outer| format!(", within {outer}")).unwrap_or_default();
        let symbol = place.symbol.as_ref().map(|symbol| format!(": {symbol}")).unwrap_or_default();
        let mark = if place.hidden {
            " (hidden)"
        } else if place.inside {
            ""
        } else {
            " (from afar)"
        };
        lines.push(Told::new(Tone::Heading, format!("{}{within}{mark}{symbol}", place.name)));
        lines.extend(view.beings.iter().filter(|being| being.place.as_ref() == Some(&place.name)).map(row));
    }
    let mut note = |label: &str, items: Vec<String>| {
        if !items.is_empty() {
            lines.push(Told::new(Tone::Note, format!("{label}: {}.", items.join(", "))));
        }
    };
    note(
        "Out of sight",
        view.beings.iter().filter(|being| being.place.is_none()).map(|being| being.name.to_string()).collect(),
    );
    note("Shining brightest", view.brightest().map(|being| being.name.to_string()).collect());
    note("Rulings", view.rulings.iter().map(|it| format!("{} beats {}", it.winner, it.loser)).collect());
    note("Phrases", view.phrases.iter().map(|it| format!("“{}” as “{}”", it.said(), it.heard())).collect());
    note("Players", view.seats.iter().map(|seat| seat.name.to_string()).collect());
    lines.extend(view.questions.iter().map(|question| question_line(question, view.is_referee())));
    lines
}

impl View {
    /// Those on the plane whose spells make the brightest beacon (A10). Only the referee's view has any.
    pub fn brightest(&self) -> impl Iterator<Item = &BeingView> {
        let beacon = |being: &BeingView| being.astral.as_ref().and(being.referee.as_ref()).map_or(0, |it| it.beacon);
        let most = self.beings.iter().map(beacon).max().unwrap_or(0);
        self.beings.iter().filter(move |being| most > 0 && beacon(being) == most)
    }
}

/// A being's state in a few words, such as `astral as Fog, 4 of 5 HP`.
pub fn in_brief(being: &BeingView) -> String {
    let mut parts = vec![match (&being.astral, &being.possessing, being.status) {
        (Some(astral), ..) => format!("astral as {}", astral.form),
        (_, Some(owner), _) => format!("in {owner}'s body"),
        (.., Some(status)) => status.to_string(),
        (.., None) => "out of sight".to_owned(),
    }];
    let hp = being
        .astral
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| format!("{} of {} HP", it.vitality.hp, it.vitality.max));
    let essence = being
        .spirit
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| format!("{} of {} Essence", it.essence, it.max_essence));
    parts.extend(hp.or(essence).or(being.condition.map(|condition| condition.to_string())));
    parts.extend(
        being.astral.as_ref().filter(|it| it.cord != super::CordView::None).map(|it| format!("cord {}", it.cord)),
    );
    parts.extend((!being.spells.is_empty()).then(|| counted(being.spells.len() as u64, "spell", "spells")));
    parts.extend(being.body.filter(|body| *body != BodyView::Alive).map(|body| format!("body {body}")));
    parts.extend((being.remains.get() > 0).then(|| format!("{} free Essence", being.remains)));
    parts.extend(being.referee.as_ref().filter(|it| it.hidden).map(|_| "hidden".to_owned()));
    parts.join(", ")
}

fn whereabouts(being: &BeingView) -> String {
    let state = being.status.map_or("out of sight", Status::phrase);
    being.place.as_ref().map_or(state.to_owned(), |place| format!("{state}, at {place}"))
}

type Rows = Vec<(&'static str, String)>;

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn labelled(label: &str, value: Option<impl std::fmt::Display>) -> Option<String> {
    value.map(|value| format!("{label} {value}"))
}

/// A sheet as labelled rows, with the empty ones left out. `coin` is what money is called.
pub fn sheet(being: &BeingView, coin: &str) -> Rows {
    let mut rows = Rows::new();
    rows.extend(being.stats.iter().flat_map(stats));
    rows.extend(being.astral.iter().flat_map(astral));
    rows.extend(being.spirit.iter().flat_map(|it| &it.numbers).flat_map(spirit));
    rows.push(("Condition", joined(being.condition)));
    rows.push((
        "Malignant",
        joined(being.spirit.as_ref().filter(|it| it.malignant).map(|_| "has lost all sense of self")),
    ));

    let mut levels: Vec<_> = being.spells.iter().map(|spell| spell.level).collect();
    levels.sort();
    levels.dedup();
    let shell =
        |level| format!("({level}) {}", joined(being.spells.iter().filter(|it| it.level == level).map(|it| &it.name)));
    rows.push(("Spells", levels.into_iter().map(shell).collect::<Vec<_>>().join("  ")));

    let at = being.body_place.as_ref().map(|place| format!(", at {place}")).unwrap_or_default();
    let by = being.occupant.as_ref().map(|occupant| format!(" by {occupant}")).unwrap_or_default();
    rows.push(("Body", joined(being.body.map(|body| format!("{body}{by}{at}")))));
    rows.push(("Possessing", joined(&being.possessing)));
    rows.push(("Remains", joined((being.remains.get() > 0).then(|| format!("{} free Essence", being.remains)))));
    if let Some(running) = &being.running {
        let room =
            running.max_forms.map(|most| format!("{} ({} of {most})", joined(&running.forms), running.forms.len()));
        let tally = |count: i64, what: &str| (count > 0).then(|| format!("{count} {what}"));
        rows.push(("Returning", joined(running.returning.iter().map(|(ability, at)| format!("{ability} on {at}")))));
        rows.push(("Forms", joined(room)));
        rows.push(("Purse", joined(running.silver.map(|silver| format!("{silver} {coin}")))));
        rows.push(("Sanity", joined(tally(running.sanity_attacks.into(), "Traumatizing to resist"))));
        let lasting = [
            tally(running.permanent_essence.into(), "permanent Essence"),
            tally(running.lifetime_influences.into(), "gained Influences in all"),
        ];
        rows.push(("Lasting", joined(lasting.into_iter().flatten())));
    }
    rows.push((
        "Trails",
        joined(being.trails.iter().map(|trail| format!("{} saw it go to {}", trail.seen_by, trail.to))),
    ));
    rows.push(("Weak to", joined(being.weaknesses.iter().map(|it| format!("{} ({} damage)", it.text, it.damage)))));
    rows.extend(being.notes.iter().map(|note| ("Note", note.to_string())));
    if let Some(referee) = &being.referee {
        let shown = referee.revealed;
        let marks = [
            (true, referee.side.word()),
            (referee.hidden, "hidden"),
            (shown.numbers, "numbers revealed"),
            (shown.weaknesses, "weaknesses revealed"),
            (shown.notes, "notes revealed"),
        ];
        rows.push(("Side", joined(marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1))));
    }
    rows.retain(|(_, value)| !value.is_empty());
    rows
}

fn stats(stats: &Stats) -> Rows {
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
    let scores = [labelled("Int", stats.int), labelled("Wis", stats.wis), labelled("Cha", stats.cha)];
    let assumed = stats.scores_assumed.then(|| "assumed until --best and --worst are set".to_owned());
    let con = (stats.con_bonus.get() != 0).then(|| format!("Con {:+}", stats.con_bonus.get()));
    vec![
        ("Is", joined(std::iter::once(kind).chain(level).chain(gifts))),
        ("Played by", joined(&stats.players)),
        ("Scores", joined(scores.into_iter().flatten().chain(assumed))),
        (
            "Mind",
            joined([labelled("Mana", stats.mana), labelled("mental boxes", stats.mental), con].into_iter().flatten()),
        ),
        ("Knacks", joined(&stats.knacks)),
        ("Specialties", joined(&stats.specialties)),
        ("Goals", joined(&stats.goals)),
    ]
}

fn astral(astral: &AstralView) -> Rows {
    let symbol = if astral.holy_symbol { ", with a holy symbol" } else { "" };
    let mut rows = vec![("Form", format!("{}{symbol}", astral.form))];
    let Some(numbers) = &astral.numbers else {
        rows.push(("Cord", astral.cord.to_string()));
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
        ("Astral HP", format!("{} of {}", numbers.vitality.hp, numbers.vitality.max)),
        ("AC", format!("world {}, perception {}, self {}", ac.world, ac.perception, ac.identity)),
        ("Attack", format!("world {world:+}, perception {perception:+}, self {identity:+}")),
        ("Cord", joined(cord.into_iter().flatten())),
        ("Came by", joined(numbers.way)),
        ("This round", joined(done.into_iter().filter(|it| it.0).map(|it| it.1))),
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
        ("Essence", format!("{} of {}, rank {}", spirit.essence, spirit.max_essence, spirit.rank)),
        ("Influences", joined(&spirit.influences)),
        ("Gained", joined(gained)),
        (
            "Bound to",
            joined(std::iter::once(binding.as_str()).chain(marks.into_iter().filter(|it| it.0).map(|it| it.1))),
        ),
        ("Stays for", joined(&spirit.staying_for)),
    ]
}
