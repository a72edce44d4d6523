//! House rules: the choices on which real tables differ.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use silvercord_dice::Expr;

use crate::value::keyword::{Switch, keywords};
use crate::value::quantity::{CordStrength, MalignantAt, RoundSeconds, Silver, SpellsPerRoll, Target};

keywords! {
    /// What spending a spell does to Astral HP.
    SpellHp { Clamp = "clamp", Linked = "linked", Kept = "kept" }
}
keywords! {
    /// Whether a roll equal to the score is under it.
    RollUnder { Equal = "equal", Strict = "strict" }
}
keywords! {
    /// How a round is ordered.
    Initiative { Sides = "sides", Individual = "individual", Free = "free" }
}
keywords! {
    /// Who plays the foes' turn.
    FoesAct { Referee = "referee", Themselves = "themselves" }
}
keywords! {
    /// What money is called.
    Coin { Silver = "silver", Gold = "gold" }
}
keywords! {
    /// Who shares thoughts on the plane.
    MindSense { Projectors = "projectors", All = "all" }
}
keywords! {
    /// When a spirit's day ends.
    DayEnd { Elapsed = "elapsed", Midnight = "midnight" }
}
keywords! {
    /// Whether the daily burn comes before gathering.
    DayOrder { BurnFirst = "burn-first", GatherFirst = "gather-first" }
}

/// A number, or no ceiling at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ceiling<T>(pub Option<T>);

impl<T: FromStr<Err: fmt::Display> + Unlimited> FromStr for Ceiling<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case(T::WORD) {
            return Ok(Self(None));
        }
        text.parse().map(|most| Self(Some(most))).map_err(|error| format!("{error} Or use \"{}\".", T::WORD))
    }
}

impl<T: fmt::Display + Unlimited> fmt::Display for Ceiling<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(most) => most.fmt(f),
            None => f.write_str(T::WORD),
        }
    }
}

/// A quantity that has a word for "no ceiling".
pub trait Unlimited {
    /// That word.
    const WORD: &str;
}

impl Unlimited for SpellsPerRoll {
    const WORD: &str = "any";
}

impl Unlimited for MalignantAt {
    const WORD: &str = "off";
}

macro_rules! house_rules {
    ($($variant:ident $word:literal, $field:ident: $type:ty = $default:literal, $choices:expr, $about:literal;)+) => {
        keywords! {
            /// The name of a house rule.
            HouseRule { $(#[doc = $about] $variant = $word),+ }
        }

        /// The house rules in force. One that a saved game does not mention has its default.
        #[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(default, rename_all = "kebab-case")]
        pub struct HouseRules {
            $(#[doc = $about] pub $field: $type),+
        }

        /// One house rule with a value that it can take.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub enum Setting {
            $(#[doc = $about] $variant($type)),+
        }

        impl HouseRule {
            /// What it decides.
            pub fn about(self) -> &'static str {
                match self { $(Self::$variant => $about),+ }
            }

            /// The values to pick from, or none where a number or dice are typed.
            pub fn choices(self) -> &'static [&'static str] {
                match self { $(Self::$variant => $choices),+ }
            }

            /// Its value at a new table.
            pub fn default_value(self) -> &'static str {
                match self { $(Self::$variant => $default),+ }
            }

            /// Reads a value for it, or says why that is none.
            pub fn setting(self, value: &str) -> Result<Setting, String> {
                match self {
                    $(Self::$variant => value.parse().map(Setting::$variant).map_err(|error| error.to_string())),+
                }
            }
        }

        impl HouseRules {
            /// A rule's value, as it would be typed.
            pub fn value(&self, rule: HouseRule) -> String {
                match rule { $(HouseRule::$variant => self.$field.to_string()),+ }
            }

            /// Changes one rule, and says which.
            pub fn set(&mut self, setting: Setting) -> HouseRule {
                match setting { $(Setting::$variant(value) => { self.$field = value; HouseRule::$variant }),+ }
            }
        }

        impl Default for HouseRules {
            fn default() -> Self {
                Self { $($field: $default.parse().expect("each default is a valid value")),+ }
            }
        }
    };
}

house_rules! {
    SpellHp "spell-hp", spell_hp: SpellHp = "clamp", SpellHp::WORDS,
        "What a spent spell takes with it. clamp: 1 from the maximum, and current HP only if it would be above that. \
         linked: 1 from both. kept: nothing until the next trip.";
    SpellsPerRoll "spells-per-roll", spells_per_roll: Ceiling<SpellsPerRoll> = "1", &[],
        "How many spells, own and fed together, one roll may use: a number, or any.";
    CordStrength "cord-strength", cord_strength: CordStrength = "1", &[],
        "How much damage on one trip breaks a silver cord.";
    Naturals "naturals", naturals: Switch = "on", Switch::WORDS,
        "Whether the best face of a d20 always succeeds and the worst always fails.";
    RollUnder "roll-under", roll_under: RollUnder = "equal", RollUnder::WORDS,
        "What a shift must roll. equal: Charisma or less. strict: less than Charisma.";
    Initiative "initiative", initiative: Initiative = "sides", Initiative::WORDS,
        "Who acts when. sides: each side rolls a d6. individual: each being does. free: no order.";
    FoesAct "foes-act", foes_act: FoesAct = "referee", FoesAct::WORDS,
        "Who plays the foes' turn. referee: it waits for the referee. themselves: each foe in view attacks by its \
         tactic, and a player can start an encounter, which ends when a side has fallen.";
    RoundSeconds "round-seconds", round_seconds: RoundSeconds = "6", &[],
        "How many seconds a round takes.";
    DrugCost "drug-cost", drug_cost: Silver = "500", &[],
        "The price of the drugs for one person and one trip.";
    Coin "coin", coin: Coin = "silver", Coin::WORDS,
        "What money is called.";
    MindSense "mind-sense", mind_sense: MindSense = "projectors", MindSense::WORDS,
        "Who shares thoughts on the plane. projectors: mortals only. all: every being there.";
    Day "day", day: DayEnd = "elapsed", DayEnd::WORDS,
        "When a spirit's day ends. elapsed: every 24 hours since it appeared. midnight: at midnight.";
    DayOrder "day-order", day_order: DayOrder = "burn-first", DayOrder::WORDS,
        "Whether a spirit pays for the day before it gathers (burn-first) or after (gather-first).";
    CheckDice "check-dice", check_dice: Expr = "2d6", &[],
        "The dice of the Constitution check with which a spirit gathers Essence.";
    CheckPartial "check-partial", check_partial: Target = "7", &[],
        "The lowest total that is a partial success.";
    CheckFull "check-full", check_full: Target = "10", &[],
        "The lowest total that is a full success.";
    MalignantAt "malignant-at", malignant_at: Ceiling<MalignantAt> = "off", &[],
        "How many Influences gained on one trip make a Malignant: a number, or off to leave it to the referee.";
    Claiming "claiming", claiming: Switch = "on", Switch::WORDS,
        "Whether a player can take a ready character without asking.";
}

impl HouseRules {
    /// The most spells that one roll may use (A11).
    pub fn most_spells(&self) -> usize {
        self.spells_per_roll.0.map_or(usize::MAX, |most| most.get().into())
    }
}
