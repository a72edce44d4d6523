//! The types that a command's words can hold.

use std::fmt::{self, Display};
use std::str::FromStr;

use silvercord_dice::RollSpec;

use super::param::{Layout, Placeholder, Values};
use crate::mechanics::combat::{Ability, Axis, Edge};
use crate::mechanics::house::HouseRule;
use crate::mechanics::tactic::Tactic;
use crate::mechanics::upkeep::Check;
use crate::state::{BodyState, DiceMode, Kind, Realm, Side, Spell, Way, Weakness};
use crate::value::clock::{Clock, Span};
use crate::value::hit_dice::HitDice;
use crate::value::keyword::{Switch, keywords};
use crate::value::name::{Name, Text};
use crate::value::picture::ChosenPicture;
use crate::value::quantity::{
    Amount, Bonus, Copies, Count, Damage, Days, Essence, Fights, Hp, Level, Ordinal, PageSize, Rank, Score, Silver,
    Size, SpellLevel,
};

/// A type that is typed as one value, and written back as the same text.
pub(super) trait Value: FromStr<Err: Display> + Display {
    const PLACEHOLDER: Placeholder;

    fn as_typed(&self) -> String {
        self.to_string()
    }
}

pub(super) const BEING: Placeholder = Placeholder::new("NAME", Values::Beings);
pub(super) const PLACE: Placeholder = Placeholder::new("PLACE", Values::Places);
pub(super) const PLAYER: Placeholder = Placeholder::new("PLAYER", Values::Players);
pub(super) const SPELL: Placeholder = Placeholder::new("SPELL", Values::Spells);
pub(super) const FORM: Placeholder = Placeholder::new("FORM", Values::Forms);
pub(super) const INFLUENCE: Placeholder = Placeholder::new("INFLUENCE", Values::Influences);
pub(super) const TEXT: Placeholder = unlisted("TEXT");
pub(super) const FREE_TEXT: Placeholder = TEXT.laid_out(Layout::RestOfLine);
pub(super) const CHECKS: Placeholder = Check::PLACEHOLDER.laid_out(Layout::CommaList);

pub(super) const fn unlisted(label: &'static str) -> Placeholder {
    Placeholder::new(label, Values::Unlisted)
}

pub(super) const fn joined(label: &'static str) -> Placeholder {
    unlisted(label).laid_out(Layout::JoinedWords)
}

macro_rules! values {
    (keywords: $($type:ty),+) => { values! { $($type => Placeholder::new("", Values::Words(<$type>::WORDS))),+ } };
    (numbers: $($type:ty),+) => {
        values! { $($type => Placeholder::new("N", Values::Between(Self::MIN.get() as i64, Self::MAX.get() as i64))),+ }
    };
    ($($type:ty => $placeholder:expr),+ $(,)?) => {
        $(impl $crate::command::value::Value for $type { const PLACEHOLDER: Placeholder = $placeholder; })+
    };
}
pub(super) use values;

values!(keywords: Ability, Axis, BodyState, Check, DiceMode, Edge, Kind, PlaceField, Realm, Resistance, Side, Switch, Way);
values!(keywords: Dreamt, Threat);
values!(numbers: Amount, Bonus, Copies, Count, Damage, Days, Essence, Fights, Hp, Level, Ordinal, PageSize, Rank, Score, Silver, Size);
values! {
    Name => BEING,
    Text => TEXT,
    u32 => unlisted("N"),
    u64 => unlisted("N"),
    ChosenPicture => unlisted("PICTURE"),
    Blow => unlisted("AMOUNT"),
    HitDice => unlisted("HD"),
    Span => joined("DURATION"),
    Clock => joined("MOMENT"),
    RollSpec => joined("EXPRESSION"),
    Face => unlisted("FACE").laid_out(Layout::CommaList),
    HouseRule => Placeholder::new("HOUSE-RULE", Values::Words(HouseRule::WORDS)),
    Tactic => Placeholder::new("TACTIC", Values::Words(Tactic::WORDS)),
    SpellLikeAbility => unlisted("ABILITY[:DURATION]"),
    NamedCheck => unlisted("NAME:RESULT"),
    NamedForm => unlisted("NAME:FORM"),
    TypedWeakness => unlisted("TEXT[:3]"),
    Evening => unlisted("N|last"),
    UsualSpell => unlisted("SPELL:LEVEL|ABILITY:DURATION"),
}

impl Value for Spell {
    const PLACEHOLDER: Placeholder = unlisted("SPELL:LEVEL");

    fn as_typed(&self) -> String {
        format!("{}:{}", self.name, self.level)
    }
}

keywords! {
    /// What `place --clear` can empty.
    PlaceField { Symbol = "symbol", Within = "within", Note = "note" }
}

keywords! {
    /// What can be dreamt up.
    Dreamt { Native = "native" | "monster", Place = "place", Spirit = "spirit" }
}

keywords! {
    /// How great a threat something that is dreamt up should be.
    Threat { Easy = "easy", Risky = "risky", Dangerous = "dangerous" }
}

keywords! {
    /// How a sanity attack went.
    Resistance { Pass = "pass" | "passed", Fail = "fail" | "failed" }
}

