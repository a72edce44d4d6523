//! Every known word, with what it can mean.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::picture::{Art, Picture, picture_rows};
use crate::rows::{Row, rows};

/// A word for something that has a picture.
#[derive(Debug)]
pub(crate) struct Noun {
    pub word: &'static str,
    pub picture: &'static Picture,
    /// False if the picture only stands for the word, as a crown does for tyranny.
    pub is_literal: bool,
    pub tags: Vec<&'static str>,
}

impl Noun {
    pub fn has(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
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
    /// "A wolf *beside* stone."
    Accompanies,
    /// "A wolf *without* fire."
    Denies,
    /// "A fire-*proof* wolf." It takes back the word before it.
    Cancels,
}

/// All that one word can mean. "Stone" is both a noun and a modifier.
#[derive(Debug, Default)]
pub(crate) struct Entry {
    pub noun: Option<Noun>,
    pub modifier: Option<&'static Modifier>,
    pub link: Option<Link>,
    /// Words to read in its place.
    pub rewrite: Option<&'static str>,
}

static MODIFIERS: LazyLock<Vec<(Modifier, Row)>> =
    LazyLock::new(|| rows(include_str!("../lexicon/modifiers.txt")).map(|row| (modifier(&row), row)).collect());

pub(crate) static ENTRIES: LazyLock<HashMap<&'static str, Entry>> = LazyLock::new(|| {
    let mut entries: HashMap<_, Entry> = HashMap::new();
    for noun in picture_rows().flat_map(|row| nouns(&row)) {
        let earlier = entries.entry(noun.word).or_default().noun.replace(noun);
        debug_assert!(earlier.is_none(), "listed twice: {earlier:?}");
    }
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

fn nouns(row: &Row) -> Vec<Noun> {
    let picture = Picture::listed(row.cell(0));
    let tags: Vec<_> = row.heading.split_whitespace().chain(row.words(2)).collect();
    let is_first_row = !row.cell(1).is_empty();
    let emoji = match picture.art {
        Art::Emoji(emoji) => Some(emoji.trim_end_matches('\u{fe0f}')).filter(|emoji| emoji.chars().count() == 1),
        Art::Icon(_) | Art::Drawn => None,
    };
    let names = [picture.id].into_iter().chain(emoji).filter(|_| is_first_row);
    let literal = names.chain(row.words(3)).map(|word| (word, true));
    let words = literal.chain(row.words(4).map(|word| (word, false)));
    words.map(|(word, is_literal)| Noun { word, picture, is_literal, tags: tags.clone() }).collect()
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
        "accompanies" => Link::Accompanies,
        "denies" => Link::Denies,
        "cancels" => Link::Cancels,
        other => panic!("the lexicon has no link called {other:?}"),
    }
}
