//! The adventure that a table is playing, and how far it has come. Both are for the referee alone.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::id::{BeingId, PlaceId};
use crate::value::name::{Name, Text};

/// A prepared evening.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adventure {
    /// The title, the blurb, and what is there from the start.
    pub setup: Segment,
    pub scenes: Vec<Scene>,
}

/// One scene, with the referee's steps in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// Its title, its words, and what happens as it begins.
    pub opening: Segment,
    pub steps: Vec<Segment>,
}

/// What stands under one heading: the setup, a scene's opening or a step.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    pub title: Name,
    pub paragraphs: Vec<Paragraph>,
    /// Commands, which call beings and places by the adventure's names for them.
    pub lines: Vec<String>,
}

impl Segment {
    /// One with nothing under its title.
    pub fn new(title: Name) -> Self {
        Self { title, paragraphs: Vec::new(), lines: Vec::new() }
    }

    /// Its paragraphs of one kind.
    pub fn texts(&self, kind: ParagraphKind) -> impl Iterator<Item = &Text> {
        self.paragraphs.iter().filter(move |paragraph| paragraph.kind == kind).map(|paragraph| &paragraph.text)
    }
}

/// One paragraph of plain text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paragraph {
    pub kind: ParagraphKind,
    pub text: Text,
}

/// Whom a paragraph is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParagraphKind {
    ReadAloud,
    Advice,
    /// A command that the players might give, for a referee who types.
    Example,
}

/// Which segment. Scenes and steps count from 1. Scene 0 is the setup, and step 0 is a scene's opening.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub scene: usize,
    pub step: usize,
}

impl Position {
    /// What is there from the start.
    pub const SETUP: Self = Self { scene: 0, step: 0 };

    /// A scene's opening.
    pub fn opening(scene: usize) -> Self {
        Self { scene, step: 0 }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SETUP => f.write_str("the setup"),
            Self { scene, step: 0 } => write!(f, "scene {scene}"),
            Self { scene, step } => write!(f, "step {step} of scene {scene}"),
        }
    }
}

impl Adventure {
    /// What it is called.
    pub fn title(&self) -> &Name {
        &self.setup.title
    }

    /// Every segment, in the order of the file.
    pub fn segments(&self) -> impl Iterator<Item = (Position, &Segment)> {
        let scenes = (1..).zip(&self.scenes).flat_map(|(scene, Scene { opening, steps })| {
            (0..).map(move |step| Position { scene, step }).zip(std::iter::once(opening).chain(steps))
        });
        std::iter::once((Position::SETUP, &self.setup)).chain(scenes)
    }

    /// The segment at a position.
    pub fn get(&self, at: Position) -> Option<&Segment> {
        let Some(scene) = at.scene.checked_sub(1) else { return (at.step == 0).then_some(&self.setup) };
        let scene = self.scenes.get(scene)?;
        at.step.checked_sub(1).map_or(Some(&scene.opening), |step| scene.steps.get(step))
    }

    /// The segment at a position, to be changed.
    pub fn get_mut(&mut self, at: Position) -> Option<&mut Segment> {
        let Some(scene) = at.scene.checked_sub(1) else { return (at.step == 0).then_some(&mut self.setup) };
        let scene = self.scenes.get_mut(scene)?;
        at.step.checked_sub(1).map_or(Some(&mut scene.opening), |step| scene.steps.get_mut(step))
    }
}

/// How far an adventure has come. It is kept apart from the text, so that a step does not save all of that again.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The scene that was last begun or stepped in, or 0.
    pub scene: usize,
    /// The scenes that have begun, and the steps that have been taken.
    pub done: BTreeSet<Position>,
    pub cast: Cast,
    /// Whether the ready-made player characters are left out.
    pub own_party: bool,
    /// Where the referee's commands are being written down.
    pub recording: Option<Position>,
}

/// Whom and where the adventure's names mean, whatever they are now called. A name's last entry counts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cast {
    pub beings: Vec<(Name, BeingId)>,
    pub places: Vec<(Name, PlaceId)>,
}
