//! A picture that someone has chosen, in place of the one that the words give.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use silvercord_symbols::{Picture, Symbol};

use super::name::Name;

/// It is typed as any word for the picture, and saved as the picture's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ChosenPicture(pub &'static Picture);

impl FromStr for ChosenPicture {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Symbol::read(text)
            .main
            .map(Self)
            .ok_or_else(|| format!("There is no picture of \"{text}\". Try a plainer word."))
    }
}

impl TryFrom<String> for ChosenPicture {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        id.parse()
    }
}

impl fmt::Display for ChosenPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.id)
    }
}

impl From<ChosenPicture> for String {
    fn from(picture: ChosenPicture) -> Self {
        picture.to_string()
    }
}

/// The pictures chosen for a being's forms, spells, Influences and binding, each by its name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pictures(pub(crate) Vec<(Name, ChosenPicture)>);

impl Pictures {
    /// The one chosen for this.
    pub fn get(&self, subject: &Name) -> Option<&'static Picture> {
        self.0.iter().find(|(name, _)| name.is(subject)).map(|(_, picture)| picture.0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
