//! Commands that add beings, places and seats, and correct them.

use crate::astral::{fuel, shift};
use crate::command::Run::{Aside, Move};
use crate::command::{Flag, Spec};
use crate::name::Name;
use crate::referee::{cast, correct, places, rulings, seats, secrets};

const SCORES: &[Flag] = &[
    Flag("--int N", "Intelligence."),
    Flag("--wis N", "Wisdom."),
    Flag("--cha N", "Charisma."),
    Flag("--form FORM", "The self-image. A character starts with `self`, and a monster with its own name."),
];
const CHARACTER: &[Flag] = &[
    Flag("--level N", "The character's level."),
    Flag("--class TEXT", "A monk meditates, and a cleric or paladin is divine."),
    Flag("--spell SPELL:LEVEL...", "A memorised spell. These are also the usual ones that `memorise` restores."),
    Flag("--silver N", "The purse. Without one, drugs are not checked against it."),
    Flag("--meditates", "The class has meditative powers."),
    Flag("--taught", "A teacher has shown them how to project."),
    Flag("--divine", "They keep a holy symbol on the plane."),
    Flag("--mana N", "Mana, which counts towards Essence."),
    Flag("--mental N", "Undamaged mental health boxes, which count towards Essence."),
    Flag("--con-bonus N", "The bonus to the Constitution check for gathering."),
    Flag("--knack TEXT...", "A Knack, which becomes an Influence."),
    Flag("--specialty TEXT...", "A Specialty, which becomes an Influence."),
    Flag("--goal TEXT...", "A short-term goal."),
    Flag("--sees-spirits", "They see spirits while awake."),
    Flag("--npc", "The referee plays them, among the foes until `side` says otherwise. Referee only."),
];
const MONSTER: &[Flag] = &[
    Flag("--hd HD", "Hit dice as the stat block has them, such as 4+1, 6** or 1/2."),
    Flag("--best int|wis|cha", "The score that is 14."),
    Flag("--worst int|wis|cha", "The score that is 7."),
    Flag("--ability ABILITY[:DURATION]...", "A spell-like ability, and how soon it comes back: a day unless given."),
    Flag(
        "--kind native|elemental|undead|mortal",
        "What sort of inhabitant it is. The awake see elementals and undead.",
    ),
];
const SPIRIT: &[Flag] = &[
    Flag("--rank N", "The spirit's rank."),
    Flag("--essence N", "Its Essence. The maximum is at least this much."),
    Flag("--influence INFLUENCE...", "One of its own Influences."),
    Flag("--binding TEXT", "What it is bound to."),
];
const WHERE: &[Flag] = &[
    Flag("--at PLACE", "Where they are. A place that is new comes into being."),
    Flag("--hidden", "They do not exist for players until revealed. Referee only."),
];
const COUNT: &[Flag] = &[Flag("--count N", "Adds this many, with numbers after the name.")];
const RUNNING: &[Flag] = &[
    Flag(
        "--clear FIELD...",
        "Empties what a flag set, such as silver or spells. It also takes weaknesses, notes, malignant, \
        and actions for those of this round.",
    ),
    Flag("--hp N", "Astral HP now."),
    Flag("--max-hp N", "Maximum Astral HP on this trip."),
    Flag("--cord intact|broken", "The silver cord. An intact one is back at full strength."),
    Flag("--wearing FORM", "The form worn now."),
    Flag("--by drugs|near-death|meditation|magic", "How they came on this trip."),
    Flag("--projected", "They have been on the plane before."),
    Flag("--body alive|empty|dead", "The state of the body, with none of the consequences."),
    Flag("--body-at PLACE", "Where the body lies."),
    Flag("--max-essence N", "Maximum Essence on this trip."),
    Flag("--gained INFLUENCE...", "An Influence gained on this trip."),
    Flag("--staying-for TEXT", "The goal that keeps a dead character's spirit here."),
    Flag("--remains N", "The free Essence that a destroyed spirit has left."),
    Flag("--permanent-essence N", "Essence gained for good, added to every later trip."),
    Flag("--sanity-attacks N", "Sanity attacks still owed."),
    Flag("--lifetime-influences N", "Influences gained over all trips."),
];
const SECRETS: &[Flag] = &[
    Flag("--numbers", "Its scores, HP or Essence, and Influences."),
    Flag("--weaknesses", "Its recorded weaknesses."),
    Flag("--notes", "The referee's notes on it."),
];

