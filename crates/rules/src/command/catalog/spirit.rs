//! Commands for spirits.

use super::PREVIEW;
use crate::command::Run::Move;
use crate::command::{Args, Flag, Spec};
use crate::refusal::Result;
use crate::spirit::acts::{self, Reach};
use crate::spirit::{feeding, journey};

const REACH: &[Flag] = &[
    Flag("--influence INFLUENCE", "The Influence that the thing relates to. It is needed."),
    Flag("--far", "Acts from Far Away, for 1 more Essence."),
    Flag("--last", "Goes ahead even if it takes all of the spirit's Essence, which destroys it."),
];

fn reach(a: &Args) -> Result<Reach> {
    Ok(Reach {
        name: a.next()?,
        thing: a.next()?,
        influence: a.required("influence")?,
        far: a.has("far"),
        last: a.has("last"),
    })
}

pub const SPECS: &[Spec] = &[
    Spec::referee("knockout NAME", "Knocks a character out.", Move(|turn, a| journey::knockout(turn, &a.next()?)))
        .like("knockout Mira"),
    Spec::anyone(
        "leave NAME",
        "Leaves an unconscious body as a spirit.",
        Move(|turn, a| journey::leave(turn, &a.next()?)),
    )
    .sharing(&[PREVIEW])
    .like("leave Tom"),
    Spec::referee(
        "wake NAME",
        "Wakes a body, and its spirit is back at once.",
        Move(|turn, a| journey::wake(turn, &a.next()?)),
    )
    .with(&[Flag::force("The referee wakes a living body whose mind is gone.")])
    .like("wake Mara"),
    Spec::referee(
        "conclude NAME",
        "Concludes the goal that a dead character's spirit stayed for.",
        Move(|turn, a| journey::conclude(turn, &a.next()?)),
    )
    .like("conclude Mara"),
    Spec::anyone(
        "touch NAME THING",
        "Touches a physical thing through an Influence.",
        Move(|turn, a| acts::touch(turn, &reach(a)?)),
    )
    .sharing(&[REACH, PREVIEW])
    .with(&[Flag::force("The referee waives rank, Influence and what cannot be paid.")])
    .like("touch Mara Brazier --influence Fire"),
    Spec::anyone(
        "create NAME THING",
        "Turns an Influence into something solid. Sizes to 5 cost 2 Essence, and every 2 sizes more cost 1.",
        Move(|turn, a| acts::create(turn, &reach(a)?, a.required("size")?)),
    )
    .with(&[
        Flag("--size N", "The thing's size. It is needed."),
        Flag::force("The referee waives the Influence and what cannot be paid."),
    ])
    .sharing(&[REACH, PREVIEW])
    .like("create Mara Torch --size 1 --influence Fire"),
    Spec::anyone(
        "bind NAME OBJECT",
        "Binds a spirit to a new object. The word `body` means its own.",
        Move(|turn, a| acts::bind(turn, &a.next()?, a.next()?)),
    )
    .like("bind Mara \"the iron key\""),
    Spec::referee(
        "far NAME",
        "Marks a spirit as Far Away from its binding, where it burns 1 Essence an hour.",
        Move(|turn, a| acts::distance(turn, &a.next()?, true)),
    )
    .like("far Mara"),
    Spec::referee(
        "near NAME",
        "Marks a spirit as near its binding again.",
        Move(|turn, a| acts::distance(turn, &a.next()?, false)),
    )
    .like("near Mara"),
    Spec::referee(
        "realm NAME world|beyond",
        "Says whether a spirit is in our world, where each day costs its rank.",
        Move(|turn, a| acts::realm(turn, &a.next()?, a.next()?)),
    )
    .like("realm Mara beyond"),
    Spec::anyone(
        "fast NAME on|off",
        "Stops or resumes gathering from the binding.",
        Move(|turn, a| acts::fast(turn, &a.next()?, a.next()?)),
    )
    .like("fast Mara on"),
    Spec::anyone(
        "eat NAME FOOD",
        "Eats the free Essence that a destroyed spirit left.",
        Move(|turn, a| feeding::eat(turn, &a.next()?, &a.next()?, a.flag("influence")?)),
    )
    .with(&[
        Flag("--influence INFLUENCE", "Which of the food's Influences to gain, if the meal gives one."),
        Flag::force("The referee allows a meal that lies elsewhere."),
    ])
    .sharing(&[PREVIEW])
    .like("eat Mara Hound"),
    Spec::referee(
        "malignant NAME",
        "Declares a spirit a Malignant, and takes it over.",
        Move(|turn, a| feeding::malignant(turn, &a.next()?)),
    )
    .like("malignant Mara"),
    Spec::anyone(
        "resist NAME pass|fail",
        "Records one of the sanity attacks that a character owes.",
        Move(|turn, a| journey::resist(turn, &a.next()?, a.next()?)),
    )
    .like("resist Mira pass"),
];
