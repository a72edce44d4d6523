//! The kinds of refusal.

use super::keyword::keywords;

macro_rules! codes {
    ($($variant:ident $word:literal $meaning:literal)+) => {
        keywords! {
            /// The stable name of a kind of refusal.
            Code { $(#[doc = $meaning] $variant = $word),+ }
        }

        impl Code {
            /// What this code says.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),+ }
            }
        }
    };
}

codes! {
    Syntax "syntax" "The line is not well formed."
    UnknownCommand "unknown-command" "No command has that word."
    BadValue "bad-value" "A value is unreadable or outside its range."
    Limit "limit" "The command would pass one of the stated limits."
    UnknownName "unknown-name" "The speaker knows nothing by that name."
    NameTaken "name-taken" "The name is in use."
    RefereeOnly "referee-only" "Only the referee may do this."
    NotYours "not-yours" "The being is not one of the speaker's characters."
    NotSeated "not-seated" "The speaker has no seat that can act."
    NumbersHidden "numbers-hidden" "The answer would give away numbers that are not revealed."
    MissingField "missing-field" "The sheet lacks a value that the rule needs."
    WrongState "wrong-state" "The being is not in a state that allows this."
    Defeated "defeated" "A defeated being cannot act or be attacked."
    OutOfReach "out-of-reach" "The two are not in one place."
    NotYourTurn "not-your-turn" "It is someone else's turn."
    AlreadyActed "already-acted" "That action is used up for this round."
    NoEncounter "no-encounter" "No encounter is running."
    InEncounter "in-encounter" "An encounter is already running."
    Untrained "untrained" "The character cannot meditate their way out."
    CannotPay "cannot-pay" "There is too little silver or Essence."
    LastEssence "last-essence" "Spending the last Essence needs confirming."
    NoSuchSpell "no-such-spell" "The being does not hold that spell."
    TooManySpells "too-many-spells" "More spells were offered than one roll may use."
    SameForm "same-form" "The being already wears that form."
    KnownForm "known-form" "A known form takes no dice and no spells."
    RepertoireFull "repertoire-full" "There is no room for another form."
    NoCord "no-cord" "The being has no intact cord."
    CordIntact "cord-intact" "The being's cord is intact."
    BodyUnavailable "body-unavailable" "The body is missing, dead, occupied or not empty."
    NoTrail "no-trail" "The follower did not see the other leave."
    NoSuchInfluence "no-such-influence" "The spirit does not have that Influence."
    RankTooLow "rank-too-low" "The spirit is too weak to touch physical things."
    NothingToEat "nothing-to-eat" "There is no free Essence by that name."
    WrongDice "wrong-dice" "The typed dice are too few, too many or impossible."
    DiceNeeded "dice-needed" "The table uses physical dice, and none were typed."
    TypedDiceOff "typed-dice-off" "The referee has turned typed dice off for this seat."
    RulingNeeded "ruling-needed" "The same proposal is already waiting for the referee."
    NoFight "no-fight" "No party and foes stand in one place."
    NothingToUndo "nothing-to-undo" "There is nothing to take back."
    NothingToRedo "nothing-to-redo" "There is nothing to restore."
    Stale "stale" "The table has moved on since the speaker last looked."
    Storage "storage" "The saved table could not be read or written."
}
