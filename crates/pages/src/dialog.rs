//! Which dialog to open. A button carries one of these, and `dialogs` draws it.

use serde::{Deserialize, Serialize};
use silvercord_rules::Name;
use silvercord_rules::combat::Axis;
use silvercord_rules::command::{Dreamt, Threat};

/// Something that a page asks to have drawn. It is drawn again whenever the table changes, so that must change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "dialog", rename_all = "kebab-case")]
pub enum Dialog {
    Menu,
    Rules,
    Roll,
    Chances {
        dice: String,
    },
    Summary,
    Evenings,
    PaperSheets,
    PaperSummary,
    PaperReference,
    Character,
    Being {
        being: Name,
    },
    Edit {
        being: Name,
    },
    Attack {
        being: Name,
        victim: Option<Name>,
    },
    Shift {
        being: Name,
    },
    Picture {
        being: Name,
        of: Option<Name>,
        search: Option<String>,
    },
    PlacePicture {
        place: Name,
        search: Option<String>,
    },
    Move {
        being: Name,
        /// Those who have been picked to come along.
        #[serde(default)]
        with: Vec<Name>,
    },
    Home {
        being: Name,
    },
    Project {
        being: Name,
    },
    Memorise {
        being: Name,
    },
    Leave {
        being: Name,
    },
    Touch {
        being: Name,
    },
    Create {
        being: Name,
    },
    Bind {
        being: Name,
    },
    Eat {
        being: Name,
        food: Name,
    },
    Forecast {
        being: Name,
        spend: Option<String>,
    },
    Advice {
        being: Name,
    },
    /// What a form would do, as it is filled in now.
    Preview {
        command: String,
        fields: Vec<(String, String)>,
    },
    /// One scene of the adventure: 0 is its blurb, and unless given it is the one being played.
    Guide {
        scene: Option<usize>,
    },
    /// Edits the adventure's setup (scene 0), a scene's opening (step 0) or a step.
    Write {
        scene: usize,
        step: usize,
    },
    /// A grid for several characters, of the game that is named or else the one being played.
    Party {
        game: Option<RuleSet>,
    },
    Forms {
        being: Name,
    },
    Strike {
        being: Name,
    },
    Act,
    Adventures,
    Dream {
        what: Dreamt,
        threat: Threat,
        seed: u32,
    },
    /// Only the words of a thought to attack with.
    Thought {
        axis: Axis,
        seed: u32,
    },
    Add,
    Monster,
    Spirit,
    Bestiary {
        search: Option<String>,
        /// The place to add them at, or none for the party's.
        at: Option<String>,
    },
    BestiaryEntry {
        name: Name,
    },
    Keep {
        being: Name,
    },
    Import,
    Place {
        place: Option<Name>,
    },
    More {
        being: Name,
    },
    Wait {
        days: Option<String>,
        hours: Option<String>,
        minutes: Option<String>,
    },
    HouseRules,
    Rulings,
    Phrases,
    Meter,
    Odds(OddsChoices),
    Players,
    Assign {
        player: Name,
    },
    SeatLink {
        player: Name,
    },
    ScreenLink,
}

/// One of the two games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleSet {
    Astral,
    Spirits,
}

/// What has been picked in the dialog of the odds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OddsChoices {
    pub party: Option<String>,
    pub foes: Option<String>,
    pub at: Option<String>,
}

impl Dialog {
    pub(crate) fn json(&self) -> String {
        serde_json::to_string(self).expect("a dialog is plain data")
    }
}
