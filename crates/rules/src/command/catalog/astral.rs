//! Commands for the astral plane.

use super::{DICE, GATHER, PREVIEW};
use crate::astral::attack::{self, Attack};
use crate::astral::shift::{self, Shift};
use crate::astral::{bodies, encounter, travel};
use crate::command::Run::{Aside, Move};
use crate::command::{Flag, Spec};
use crate::{chat, movement};

const SPEND: Flag = Flag("--spend SPELL...", "Spends one of the actor's spells, for its level as a bonus.");

pub const SPECS: &[Spec] = &[
    Spec::anyone(
        "project NAME...",
        "Sends characters onto the plane together. It needs --by.",
        Move(|turn, a| travel::project(turn, &a.rest()?, a.required("by")?, a.flag("with")?, a.list("gather")?)),
    )
    .with(&[
        Flag("--by drugs|near-death|meditation|magic", "The way in."),
        Flag("--with TEXT", "The doctor, or the spell or item."),
        Flag::force("The referee waives the price or the training."),
    ])
    .sharing(&[GATHER, PREVIEW])
    .like("project Mira --by magic --with \"a silver mirror\""),
    Spec::anyone("return NAME", "Follows an intact cord home.", Move(|turn, a| travel::go_home(turn, &a.next()?)))
        .with(&[Flag::force("The referee sends them home with no cord, or from near death.")])
        .like("return Aldous"),
    Spec::referee(
        "revive NAME",
        "Revives a body held near death, which brings its traveller home.",
        Move(|turn, a| travel::revive(turn, &a.next()?)),
    )
    .with(&[Flag::force("The referee brings them home with no cord, however they came.")])
    .like("revive Aldous"),
    Spec::referee(
        "restore-cord NAME",
        "Mends a broken cord with outside help.",
        Move(|turn, a| bodies::restore_cord(turn, &a.next()?)),
    )
    .like("restore-cord Volg"),
    Spec::anyone(
        "shift NAME FORM",
        "Takes a form. A new one needs a roll under Charisma.",
        Move(|turn, a| {
            let order = Shift {
                name: a.next()?,
                form: a.next()?,
                forget: a.flag("forget")?,
                once: a.has("once"),
                ask: a.has("ask"),
                spend: a.each("spend")?,
            };
            shift::shift(turn, order)
        }),
    )
    .with(&[
        Flag("--forget FORM", "The form that makes room, if the roll succeeds."),
        Flag("--once", "Wears the new form without keeping it."),
        Flag("--ask", "With a full repertoire, asks what to forget after a success. Players are always asked."),
        SPEND,
        Flag::force("The referee allows a second shift in a round, or more spells."),
    ])
    .sharing(&[DICE, PREVIEW])
    .like("shift Aldous Lantern --spend Web"),
    Spec::anyone(
        "attack NAME VICTIM world|perception|self",
        "Thinks at a victim. The axis picks Int, Wis or Cha, for both bonus and AC.",
        Move(|turn, a| {
            let order = Attack {
                attacker: a.next()?,
                victim: a.next()?,
                axis: a.next()?,
                cord: a.has("cord"),
                edge: a.flag("edge")?,
                damage: a.flag("damage")?,
                spend: a.each("spend")?,
                feed: a.each("feed")?,
                idea: a.flag("idea")?,
            };
            attack::attack(turn, order)
        }),
    )
    .with(&[
        Flag("--cord", "Attacks the belief that the victim can go home."),
        Flag(
            "--edge advantage|disadvantage|none",
            "Overrides the remembered rulings. From a player, it asks the referee.",
        ),
        Flag("--damage 1|2|3", "What a hit on a weakness takes. From a player, it asks the referee."),
        SPEND,
        Flag("--feed SPELL...", "Spends one of the victim's spells, for the same bonus."),
        Flag("--idea TEXT", "The thought that is thrown."),
        Flag::force("The referee allows a second attack in a round, more spells, or a victim elsewhere."),
    ])
    .sharing(&[DICE, PREVIEW])
    .like("attack Aldous Doubt perception --idea \"the fog is lifting\""),
    Spec::anyone(
        "move NAME PLACE",
        "Takes a traveller or a spirit to any place. One that is new comes into being.",
        Move(|turn, a| movement::go(turn, &a.next()?, &a.next()?)),
    )
    .with(&[Flag::force("The referee allows a second move in a round.")])
    .like("move Aldous \"The Library\""),
    Spec::anyone(
        "follow NAME OTHER",
        "Goes where another was seen to go.",
        Move(|turn, a| movement::follow(turn, &a.next()?, &a.next()?)),
    )
    .with(&[Flag::force("The referee allows a second move in a round, or following with no trail.")])
    .like("follow Doubt Volg"),
    Spec::anyone(
        "possess NAME BODY",
        "Moves a being with no intact cord into someone's empty body.",
        Move(|turn, a| bodies::possess(turn, &a.next()?, &a.next()?)),
    )
    .like("possess Doubt Volg"),
    Spec::referee(
        "evict BODY",
        "Throws a body's occupant back onto the plane.",
        Move(|turn, a| bodies::evict(turn, &a.next()?)),
    )
    .like("evict Volg"),
    Spec::anyone(
        "think NAME TEXT...",
        "Thinks aloud to the minds in the same place. Talk of mechanics arrives as fiction.",
        Aside(|turn, a| chat::think(turn, &a.next()?, &a.next()?, a.flag("feeling")?)),
    )
    .with(&[
        Flag("--feeling TEXT", "The emotion that comes with it."),
        Flag("--preview", "Shows how it would be heard, and sends nothing."),
    ])
    .like("think --feeling dread Aldous I only have 2 HP left"),
    Spec::referee(
        "encounter",
        "Begins counting rounds, for all who are on the plane. Typed dice are the party's and then the foes', \
        or one each in table order, and then those of any tie.",
        Move(|turn, _| encounter::start(turn)),
    )
    .sharing(&[DICE])
    .like("encounter --dice 5,2"),
    Spec::referee(
        "next",
        "Passes the turn. After the last, a new round begins.",
        Move(|turn, a| encounter::next_turn(turn, a.list("gather")?)),
    )
    .sharing(&[DICE, GATHER]),
    Spec::referee("round", "Skips to the next round.", Move(|turn, a| encounter::next_round(turn, a.list("gather")?)))
        .sharing(&[DICE, GATHER]),
    Spec::referee("end", "Ends the encounter.", Move(|turn, _| encounter::end(turn))),
];
