//! The labels that books and spreadsheets use, and what each one means.

use std::num::NonZeroU16;
use std::sync::LazyLock;

/// What a label stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    HitDice,
    Level,
    Int,
    Wis,
    Cha,
    Mana,
    Mental,
    Class,
    Silver,
    ConBonus,
    Spells(SpellList),
    Knacks,
    Specialties,
    Goals,
    Kind,
    Best,
    Worst,
    SpellLike,
    Special,
    Description,
    /// Words with no label, which may turn out to be spells.
    Remarks,
    // The plane has no use for the rest, but they show where a value ends, where an entry starts, and its role.
    Armour,
    HitPoints,
    Move,
    Morale,
    Frequency,
    Appearing,
    Attacks,
    Treasure,
    Alignment,
    Experience,
    Player,
    Race,
    Other,
}

/// What a list of spells holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SpellList {
    pub holding: Holding,
    /// The level of them all.
    pub level: Option<u8>,
}

/// How a being has the spells of a list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holding {
    Known,
    #[default]
    Unstated,
    Memorised,
}

impl SpellList {
    /// This list as a part of another, which says whatever this one does not.
    pub fn within(self, outer: Self) -> Self {
        let is_part = self.holding == Holding::Unstated;
        if is_part { Self { holding: outer.holding, level: self.level } } else { self }
    }
}

impl Field {
    /// Whether a being can be built around it.
    pub fn is_key(self) -> bool {
        use Field::*;
        matches!(self, HitDice | Level | Int | Wis | Cha | Mana | Mental)
    }

    /// Whether its value is words, which may hold commas and other labels' words.
    pub fn is_wordy(self) -> bool {
        use Field::*;
        matches!(self, Name | Class | Kind | Best | Worst | Description | Player | Race) || self.is_list()
    }

    /// Whether its value is a list, which may go on over the next lines.
    pub fn is_list(self) -> bool {
        use Field::*;
        matches!(self, Spells(_) | Knacks | Specialties | Goals | SpellLike | Special)
    }
}

const fn spells(holding: Holding) -> Field {
    Field::Spells(SpellList { holding, level: None })
}

/// Each field's labels, in lower case and with nothing between their words.
const LABELS: &[(Field, &str)] = {
    use Field::*;
    &[
        (Name, "name character charactername charname pc pcname npc npcname monster monstername creature creaturename"),
        (HitDice, "hd hitdice hitdie"),
        (Level, "level lvl lv characterlevel classlevel levelclass classandlevel"),
        (Int, "int intelligence"),
        (Wis, "wis wisdom"),
        (Cha, "cha chr charisma"),
        (Mana, "mana"),
        (Mental, "mental mentalboxes mentalhealth mentalhealthboxes"),
        (Class, "class characterclass charclass classname raceclass raceandclass"),
        (Silver, "silver sp silverpieces purse"),
        (ConBonus, "conbonus conmod conmodifier constitutionbonus constitutionmodifier"),
        (spells(Holding::Unstated), "spells spell"),
        (
            spells(Holding::Memorised),
            "memorised memorized prepared spellsprepared preparedspells spellsmemorised spellsmemorized \
             memorisedspells memorizedspells",
        ),
        (spells(Holding::Known), "known spellsknown knownspells spellbook grimoire"),
        (Knacks, "knack knacks"),
        (Specialties, "specialty specialties speciality specialities"),
        (Goals, "goal goals shorttermgoal shorttermgoals"),
        (Kind, "kind type creaturetype monstertype"),
        (Best, "best bestscore"),
        (Worst, "worst worstscore"),
        (SpellLike, "spelllike spelllikeability spelllikeabilities spelllikepowers"),
        (
            Special,
            "special sa sd abilities powers traits specialabilities specialattacks specialdefences specialdefenses \
             specialqualities",
        ),
        (Description, "description desc notes about"),
        (Armour, "ac aac armor armour armorclass armourclass"),
        (HitPoints, "hp hitpoints hitpoint maxhp maxhitpoints"),
        (Move, "mv mov move movement movementrate speed"),
        (Morale, "ml mrl morale"),
        (Frequency, "frequency"),
        (Appearing, "na appearing noappearing numberappearing noenc noencountered numberencountered"),
        (Attacks, "at att atk attack attacks noofattacks meleeattacks dmg damage"),
        (Treasure, "tt treasure treasuretype hoardclass loot"),
        (Alignment, "al align alignment"),
        (Experience, "xp exp experience experiencepoints"),
        (Player, "player playername playedby"),
        (Race, "race ancestry"),
        (
            Other,
            "str strength dex dexterity con constitution size init sv save saves saveas savingthrow savingthrows \
             thac ab cl clxp levelxp challengelevel challengelevelxp cr spelllevel casterlevel dungeonlevel \
             nextlevel maxlevel maximumlevel",
        ),
    ]
};

/// The labels that start with some letters. Every word of a file is tried, and most fail in a letter or two.
#[derive(Default)]
struct Branch {
    /// The label that those letters make.
    field: Option<Field>,
    /// For each next letter, its branch in the tree.
    next: [Option<NonZeroU16>; 26],
}