pub const SPECS: &[Spec] = &[
    Spec::anyone(
        "character NAME",
        "Adds a character. Fill in what their own game uses, and leave the rest.",
        Move(cast::character),
    )
    .sharing(&[CHARACTER, SCORES, WHERE])
    .like("character Ilse --level 4 --int 15 --wis 11 --cha 9 --spell Sleep:1"),
    Spec::referee("monster NAME", "Adds an inhabitant of the plane. It needs --hd.", Move(cast::monster))
        .sharing(&[MONSTER, SCORES, WHERE, COUNT])
        .like("monster Gnat --hd 1/2 --best wis --count 6"),
    Spec::referee("spirit NAME", "Adds a spirit with no body. It needs --rank and --essence.", Move(cast::spirit))
        .sharing(&[SPIRIT, WHERE, COUNT])
        .like("spirit Draught --rank 2 --essence 5 --influence Cold"),
    Spec::anyone(
        "set NAME",
        "Corrects a sheet or a running value. A list that is given replaces the old one. \
        Players can edit their own characters while they are awake.",
        Move(correct::set),
    )
    .sharing(&[CHARACTER, SCORES, MONSTER, SPIRIT, WHERE, RUNNING])
    .like("set Mira --level 6 --clear silver"),
    Spec::anyone("rename NAME NEW", "Renames a being.", Move(|turn, a| cast::rename(turn, &a.next()?, a.next()?)))
        .like("rename Mira Mirabel"),
    Spec::referee("remove NAME", "Takes a being out of the game.", Move(|turn, a| cast::remove(turn, &a.next()?)))
        .like("remove Doubt"),
    Spec::anyone(
        "memorise NAME [SPELL:LEVEL...]",
        "Adds spells to someone awake. Given none, it brings back their usual list.",
        Move(|turn, a| fuel::memorise(turn, &a.next()?, a.rest()?, a.has("usual"))),
    )
    .with(&[
        Flag("--usual", "Adds them to the usual ones too."),
        Flag::force("The referee allows it for someone who is not awake."),
    ])
    .also(&["memorize"])
    .like("memorise Mira Web:2 \"Magic Missile:1\""),
    Spec::anyone(
        "unmemorise NAME SPELL...",
        "Withdraws spells or abilities, such as ones cast while awake.",
        Move(|turn, a| fuel::unmemorise(turn, &a.next()?, &a.rest::<Name>()?, a.has("usual"))),
    )
    .with(&[Flag("--usual", "Takes them from the usual ones too.")])
    .also(&["unmemorize"])
    .like("unmemorise Mira Sleep"),
    Spec::referee(
        "learn NAME FORM",
        "Puts a form in a repertoire with no roll.",
        Move(|turn, a| shift::learn(turn, &a.next()?, a.next()?)),
    )
    .with(&[Flag::force("The referee overfills a full repertoire.")])
    .like("learn Mira Heron"),
    Spec::anyone(
        "forget NAME FORM",
        "Takes a form out of a repertoire.",
        Move(|turn, a| shift::forget(turn, &a.next()?, &a.next()?)),
    )
    .like("forget Mira self"),
    Spec::referee("place PLACE", "Adds a place, or changes one.", Move(places::place))
        .with(&[
            Flag("--symbol TEXT", "How it looks from afar."),
            Flag("--within PLACE", "The place that it is part of."),
            Flag("--hidden", "Players learn of it only when they see someone go there."),
            Flag("--shown", "Ends --hidden."),
            Flag("--rename NEW", "Its new name."),
            Flag("--clear symbol|within...", "Empties a field."),
            Flag("--withdraw", "Removes an empty place. Its parts move out to the place around it."),
        ])
        .like("place Cellar --symbol \"a trapdoor ajar\" --within Mill"),
    Spec::referee(
        "beats FORM FORM",
        "Rules that one form, the first, has the better of another.",
        Move(|turn, a| rulings::beats(turn, a.next()?, a.next()?, !a.has("withdraw"))),
    )
    .with(&[Flag("--withdraw", "Forgets that ruling.")])
    .like("beats Lantern Fog"),
    Spec::referee(
        "weakness NAME TEXT",
        "Records a psychological weakness. It is offered to the referee, never applied unasked.",
        Move(|turn, a| secrets::weakness(turn, &a.next()?, a.next()?, a.flag("damage")?, !a.has("withdraw"))),
    )
    .with(&[
        Flag("--damage 2|3", "What a hit on it takes: 2 unless given."),
        Flag("--withdraw", "Strikes out the weakness with these words."),
    ])
    .like("weakness Doubt \"plain facts\" --damage 2"),
    Spec::referee(
        "note NAME TEXT...",
        "Keeps a note on a being, for the referee alone.",
        Move(|turn, a| secrets::note(turn, &a.next()?, a.next()?, !a.has("withdraw"))),
    )
    .with(&[Flag("--withdraw", "Strikes out the note with these words.")])
    .like("note Doubt It was once the abbot's conscience."),
    Spec::referee(
        "hide NAME",
        "Hides a being from the players, or with flags only those secrets.",
        Move(secrets::hide),
    )
    .with(SECRETS)
    .like("hide Doubt"),
    Spec::referee(
        "reveal NAME",
        "Shows a being to the players who can perceive it, and with flags its secrets too.",
        Move(secrets::reveal),
    )
    .with(SECRETS)
    .like("reveal Doubt --numbers"),
    Spec::referee(
        "side NAME party|foes|neutral",
        "Says whom a being fights for.",
        Move(|turn, a| cast::side(turn, &a.next()?, a.next()?)),
    )
    .like("side Doubt neutral"),
    Spec::referee(
        "rule HOUSE-RULE VALUE...",
        "Changes a house rule from now on. `rules house` explains them.",
        Move(rulings::rule),
    )
    .like("rule spell-hp linked"),
    Spec::referee(
        "phrase SAID [HEARD]",
        "Teaches mind-sense how a piece of table talk is heard.",
        Move(|turn, a| rulings::phrase(turn, &a.next()?, a.maybe()?, !a.has("withdraw"))),
    )
    .with(&[Flag("--withdraw", "Forgets the phrase.")])
    .like("phrase \"bennies\" \"the favour of the gods\""),
    Spec::referee(
        "seat PLAYER",
        "Adds a player's seat. Joining by invite does this by itself.",
        Aside(|turn, a| seats::seat(turn, a.next()?)),
    )
    .like("seat Jo"),
    Spec::referee(
        "unseat PLAYER",
        "Removes a player. Their characters stay.",
        Aside(|turn, a| seats::unseat(turn, &a.next()?)),
    )
    .like("unseat Sam"),
    Spec::referee(
        "assign NAME PLAYER",
        "Gives a player a character, who may be shared with other players.",
        Move(|turn, a| seats::assign(turn, &a.next()?, &a.next()?, true)),
    )
    .like("assign Mira Sam"),
    Spec::referee(
        "unassign NAME PLAYER",
        "Takes a character from a player.",
        Move(|turn, a| seats::assign(turn, &a.next()?, &a.next()?, false)),
    )
    .like("unassign Mira Sam"),
    Spec::anyone(
        "dice rolled|physical|off",
        "Chooses how your dice are rolled. With physical the table asks for the faces, \
        and with off, which is for the referee to choose, it refuses typed ones.",
        Aside(|turn, a| seats::dice(turn, a.next()?, a.flag("seat")?)),
    )
    .with(&[Flag("--seat PLAYER", "The referee chooses for this player.")])
    .like("dice physical"),
];
