//! Commands for both games: time, harm, dice, talk and undo.

use super::{DICE, GATHER, PREVIEW};
use crate::command::Run::{Aside, Move, Redo, Undo};
use crate::command::{Flag, Spec};
use crate::referee::fate;
use crate::{chat, questions, summary, time};

const ENTRY: &[Flag] = &[Flag(
    "--entry N",
    "Goes ahead only if that log entry is still the one at stake, so that it cannot race a player's move.",
)];

pub const SPECS: &[Spec] = &[
    Spec::referee(
        "wait DURATION...",
        "Passes time, and reports each burn, gathering and destruction. A preview assumes that unrolled checks fail.",
        Move(|turn, a| time::wait(turn, a.joined()?, a.list("gather")?)),
    )
    .sharing(&[GATHER, DICE, PREVIEW])
    .like("wait 1h 30m"),
    Spec::referee(
        "clock MOMENT...",
        "Corrects the day and the time. Nothing burns or comes back, as it would with `wait`.",
        Move(|turn, a| time::set_clock(turn, a.joined()?)),
    )
    .like("clock day 2, 21:30"),
    Spec::referee(
        "harm NAME N",
        "Takes Astral HP or Essence.",
        Move(|turn, a| fate::harm(turn, &a.next()?, a.next()?)),
    )
    .like("harm Mara 2"),
    Spec::referee(
        "heal NAME N",
        "Gives back Astral HP or Essence, up to the maximum.",
        Move(|turn, a| fate::heal(turn, &a.next()?, a.next()?)),
    )
    .like("heal Aldous 1"),
    Spec::referee(
        "destroy NAME",
        "Ends a spirit, or a mind on the plane.",
        Move(|turn, a| fate::destroy(turn, &a.next()?)),
    )
    .like("destroy Doubt"),
    Spec::referee(
        "die NAME",
        "The body dies. A traveller can never go home, and a spirit stays only for a goal.",
        Move(|turn, a| fate::die(turn, &a.next()?, a.flag("goal")?, a.has("ask"))),
    )
    .with(&[
        Flag("--goal TEXT", "The goal that the spirit stays for."),
        Flag("--ask", "Leaves the goal as an open question. A seated player is always asked."),
    ])
    .like("die Mara --goal \"Warn the town\""),
    Spec::anyone(
        "roll EXPRESSION...",
        "Rolls any dice.",
        Aside(|turn, a| chat::roll(turn, &a.joined()?, a.flag("by")?, &a.each("spend")?, a.has("secret"))),
    )
    .with(&[
        Flag("--by NAME", "Whose roll it is."),
        Flag("--spend SPELL...", "Spends one of their spells on the plane, for its level as a bonus."),
        Flag("--secret", "Only the roller and the referee see it."),
        Flag::force("The referee allows more spells."),
    ])
    .sharing(&[DICE])
    .like("roll 1d20+2 --by Aldous --spend Sleep"),
    Spec::anyone(
        "answer N ANSWER...",
        "Answers an open question. `questions` shows the answers that each takes.",
        Move(questions::answer),
    )
    .with(&[
        Flag("--edge advantage|disadvantage|none", "With yes to an attack: the edge that it gets instead."),
        Flag("--damage 1|2|3", "With yes to an attack: the damage that it gets instead."),
    ])
    .like("answer 1 yes"),
    Spec::anyone(
        "say NAME TEXT...",
        "Speaks in character, to whoever perceives the speaker.",
        Aside(|turn, a| chat::say(turn, &a.next()?, &a.next()?)),
    )
    .like("say Mara Who lit that lamp?"),
    Spec::anyone(
        "ooc TEXT...",
        "Talks out of the game, to everyone at the table.",
        Aside(|turn, a| chat::out_of_game(turn, &a.next()?)),
    )
    .like("ooc Back in five minutes."),
    Spec::referee("narrate TEXT...", "Tells everyone what happens.", Aside(|turn, a| chat::narrate(turn, &a.next()?)))
        .like("narrate The stars lean closer."),
    Spec::referee(
        "whisper PLAYER TEXT...",
        "Tells one player something.",
        Aside(|turn, a| chat::whisper(turn, &a.next()?, &a.next()?)),
    )
    .like("whisper Sam You know that voice."),
    Spec::referee(
        "settle [NAME]",
        "Marks the summary as carried back, so that the next one starts from now.",
        Move(|turn, a| summary::settle(turn, a.maybe()?)),
    )
    .like("settle Mira"),
    Spec::referee(
        "undo",
        "Takes back one whole command. It skips chat, seating and any roll that used no spell.",
        Undo,
    )
    .with(ENTRY),
    Spec::referee("redo", "Restores what was last taken back.", Redo).with(ENTRY),
];
