//! The two adventures that come with Silvercord.

use std::sync::LazyLock;

use silvercord_rules::state::{Cast, Event, ParagraphKind};
use silvercord_rules::{Entry, Name, Start, Table};

use crate::read::read;

/// About an hour of play, with ready characters.
#[derive(Debug, PartialEq, Eq)]
pub struct Starter {
    /// `astral` or `spirit`.
    pub key: &'static str,
    pub title: String,
    /// A sentence or two, which players may read.
    pub blurb: String,
    pub start: Start,
    /// A place that no other table is likely to have.
    signature: Name,
}

impl Starter {
    fn new(key: &'static str, signature: &str, file: &str) -> Self {
        let start = read(file.as_bytes()).expect("the starters are tested");
        let setup = &start.adventure.setup;
        let blurb = setup.texts(ParagraphKind::Advice).next().expect("a starter has a blurb").to_string();
        Self { key, title: setup.title.to_string(), blurb, signature: signature.parse().expect("it is a name"), start }
    }
}

/// Every starter.
pub fn all() -> &'static [Starter] {
    static ALL: LazyLock<[Starter; 2]> = LazyLock::new(|| {
        [
            Starter::new("astral", "Lost Property Office", include_str!("../starters/astral.md")),
            Starter::new("spirit", "Last Lamp Inn", include_str!("../starters/spirit.md")),
        ]
    });
    &*ALL
}

/// The starter with this key.
pub fn find(key: &str) -> Option<&'static Starter> {
    all().iter().find(|starter| starter.key == key)
}

/// The starter that was laid on this table in format 1, which saved all of its cast and none of its guide.
pub fn without_guide(table: &Table) -> Option<&'static Starter> {
    all().iter().find(|starter| table.adventure.is_none() && table.place_named(&starter.signature).is_some())
}

/// Gives such a table its guide. It reads the log to learn who is who, since names may have changed.
pub struct Recovery {
    starter: &'static Starter,
    cast: Cast,
}

impl Recovery {
    /// For a table that is [`without_guide`].
    pub fn new(table: &Table) -> Option<Self> {
        Some(Self { starter: without_guide(table)?, cast: Cast::default() })
    }

    /// Takes in the log's next entry.
    pub fn push(&mut self, entry: &Entry) {
        let (is_setup, Cast { beings, places }) = (entry.command == self.starter.title, &mut self.cast);
        for event in &entry.events {
            match event {
                Event::Being(id, Some(being)) => {
                    // A number that is given out again no longer means the one who had it.
                    beings.retain(|(_, earlier)| earlier != id);
                    beings.extend(is_setup.then(|| (being.name.clone(), *id)));
                }
                Event::Place(id, Some(place)) if is_setup => places.push((place.name.clone(), *id)),
                _ => {}
            }
        }
    }

    /// What to play.
    pub fn finish(mut self, table: &Table) -> Start {
        self.cast.beings.retain(|(_, id)| table.beings.contains_key(id));
        self.cast.places.retain(|(_, id)| table.places.contains_key(id));
        self.cast.places.dedup();
        Start { already_cast: Some(self.cast), ..self.starter.start.clone() }
    }
}
