//! The everyday words of the hobby, which tell a name from a heading or a description.

use std::sync::LazyLock;

use foldhash::HashMap;

/// What a word says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Word {
    /// An alignment or a sex, which is never a name.
    Trait,
    /// A size, a people, a class or a type, which may be a monster's name.
    Sort,
    /// It heads a part of an entry.
    Section,
    /// It heads several entries.
    Collection,
    /// It narrows a section, as in "Thief Skills" and "Basic Info".
    Qualifier,
    /// It opens a row of a stat block that gives nothing of use, such as "Diet Carnivore".
    Row,
    /// It announces a name, as in "Meet Mira".
    Opener,
    /// It joins other words, so no name ends with it.
    Joint,
}

/// The names of classes, as a regular expression.
pub(crate) const CLASSES: &str = "fighter|fighting[ -]man|cleric|magic[ -]?user|thief|specialist|elf|dwarf|halfling\
    |monk|paladin|ranger|druid|illusionist|assassin|bard|wizard|mage|magician|priest|priestess|warrior|rogue|barbarian\
    |sorcerer|acrobat|knight|necromancer|witch|warlock";

const LISTS: [(Word, &str); 8] = [
    (
        Word::Trait,
        "lawful neutral chaotic law chaos neutrality good evil unaligned true male female lg ln le ng ne cg cn ce",
    ),
    (
        Word::Sort,
        "tiny small medium large huge gargantuan sized human elven dwarven half gnome hobbit user fighting man woman \
         humanoid undead beast animal construct fiend fey aberration monstrosity plant ooze vermin outsider npc \
         common uncommon rare unique",
    ),
    (
        Word::Section,
        "stats stat statistics statblock statblocks block blocks attributes attribute abilities ability scores combat \
         details info information sheet sheets record skills saves saving throws equipment gear inventory items \
         possessions encumbrance weapons armor armour treasure money wealth languages features description \
         background history biography personality appearance notes traits actions reactions attacks defense defence \
         defenses defences offense offence tactics vitals table tables matrix modifiers overview summary introduction \
         contents lore ecology habitat behavior behaviour mechanics rules profile basics characteristics progression \
         advancement proficiencies talents identity spells slots",
    ),
    (
        Word::Collection,
        "monsters creatures characters npcs bestiary encounter encounters page chapter appendix session room area \
         retainers hirelings variants party",
    ),
    (
        Word::Qualifier,
        "basic game monster creature character player vital class race racial other special base magic new random \
         wandering bonus legendary hit melee missile ranged general personal core primary secondary derived main \
         starting current level osr ose lotfp bx b x d e ad dnd per day",
    ),
    (Word::Row, "climate terrain organization organisation activity diet species"),
    (Word::Opener, "meet introducing presenting creating"),
    (Word::Joint, "a an the and or of to in on at by for from with as than is are was be has have having its their"),
];

const LONGEST_WORD: usize = 16;

static WORDS: LazyLock<HashMap<&[u8], Word>> = LazyLock::new(|| {
    let listed = LISTS.iter().flat_map(|(word, list)| list.split_whitespace().map(|text| (text, *word)));
    listed
        .chain(CLASSES.split('|').map(|class| (class, Word::Sort)))
        .map(|(text, word)| (text.as_bytes(), word))
        .collect()
});

/// What each word of a text says, in any letter case. Numbers and punctuation are passed over.
fn sorted(text: &str) -> impl Iterator<Item = Option<Word>> {
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| {
        let mut buffer = [0; LONGEST_WORD];
        let lower = buffer.get_mut(..word.len())?;
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        WORDS.get(&*lower).copied()
    })
}

/// Whether the words head a part of an entry, or a collection of entries.
pub(crate) fn is_section(text: &str) -> bool {
    sorted(text).all(|word| word.is_some())
        && sorted(text).any(|it| matches!(it, Some(Word::Section | Word::Collection)))
}

/// Whether the words open as a row of a stat block does.
pub(crate) fn is_row(text: &str) -> bool {
    sorted(text).next() == Some(Some(Word::Row))
}

/// Whether the words head a part of an entry.
pub(crate) fn is_part(text: &str) -> bool {
    is_section(text) && !sorted(text).any(|word| word == Some(Word::Collection))
}

/// Whether the words only say what sort of being it is, as `Dwarf` and `Chaotic human magic-user` do.
pub(crate) fn is_sort(text: &str) -> bool {
    sorted(text).all(|word| word.is_some()) && sorted(text).any(|it| matches!(it, Some(Word::Trait | Word::Sort)))
}

/// Whether the words are a sort that no book would take as a monster's name: `Neutral`, or `Large beast`.
pub(crate) fn is_description(text: &str) -> bool {
    is_sort(text) && (text.contains(' ') || sorted(text).any(|word| word == Some(Word::Trait)))
}

/// A name without a first word that only announces it, as in `Meet Mira` and `MONSTERS MOTH`.
pub(crate) fn unannounced(text: &str) -> &str {
    let Some((first, name)) = text.split_once(' ').filter(|(_, name)| name.starts_with(char::is_uppercase)) else {
        return text;
    };
    let is_plural = first.ends_with(['s', 'S']) || first.eq_ignore_ascii_case("bestiary");
    let announces = sorted(first).eq([Some(if is_plural { Word::Collection } else { Word::Opener })]);
    if announces { name } else { text }
}

/// Whether a word that joins others is among these.
pub(crate) fn has_joint(text: &str) -> bool {
    sorted(text).any(|word| word == Some(Word::Joint))
}

/// Whether the last word leaves a sentence unfinished.
pub(crate) fn ends_in_joint(text: &str) -> bool {
    text.trim_end().rsplit(' ').next().is_some_and(|last| WORDS.get(last.as_bytes()) == Some(&Word::Joint))
}
