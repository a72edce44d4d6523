//! One die as it is written: its sides, and what makes it be thrown again.

use std::fmt;
use std::ops::RangeInclusive;

use crate::limits;

/// How a number is held against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Die {
    Plain {
        sides: u32,
    },
    /// `d66` or `d666`: this many six-sided dice, read as the digits of one number.
    Digits(u32),
    /// `d6r1`, `d6!`, or both.
    Rethrown {
        sides: u32,
        reroll: Option<Reroll>,
        explodes: bool,
    },
}

/// The faces that do not stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reroll {
    pub comparison: Comparison,
    pub face: u32,
    /// Whether the second face stands, whatever it is.
    pub once: bool,
}

/// What became of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Throw {
    Rerolled,
    Exploded,
    Stood,
}

impl Comparison {
    /// The numbers that pass against `target`.
    pub(crate) fn passing(self, target: i64) -> RangeInclusive<i64> {
        match self {
            Self::Below => i64::MIN..=target - 1,
            Self::AtMost => i64::MIN..=target,
            Self::Equal => target..=target,
            Self::AtLeast => target..=i64::MAX,
            Self::Above => target + 1..=i64::MAX,
        }
    }
}

impl Reroll {
    /// Which of a die's faces these are.
    pub(crate) fn faces(self, sides: u32) -> RangeInclusive<u32> {
        let passing = self.comparison.passing(self.face.into());
        (*passing.start()).clamp(1, i64::from(sides) + 1) as u32..=(*passing.end()).clamp(0, sides.into()) as u32
    }

    /// How many of a die's faces stand at once.
    pub(crate) fn standing(self, sides: u32) -> u32 {
        let faces = self.faces(sides);
        sides - (faces.end() + 1).saturating_sub(*faces.start())
    }
}

impl Die {
    /// The physical dice that are thrown first for one of these: how many, and their sides.
    pub(crate) fn physical(self) -> (u32, u32) {
        match self {
            Self::Plain { sides } | Self::Rethrown { sides, .. } => (1, sides),
            Self::Digits(digits) => (digits, 6),
        }
    }

    /// No value lies outside these.
    pub(crate) fn bounds(self) -> (u32, u32) {
        match self {
            Self::Plain { sides } | Self::Rethrown { sides, explodes: false, .. } => (1, sides),
            Self::Rethrown { sides, explodes: true, .. } => (1, sides * (limits::EXPLOSIONS + 1)),
            Self::Digits(digits) => (10_u32.pow(digits) / 9, 10_u32.pow(digits) / 9 * 6),
        }
    }

    /// The value of a die whose first faces are `first`. It takes any others from `more`, and reports each to `see`.
    pub(crate) fn value(
        self,
        first: &[u32],
        more: &mut impl FnMut(u32) -> u32,
        see: &mut impl FnMut(u32, Throw),
    ) -> u32 {
        let Self::Rethrown { sides, reroll, explodes } = self else {
            let value = first.iter().fold(0, |value, face| value * 10 + face);
            see(value, Throw::Stood);
            return value;
        };
        let (mut face, mut value) = (first[0], 0);
        for explosions in 0.. {
            if let Some(reroll) = reroll {
                face = reroll.settle(face, sides, more, see);
            }
            value += face;
            if !explodes || face < sides || explosions == limits::EXPLOSIONS {
                break;
            }
            see(face, Throw::Exploded);
            face = more(sides);
        }
        see(face, Throw::Stood);
        value
    }

    /// The chance of each value within [`bounds`](Self::bounds), from the lowest up.
    pub(crate) fn chances(self) -> Vec<f64> {
        let (lowest, highest) = self.bounds();
        match self {
            Self::Plain { sides } => vec![1.0 / f64::from(sides); sides as usize],
            Self::Digits(digits) => {
                let can_show =
                    |value: u32| (0..digits).all(|place| (1..=6).contains(&(value / 10_u32.pow(place) % 10)));
                (lowest..=highest).map(|value| f64::from(can_show(value)) / f64::from(6_u32.pow(digits))).collect()
            }
            Self::Rethrown { sides, reroll, .. } => {
                let stands = |face| reroll.map_or(1.0 / f64::from(sides), |reroll| reroll.chance(face, sides));
                let chance = |value: u32| match ((value - 1) / sides, (value - 1) % sides + 1) {
                    (_, face) if face == sides && value < highest => 0.0,
                    (explosions, face) => stands(sides).powi(explosions as i32) * stands(face),
                };
                (lowest..=highest).map(chance).collect()
            }
        }
    }
}

impl Reroll {
    /// The face that stands in the end.
    fn settle(
        self,
        mut face: u32,
        sides: u32,
        more: &mut impl FnMut(u32) -> u32,
        see: &mut impl FnMut(u32, Throw),
    ) -> u32 {
        let rerolled = self.faces(sides);
        for tries in 1..=if self.once { 1 } else { limits::REROLLS } {
            if !rerolled.contains(&face) {
                break;
            }
            see(face, Throw::Rerolled);
            if tries < limits::REROLLS {
                face = more(sides);
            } else {
                // A die of only the faces that stand ends it, and gives the same chances as going on would.
                face = more(self.standing(sides));
                face += if face >= *rerolled.start() { sides - self.standing(sides) } else { 0 };
            }
        }
        face
    }

    /// The chance that this face stands in the end.
    fn chance(self, face: u32, sides: u32) -> f64 {
        let at_once = f64::from(!self.faces(sides).contains(&face));
        let (standing, sides) = (f64::from(self.standing(sides)), f64::from(sides));
        if self.once { (at_once + (sides - standing) / sides) / sides } else { at_once / standing }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::AtLeast => ">=",
            Self::Above => ">",
        })
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Plain { sides } => write!(f, "d{sides}"),
            Self::Digits(_) => write!(f, "d{}", self.bounds().1),
            Self::Rethrown { sides, reroll, explodes } => {
                write!(f, "d{sides}")?;
                if let Some(Reroll { comparison, face, once }) = reroll {
                    f.write_str(if once { "ro" } else { "r" })?;
                    if comparison != Comparison::Equal {
                        comparison.fmt(f)?;
                    }
                    face.fmt(f)?;
                }
                f.write_str(if explodes { "!" } else { "" })
            }
        }
    }
}