/// How much harm is done.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Blow {
    Fixed(Amount),
    Rolled(RollSpec),
}

impl FromStr for Blow {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(['d', 'D']) {
            text.parse().map(Self::Rolled).map_err(|error| error.to_string())
        } else {
            text.parse().map(Self::Fixed).map_err(|error| format!("{error} Or give dice, such as 1d6."))
        }
    }
}

impl Display for Blow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(amount) => amount.fmt(f),
            Self::Rolled(dice) => dice.fmt(f),
        }
    }
}

/// The face of a physical die.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Face(pub u32);

impl FromStr for Face {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let not_a_face = |_| format!("\"{text}\" is not the face of a die. Give numbers, like 15 or 3,7.");
        text.parse().map(Self).map_err(not_a_face)
    }
}

impl Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// `Name` or `Name:DURATION`: a first-level spell that comes back by itself (A30).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SpellLikeAbility {
    pub name: Name,
    pub rate: Span,
}

impl SpellLikeAbility {
    pub(crate) fn of(spell: &Spell) -> Option<Self> {
        Some(Self { name: spell.name.clone(), rate: spell.refresh? })
    }
}

impl FromStr for SpellLikeAbility {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_rate = |rate: &str| rate.trim_start().starts_with(|first: char| first.is_ascii_digit());
        let rated = text.rsplit_once(':').filter(|(_, rate)| is_rate(rate));
        let (name, rate) = rated.map_or((text, Ok(Span::DAY)), |(name, rate)| (name, rate.parse()));
        let name = name.parse().map_err(|error| format!("{error}"))?;
        Ok(Self { name, rate: rate.map_err(|error| format!("{error}"))? })
    }
}

impl Display for SpellLikeAbility {
    /// With its rate always written, a colon in the name cannot be taken for one.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.rate)
    }
}

impl From<SpellLikeAbility> for Spell {
    fn from(SpellLikeAbility { name, rate }: SpellLikeAbility) -> Self {
        Self { name, level: SpellLevel::MIN, refresh: Some(rate) }
    }
}

/// One of the evenings on which a table was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evening {
    /// From 1.
    Number(usize),
    Last,
}

impl FromStr for Evening {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(number @ 1..) => Ok(Self::Number(number)),
            _ if text.eq_ignore_ascii_case("last") => Ok(Self::Last),
            _ => Err("An evening is a number from 1, or \"last\"."),
        }
    }
}

impl Display for Evening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Last => f.write_str("last"),
        }
    }
}

/// A weakness as one value: `plain facts`, or `plain facts:3` for one that takes 3 Astral HP.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedWeakness(pub Weakness);

impl FromStr for TypedWeakness {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (text, damage) = match typed.rsplit_once(':') {
            Some((text, "3")) => (text, 3),
            Some((text, "2")) => (text, 2),
            _ => (typed, 2),
        };
        Ok(Self(Weakness { text: text.parse().map_err(|error| format!("{error}"))?, damage: Damage::clamped(damage) }))
    }
}

impl Display for TypedWeakness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Weakness { text, damage } = &self.0;
        let is_plain = damage.get() == 2 && !text.as_str().contains(':');
        if is_plain { text.fmt(f) } else { write!(f, "{text}:{damage}") }
    }
}

/// An item of a being's usual list, which can mix spells (`Web:2`) and abilities (`Dread:1h`).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UsualSpell(pub Spell);

impl FromStr for UsualSpell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let has_rate = text.contains(':') && text.ends_with(char::is_alphabetic);
        let ability = || text.parse::<SpellLikeAbility>().map(Spell::from);
        if has_rate { ability() } else { text.parse() }.map(Self)
    }
}

impl Display for UsualSpell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match SpellLikeAbility::of(&self.0) {
            Some(ability) => ability.fmt(f),
            None => f.write_str(&self.0.as_typed()),
        }
    }
}

/// `Name:full`: how one spirit's Constitution check went. `Name:roll` has no result, and leaves it to the dice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedCheck {
    pub name: Name,
    pub result: Option<Check>,
}

impl NamedCheck {
    const ROLL: &str = "roll";
}

impl FromStr for NamedCheck {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, result) = text.rsplit_once(':').ok_or("A check is a name and a result, like Mara:full.")?;
        let result = (!result.eq_ignore_ascii_case(Self::ROLL)).then(|| result.parse()).transpose();
        Ok(Self {
            name: name.parse().map_err(|error| format!("{error}"))?,
            result: result.map_err(|error| format!("{error}"))?,
        })
    }
}

impl Display for NamedCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.result.map_or(Self::ROLL, Check::word))
    }
}

/// `Volg:Bear`: a form, and whose it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedForm {
    pub name: Name,
    pub form: Name,
}

impl FromStr for NamedForm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, form) = text.rsplit_once(':').ok_or("This takes a name and a form, like Volg:Bear.")?;
        let parse = |part: &str| part.parse().map_err(|error| format!("{error}"));
        Ok(Self { name: parse(name)?, form: parse(form)? })
    }
}

impl Display for NamedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.form)
    }
}
