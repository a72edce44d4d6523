//! Everything that can be drawn.

use std::sync::LazyLock;

use crate::rows::{Row, rows};

const FILES: [&str; 7] = [
    include_str!("../lexicon/beasts.txt"),
    include_str!("../lexicon/monsters.txt"),
    include_str!("../lexicon/people.txt"),
    include_str!("../lexicon/nature.txt"),
    include_str!("../lexicon/things.txt"),
    include_str!("../lexicon/places.txt"),
    include_str!("../lexicon/ideas.txt"),
];

static PICTURES: LazyLock<Vec<Picture>> = LazyLock::new(|| {
    let mut pictures: Vec<_> = picture_rows().filter_map(|row| Picture::from_row(&row)).collect();
    pictures.sort_by_key(|picture| picture.id);
    pictures
});

pub(crate) fn picture_rows() -> impl Iterator<Item = Row> {
    FILES.into_iter().flat_map(rows)
}

/// One thing that can be drawn.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// Its name in lower case, with hyphens for spaces. Saved games hold these, so one is never renamed or removed.
    pub id: &'static str,
    pub art: Art,
    /// A creature drawn from the side faces left, and can be mirrored.
    pub is_creature: bool,
}

/// Where a picture's shapes come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Art {
    Emoji(&'static str),
    /// A Material Design icon, by its name in upper camel case.
    Icon(&'static str),
    /// A drawing of our own, filed under the picture's id.
    Drawn,
}

impl Picture {
    /// Every picture, in order of id.
    pub fn all() -> &'static [Self] {
        &PICTURES
    }

    /// The picture with this id.
    pub fn find(id: &str) -> Option<&'static Self> {
        PICTURES.binary_search_by_key(&id, |picture| picture.id).ok().map(|index| &PICTURES[index])
    }

    /// Its plain English name.
    pub fn name(&self) -> String {
        self.id.replace('-', " ")
    }

    pub(crate) fn listed(id: &str) -> &'static Self {
        Self::find(id).unwrap_or_else(|| panic!("the lexicon has no picture of {id:?}"))
    }

    fn from_row(row: &Row) -> Option<Self> {
        let art = match row.cell(1) {
            "" => return None,
            "drawn" => Art::Drawn,
            other => other.strip_prefix("mdi:").map_or(Art::Emoji(other), Art::Icon),
        };
        Some(Self { id: row.cell(0), art, is_creature: row.heading.split(' ').any(|tag| tag == "creature") })
    }
}
