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
    Spells,
    /// The spells of one level.
    SpellsOf(u8),
    Knacks,
    Specialties,
    Goals,
    Kind,
    Best,
    Worst,
    SpellLike,
    Special,
    Description,
    // The plane has no use for the rest, but they show where a block starts and a value ends.
    Armour,
    HitPoints,
    Move,
    Morale,
    Frequency,
    Appearing,
    Attacks,
    Other,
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
        matches!(self, Name | Class | Kind | Best | Worst | Description) || self.is_list()
    }

    /// Whether its value is a list, which may go on over the next lines.
    pub fn is_list(self) -> bool {
        use Field::*;
        matches!(self, Spells | SpellsOf(_) | Knacks | Specialties | Goals | SpellLike | Special)
    }
}

const LONGEST_LABEL: usize = 24;
const MOST_WORDS: usize = 4;

/// Looks up a label in lower case, with nothing between its words.
fn lookup(label: &[u8]) -> Option<Field> {
    use Field::*;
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
        b"class" | b"characterclass" | b"raceclass" => Class,
        b"silver" | b"sp" | b"silverpieces" | b"purse" => Silver,
        b"conbonus" | b"conmod" | b"conmodifier" | b"constitutionbonus" | b"constitutionmodifier" => ConBonus,
        b"spells" | b"memorised" | b"memorized" | b"prepared" | b"spellsprepared" | b"preparedspells" => Spells,
        b"spellsmemorised" | b"spellsmemorized" | b"memorisedspells" | b"memorizedspells" => Spells,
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
        b"str" | b"strength" | b"dex" | b"dexterity" | b"con" | b"constitution" | b"al" | b"alignment" => Other,
        b"sv" | b"save" | b"saves" | b"saveas" | b"savingthrow" | b"savingthrows" | b"thac" | b"ab" => Other,
        b"xp" | b"experience" | b"cl" | b"clxp" | b"levelxp" | b"challengelevel" | b"challengelevelxp" => Other,
        b"tt" | b"treasure" | b"treasuretype" | b"hoardclass" | b"loot" | b"size" | b"player" | b"playername" => Other,
        b"spelllevel" | b"casterlevel" | b"dungeonlevel" | b"nextlevel" | b"race" | b"cr" => Other,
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
    if text.len() > 2 * LONGEST_LABEL {
        return None;
    }
    if text.contains(|letter: char| letter.is_ascii_digit()) {
        let of_level = pattern!(
            r"(?i)^(?:(?:level|lvl|l) ?(\d) spells|(\d)\w\w[ -]level spells|spells \(?(?:level|lvl|l) ?(\d)\)?)$"
        );
        if let Some(found) = of_level.captures(text) {
            return found.extract::<1>().1[0].parse().ok().map(Field::SpellsOf);
        }
    }
    let (field, length) = at_start(text)?;
    let rest = text[length..].trim_start_matches(['.', ' ', '_']);
    let is_note = rest.starts_with('(') && rest.ends_with(')') && !rest.to_ascii_lowercase().contains("mod");
    let is_numbered = field.is_list() && rest.bytes().all(|byte| byte.is_ascii_digit());
    (rest.is_empty() || is_note || is_numbered || rest.eq_ignore_ascii_case("score")).then_some(field)
}