static TREE: LazyLock<Vec<Branch>> = LazyLock::new(|| {
    let mut tree = vec![Branch::default()];
    for (field, label) in LABELS.iter().flat_map(|(field, labels)| labels.split(' ').map(|label| (*field, label))) {
        let mut at = 0;
        for letter in label.bytes() {
            let new = NonZeroU16::new(tree.len() as u16).expect("the root comes first");
            at = usize::from(tree[at].next[usize::from(letter - b'a')].get_or_insert(new).get());
            tree.resize_with(tree.len().max(at + 1), Branch::default);
        }
        tree[at].field = Some(field);
    }
    tree
});

/// The longest label that `text` starts with, and its length.
pub(crate) fn at_start(text: &str) -> Option<(Field, usize)> {
    const MOST_BETWEEN_WORDS: usize = 3;
    let (tree, bytes) = (&**TREE, text.as_bytes());
    let (mut branch, mut at, mut found) = (&tree[0], 0, None);
    while let Some(letter) = bytes.get(at).filter(|byte| byte.is_ascii_alphabetic())
        && let Some(next) = branch.next[usize::from(letter.to_ascii_lowercase() - b'a')]
    {
        (branch, at) = (&tree[usize::from(next.get())], at + 1);
        if bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
            continue;
        } else if let Some(field) = branch.field.filter(|_| !text[at..].starts_with(char::is_alphabetic)) {
            // The zero in THAC0 is no value.
            let is_thaco = bytes.get(at) == Some(&b'0') && text[..at].eq_ignore_ascii_case("thac");
            found = Some((field, at + usize::from(is_thaco)));
        }
        let is_gap = |byte: &&u8| matches!(byte, b' ' | b'_' | b'-' | b'/' | b'.' | b'&');
        at += bytes[at..].iter().take(MOST_BETWEEN_WORDS).take_while(is_gap).count();
    }
    found
}

/// Whether the words are several labels and nothing else, as the top row of a table is.
pub(crate) fn are_several(mut text: &str) -> bool {
    let mut count = 0;
    while let Some((_, length)) = at_start(text) {
        (text, count) = (text[length..].trim_start(), count + 1);
    }
    count > 1 && text.is_empty()
}

/// What a column's heading or a whole cell stands for: `INT`, `Hit dice (d8)`, `Knack 2` or `Level 1 spells`.
pub(crate) fn whole(text: &str) -> Option<Field> {
    const LONGEST: usize = 72;
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '#' | '*' | ':' | '.'));
    if text.len() > LONGEST {
        return None;
    }
    // Few lines mention spells, and three letters tell more quickly than a pattern.
    if text.as_bytes().windows(3).any(|letters| matches!(letters, b"pel" | b"PEL" | b"emo" | b"EMO" | b"epa" | b"EPA"))
        && let Some(list) = spell_list(text).or_else(|| spell_list(text.strip_suffix(')')?.split_once('(')?.0))
    {
        return Some(Field::Spells(list));
    }
    let (field, length) = at_start(text)?;
    let rest = text[length..].trim_start_matches(['.', ' ', '_']);
    let is_note = rest.starts_with('(') && rest.ends_with(')') && !rest.to_ascii_lowercase().contains("mod");
    let is_numbered = field.is_list() && rest.bytes().all(|byte| byte.is_ascii_digit());
    (rest.is_empty() || is_note || is_numbered || rest.eq_ignore_ascii_case("score")).then_some(field)
}

/// The list that words such as `Cleric spells (prepared)` or `2nd level spells` head.
fn spell_list(text: &str) -> Option<SpellList> {
    pattern!(r"(?i-u)spell(?:s|[ _]?book| list)|memori[sz]ed|prepared|ed spell$|ing spell$")
        .is_match(text)
        .then_some(())?;
    // A row of cells is a table's header.
    (!text.contains('\t')).then_some(())?;
    let mut list = SpellList::default();
    for word in text.to_ascii_lowercase().split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()) {
        match (at_start(word).map(|(field, _)| field), word) {
            (Some(Field::Spells(said)), _) => list.holding = said.within(list).holding,
            (_, "book") => list.holding = Holding::Known,
            (Some(Field::Level), _) | (_, "list" | "contains" | "in" | "my" | "current" | "currently" | "today") => {}
            (
                _,
                "arcane" | "divine" | "clerical" | "magic" | "user" | "mu" | "starting" | "daily" | "chosen" | "for",
            ) => {}
            _ if crate::class::is_named_in(word) => {}
            _ => list.level = Some(crate::spells::level_heading(word)?.0),
        }
    }
    Some(list)
}

/// The score that a letter or two stands for, where several of them come together: `S 9, I 16, W 11`.
pub(crate) fn short_score(label: &str) -> Option<Field> {
    (label.len() <= 2).then_some(())?;
    match &*label.to_ascii_lowercase() {
        "i" | "in" | "iq" => Some(Field::Int),
        "w" | "wi" | "ws" => Some(Field::Wis),
        "ch" => Some(Field::Cha),
        "s" | "st" | "d" | "dx" | "de" | "c" | "co" | "cn" => Some(Field::Other),
        _ => None,
    }
}
