//! Every known word, with what it can mean.

use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};

use crate::picture::{Art, Picture, picture_rows};
use crate::rows::{Row, rows};

/// A word for something that has a picture.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Noun {
    pub word: &'static str,
    sense: &'static Sense,
}

/// What the words of one cell share. Words only point to it, which keeps the index small and quick to build.
#[derive(Debug)]
struct Sense {
    picture: &'static Picture,
    fit: Fit,
    tags: [&'static str; 2],
    words: &'static str,
}

/// How well a picture fits a word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Literal,
    /// The picture stands for the word, as a crown does for tyranny.
    Emblem,
    /// The word is a verb or an adjective, and is drawn only when the phrase names nothing.
    Hint,
}

impl Noun {
    pub fn picture(self) -> &'static Picture {
        self.sense.picture
    }

    pub fn fit(self) -> Fit {
        self.sense.fit
    }

    pub fn is_literal(self) -> bool {
        self.fit() == Fit::Literal
    }

    pub fn tags(self) -> impl Iterator<Item = &'static str> {
        self.sense.tags.into_iter().flat_map(str::split_ascii_whitespace)
    }

    pub fn has(self, tag: &str) -> bool {
        self.tags().any(|own| own == tag)
    }

    /// Whether it says what a phrase is about, as "river" does and "spirit" and "hungry" do not.
    pub fn is_definite(self) -> bool {
        self.fit() != Fit::Hint && !self.has("vague")
    }
}

/// Something that changes a picture: fire, stone, wings or great size.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Modifier {
    pub name: &'static str,
    pub look: Look,
    pub picture: Option<&'static Picture>,
    pub(crate) tags: Vec<&'static str>,
}

/// How a modifier is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    /// The thing is made of it.
    Material,
    Colour,
    /// Its picture rises behind the thing.
    Aura,
    /// Its picture sits on top of the thing.
    Worn,
    Wings,
    Huge,
    Tiny,
    Several,
    Swarm,
}

/// What the words after a linking word have to do with those before it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Link {
    /// "A wolf *of* stone."
    Describes,
    /// "A cold *and* dark cave." A comma is one too.
    Joins,
    /// "A wolf *beside* stone."
    Accompanies,
    /// "A wolf *without* fire."
    Denies,
    /// "A fire-*proof* wolf." It takes back the word before it.
    Cancels,
}

/// All that one word can mean. "Stone" is both a noun and a modifier.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Entry {
    pub noun: Option<Noun>,
    pub modifier: Option<&'static Modifier>,
    pub link: Option<Link>,
    /// Words to read in its place.
    pub rewrite: Option<&'static str>,
}

static MODIFIERS: LazyLock<Vec<(Modifier, Row)>> =
    LazyLock::new(|| rows(include_str!("../lexicon/modifiers.txt")).map(|row| (modifier(&row), row)).collect());

static SENSES: LazyLock<Vec<Sense>> = LazyLock::new(|| {
    let hints = rows(include_str!("../lexicon/hints.txt")).map(|row| Sense {
        picture: Picture::listed(row.cell(0)),
        fit: Fit::Hint,
        tags: [""; 2],
        words: row.cell(1),
    });
    picture_rows().flat_map(|row| senses(&row)).chain(hints).collect()
});

static NOUNS: LazyLock<HashMap<&str, &Sense>> = LazyLock::new(|| {
    let words = SENSES.iter().flat_map(|sense| sense.words.split_ascii_whitespace().map(move |word| (word, sense)));
    // A word and its space take about eight bytes. Growing the map would cost more than filling it.
    let mut nouns = HashMap::with_capacity(SENSES.iter().map(|sense| sense.words.len()).sum::<usize>() / 8);
    for (word, sense) in words {
        let earlier = nouns.insert(word, sense);
        debug_assert!(earlier.is_none(), "listed twice: {word}");
    }
    nouns
});

/// The modifiers, links and rewrites.
static GRAMMAR: LazyLock<HashMap<&str, Entry>> = LazyLock::new(|| {
    let mut entries: HashMap<_, Entry> = HashMap::new();
    for (modifier, row) in MODIFIERS.iter() {
        row.words(4).for_each(|word| entries.entry(word).or_default().modifier = Some(modifier));
    }
    for row in rows(include_str!("../lexicon/links.txt")) {
        row.words(1).for_each(|word| entries.entry(word).or_default().link = Some(link(row.cell(0))));
    }
    for row in rows(include_str!("../lexicon/rewrites.txt")) {
        row.words(1).for_each(|word| entries.entry(word).or_default().rewrite = Some(row.cell(0)));
    }
    entries
});

/// What a word means, in exactly this spelling.
pub(crate) fn entry(word: &str) -> Option<Entry> {
    let (noun, grammar) = (noun(word), GRAMMAR.get(word).copied());
    (noun.is_some() || grammar.is_some()).then(|| Entry { noun, ..grammar.unwrap_or_default() })
}

pub(crate) fn noun(word: &str) -> Option<Noun> {
    NOUNS.get_key_value(word).map(|(word, sense)| Noun { word, sense })
}

/// Every word that has a picture, in no order.
pub(crate) fn nouns() -> impl Iterator<Item = Noun> {
    NOUNS.iter().map(|(word, sense)| Noun { word, sense })
}

#[cfg(test)]
pub(crate) fn modifiers() -> impl Iterator<Item = &'static Modifier> {
    MODIFIERS.iter().map(|(modifier, _)| modifier)
}

fn senses(row: &Row) -> impl Iterator<Item = Sense> + use<> {
    let (picture, tags) = (Picture::listed(row.cell(0)), [row.heading, row.cell(2)]);
    let emoji = match picture.art {
        Art::Emoji(emoji) => Some(emoji.trim_end_matches('\u{fe0f}')).filter(|emoji| emoji.chars().count() == 1),
        Art::Icon(_) | Art::Drawn => None,
    };
    let is_first_row = !row.cell(1).is_empty();
    let names = [picture.id].into_iter().chain(emoji).filter(move |_| is_first_row);
    let cells = names.chain([row.cell(3)]).map(|words| (words, Fit::Literal)).chain([(row.cell(4), Fit::Emblem)]);
    cells.filter(|(words, _)| !words.is_empty()).map(move |(words, fit)| Sense { picture, fit, tags, words })
}

fn modifier(row: &Row) -> Modifier {
    let look = match row.cell(1) {
        "material" => Look::Material,
        "colour" => Look::Colour,
        "aura" => Look::Aura,
        "worn" => Look::Worn,
        "wings" => Look::Wings,
        "huge" => Look::Huge,
        "tiny" => Look::Tiny,
        "several" => Look::Several,
        "swarm" => Look::Swarm,
        other => panic!("the lexicon has no look called {other:?}"),
    };
    let picture = row.words(2).next().map(Picture::listed);
    Modifier { name: row.cell(0), look, picture, tags: row.words(3).collect() }
}

fn link(name: &str) -> Link {
    match name {
        "describes" => Link::Describes,
        "joins" => Link::Joins,
        "accompanies" => Link::Accompanies,
        "denies" => Link::Denies,
        "cancels" => Link::Cancels,
        other => panic!("the lexicon has no link called {other:?}"),
    }
}
