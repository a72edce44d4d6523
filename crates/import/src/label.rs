//! The labels that books and spreadsheets use, and what each one means.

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

const LONGEST_LABEL: usize = 24;
const MOST_WORDS: usize = 4;

/// Looks up a label in lower case, with nothing between its words.
fn lookup(label: &[u8]) -> Option<Field> {
    use Field::*;
    let spells = |holding| Spells(SpellList { holding, level: None });
    Some(match label {
        b"name" | b"character" | b"charactername" | b"charname" | b"pc" | b"pcname" | b"npc" | b"npcname" => Name,
        b"monster" | b"monstername" | b"creature" | b"creaturename" => Name,
        b"hd" | b"hitdice" | b"hitdie" => HitDice,
        b"level" | b"lvl" | b"lv" | b"characterlevel" | b"classlevel" | b"levelclass" | b"classandlevel" => Level,
        b"int" | b"intelligence" => Int,
        b"wis" | b"wisdom" => Wis,
        b"cha" | b"chr" | b"charisma" => Cha,
        b"mana" => Mana,
        b"mental" | b"mentalboxes" | b"mentalhealth" | b"mentalhealthboxes" => Mental,
        b"class" | b"characterclass" | b"charclass" | b"classname" | b"raceclass" | b"raceandclass" => Class,
        b"silver" | b"sp" | b"silverpieces" | b"purse" => Silver,
        b"conbonus" | b"conmod" | b"conmodifier" | b"constitutionbonus" | b"constitutionmodifier" => ConBonus,
        b"spells" | b"spell" => spells(Holding::Unstated),
        b"memorised" | b"memorized" | b"prepared" | b"spellsprepared" | b"preparedspells" => spells(Holding::Memorised),
        b"spellsmemorised" | b"spellsmemorized" | b"memorisedspells" | b"memorizedspells" => spells(Holding::Memorised),
        b"known" | b"spellsknown" | b"knownspells" | b"spellbook" | b"grimoire" => spells(Holding::Known),
        b"knack" | b"knacks" => Knacks,
        b"specialty" | b"specialties" | b"speciality" | b"specialities" => Specialties,
        b"goal" | b"goals" | b"shorttermgoal" | b"shorttermgoals" => Goals,
        b"kind" | b"type" | b"creaturetype" | b"monstertype" => Kind,
        b"best" | b"bestscore" => Best,
        b"worst" | b"worstscore" => Worst,
        b"spelllike" | b"spelllikeability" | b"spelllikeabilities" | b"spelllikepowers" => SpellLike,
        b"special" | b"sa" | b"sd" | b"abilities" | b"powers" | b"traits" | b"specialabilities" => Special,
        b"specialattacks" | b"specialdefences" | b"specialdefenses" | b"specialqualities" => Special,
        b"description" | b"desc" | b"notes" | b"about" => Description,
        b"ac" | b"aac" | b"armor" | b"armour" | b"armorclass" | b"armourclass" => Armour,
        b"hp" | b"hitpoints" | b"hitpoint" => HitPoints,
        b"mv" | b"mov" | b"move" | b"movement" | b"movementrate" | b"speed" => Move,
        b"ml" | b"mrl" | b"morale" => Morale,
        b"frequency" => Frequency,
        b"na" | b"noappearing" | b"numberappearing" | b"noenc" | b"noencountered" | b"numberencountered" => Appearing,
        b"at" | b"att" | b"atk" | b"attack" | b"attacks" | b"noofattacks" | b"meleeattacks" => Attacks,
        b"dmg" | b"damage" => Attacks,
        b"tt" | b"treasure" | b"treasuretype" | b"hoardclass" | b"loot" => Treasure,
        b"al" | b"align" | b"alignment" => Alignment,
        b"xp" | b"exp" | b"experience" | b"experiencepoints" => Experience,
        b"player" | b"playername" | b"playedby" => Player,
        b"race" | b"ancestry" => Race,
        b"str" | b"strength" | b"dex" | b"dexterity" | b"con" | b"constitution" | b"size" | b"init" => Other,
        b"sv" | b"save" | b"saves" | b"saveas" | b"savingthrow" | b"savingthrows" | b"thac" | b"ab" => Other,
        b"cl" | b"clxp" | b"levelxp" | b"challengelevel" | b"challengelevelxp" | b"cr" => Other,
        b"spelllevel" | b"casterlevel" | b"dungeonlevel" | b"nextlevel" | b"maxlevel" | b"maximumlevel" => Other,
        _ => return None,
    })
}

/// The longest label that `text` starts with, and its length.
pub(crate) fn at_start(text: &str) -> Option<(Field, usize)> {
    let bytes = text.as_bytes();
    let (mut label, mut length, mut at, mut found) = ([0; LONGEST_LABEL], 0, 0, None);
    for _ in 0..MOST_WORDS {
        let word = bytes[at..].iter().take(LONGEST_LABEL + 1).take_while(|byte| byte.is_ascii_alphabetic()).count();
        let Some(room) = label.get_mut(length..length + word).filter(|_| word > 0) else { break };
        room.copy_from_slice(&bytes[at..at + word]);
        room.make_ascii_lowercase();
        (length, at) = (length + word, at + word);
        if let Some(field) = lookup(&label[..length]).filter(|_| !text[at..].starts_with(char::is_alphabetic)) {
            // The zero in THAC0 is no value.
            found = Some((field, at + usize::from(&label[..length] == b"thac" && bytes.get(at) == Some(&b'0'))));
        }
        at += bytes[at..].iter().take(3).take_while(|byte| b" _-/.&".contains(byte)).count();
    }
    found
}

/// What a column's heading or a whole cell stands for: `INT`, `Hit dice (d8)`, `Knack 2` or `Level 1 spells`.
pub(crate) fn whole(text: &str) -> Option<Field> {
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || "#*:.".contains(letter));
    if text.len() > 3 * LONGEST_LABEL {
        return None;
    }
    if let Some(list) = spell_list(text).or_else(|| spell_list(text.strip_suffix(')')?.split_once('(')?.0)) {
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
    pattern!(r"(?i-u)spell(?:s|[ _]?book| list)").is_match(text).then_some(())?;
    let mut list = SpellList::default();
    for word in text.to_ascii_lowercase().split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()) {
        match (lookup(word.as_bytes()), word) {
            (Some(Field::Spells(said)), _) => list.holding = said.within(list).holding,
            (_, "book") => list.holding = Holding::Known,
            (Some(Field::Level), _) | (_, "list" | "contains" | "in" | "my" | "current" | "currently" | "today") => {}
            (_, "arcane" | "divine" | "clerical" | "magic" | "user" | "mu") => {}
            _ if crate::class::is_named_in(word) => {}
            _ => list.level = Some(crate::spells::level_heading(word)?.0),
        }
    }
    Some(list)
}

/// The score that a letter or two stands for, where several of them come together: `S 9, I 16, W 11`.
pub(crate) fn short_score(label: &str) -> Option<Field> {
    match label {
        "I" | "In" | "IN" | "IQ" => Some(Field::Int),
        "W" | "Wi" | "WI" | "Ws" | "WS" => Some(Field::Wis),
        "Ch" | "CH" => Some(Field::Cha),
        "S" | "St" | "ST" | "D" | "Dx" | "DX" | "De" | "C" | "Co" | "CO" | "Cn" | "CN" => Some(Field::Other),
        _ => None,
    }
}
