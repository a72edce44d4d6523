//! Commands that change nothing.

use crate::command::Run::{Query, Request};
use crate::command::{Flag, Spec, help};
use crate::referee::seats::viewer;
use crate::request::{
    self,
    Request::{Bestiary, Distribution, Log, Recap},
};
use crate::view::text;
use crate::{rulebook, summary};

const AS: &[Flag] = &[Flag("--as PLAYER", "The referee looks through this player's eyes.")];

pub const SPECS: &[Spec] = &[
    Spec::anyone(
        "show [NAME]",
        "Shows a sheet, or the whole table.",
        Query(|eyes, a| text::show(eyes.table, viewer(eyes, a.flag("as")?)?, a.maybe()?)),
    )
    .with(AS)
    .like("show Mira"),
    Spec::anyone("questions", "Lists what waits for an answer.", Query(|eyes, _| Ok(text::questions(eyes)))),
    Spec::anyone(
        "log",
        "Shows the latest entries of the log.",
        Request(|eyes, a| {
            Ok(Log { viewer: viewer(eyes, a.flag("as")?)?, last: a.flag("last")?.unwrap_or(request::USUAL_PAGE) })
        }),
    )
    .with(&[Flag("--last N", "How many entries: 20 unless given.")])
    .sharing(&[AS]),
    Spec::anyone(
        "rules [RULE]",
        "Shows the rules with their marks, and the house rules in force. \
        Name one, or common, astral, spirits, seeing or house.",
        Query(|eyes, a| rulebook::show(&eyes.table.rules, a.maybe()?)),
    )
    .like("rules A12"),
    Spec::anyone(
        "help [COMMAND]",
        "Lists the commands, or explains one.",
        Query(|eyes, a| help::help(eyes, a.maybe()?)),
    )
    .like("help attack"),
    Spec::anyone(
        "odds",
        "Gives the chance that the party wins if the two sides fight it out from here.",
        Request(request::odds),
    )
    .with(&[
        Flag("--party TACTIC", "How the party fights: plain (unless given), greedy, cords or best."),
        Flag("--foes TACTIC", "How the foes fight, from the same four."),
        Flag("--at PLACE", "Where the fight is. Unless given, the first place that has both sides."),
        Flag(
            "--with NAME...",
            "Counts a character who has not projected yet. \
                With none of the party on the plane, all are counted.",
        ),
        Flag("--simulate FIGHTS", "Simulates this many fights instead of solving."),
    ])
    .like("odds --foes greedy"),
    Spec::anyone(
        "advise NAME",
        "Ranks a being's attacks right now by its side's chance to win.",
        Request(request::advise),
    )
    .with(&[Flag("--foes TACTIC", "How the other side fights: plain (unless given), greedy, cords or best.")])
    .like("advise Aldous"),
    Spec::anyone("forecast NAME", "Gives a spirit's chance to last each coming day.", Request(request::forecast))
        .with(&[
            Flag("--days N", "How many days: 7 unless given."),
            Flag("--spend N", "Essence that it plans to spend first."),
        ])
        .like("forecast Mara --days 7"),
    Spec::anyone(
        "chances EXPRESSION...",
        "Gives the exact distribution of any dice.",
        Request(|_, a| Ok(Distribution(a.joined()?))),
    )
    .also(&["distribution"])
    .like("chances 4d6dl1"),
    Spec::anyone(
        "summary [NAME]",
        "Lists what each character carries back to the campaign.",
        Query(|eyes, a| summary::show(eyes, a.maybe()?)),
    )
    .like("summary Mira"),
    Spec::anyone(
        "recap",
        "Writes the game so far as Markdown.",
        Request(|eyes, a| Ok(Recap { viewer: viewer(eyes, a.flag("as")?)? })),
    )
    .with(AS),
    Spec::referee(
        "bestiary [WORDS...]",
        "Searches the monsters that all tables share.",
        Request(|_, a| Ok(Bestiary { search: a.rest::<String>()?.join(" ") })),
    )
    .like("bestiary undead"),
    Spec::referee("summon MONSTER...", "Brings a monster from the bestiary into the scene.", Request(request::summon))
        .with(&[
            Flag("--count N", "How many."),
            Flag("--at PLACE", "Where."),
            Flag("--hidden", "Unseen by the players."),
        ])
        .like("summon Goblin --count 3"),
];
