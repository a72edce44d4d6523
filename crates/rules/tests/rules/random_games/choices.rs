//! A view's choices against the rules themselves.

use silvercord_rules::command::Verb;
use silvercord_rules::view::{BeingView, Choice};
use silvercord_rules::{Code, Command, Name, SeededDice, Viewer};

use super::author::Author;
use super::{Run, STEPS, play_until_reached};
use crate::check::FirstEnemy;

/// The command that takes a choice, with whatever else it needs filled in.
fn command(choice: &Choice, being: Option<&BeingView>, target: Option<&Name>) -> Command {
    let influences = being.and_then(|it| it.spirit.as_ref()?.numbers.as_ref()?.influences.first());
    let influence = ("--influence", influences.map_or("None", Name::as_str));
    let new_form = being.and_then(|it| it.astral.as_ref()).map_or(String::new(), |it| format!("{} II", it.form));
    let rest = match (choice.command, target) {
        (Verb::Attack, _) => vec![("", "world")],
        (Verb::Shift, None) => vec![("", new_form.as_str()), ("--once", "on")],
        (Verb::Move, None) => vec![("", "Somewhere new")],
        (Verb::Think | Verb::Say | Verb::Bind, _) => vec![("", "Lamp")],
        (Verb::Project, _) => vec![("--by", "near-death")],
        (Verb::Touch, _) => vec![("", "Latch"), influence],
        (Verb::Create, _) => vec![("", "Pin"), ("--size", "1"), ("--last", "on"), influence],
        (Verb::Fast, _) => vec![("", "on")],
        (Verb::Resist, _) => vec![("", "pass")],
        (Verb::Set, _) => vec![("--con-bonus", "1")],
        (Verb::Harm | Verb::Heal, _) => vec![("", "1")],
        (Verb::SetRealm, _) => vec![("", "beyond")],
        _ => Vec::new(),
    };
    let names = being.map(|being| &being.name).into_iter().chain(target).map(|name| ("", name.as_str()));
    Command::from_fields(choice.command, names.chain(rest)).unwrap()
}

/// Every choice in a viewer's view, once for each of its targets.
fn offered(run: &Run, viewer: Viewer) -> Vec<(Choice, Command)> {
    let view = run.game.view(viewer);
    let of_beings = view.beings.iter().flat_map(|being| being.choices.iter().map(move |choice| (choice, Some(being))));
    let mut offered = Vec::new();
    for (choice, being) in of_beings.chain(view.choices.iter().map(|choice| (choice, None))) {
        let lacks_victim = choice.command == Verb::Attack && choice.targets.is_empty();
        let targets =
            choice.targets.iter().map(Some).chain((choice.targets.is_empty() && !lacks_victim).then_some(None));
        offered.extend(targets.map(|target| (choice.clone(), command(choice, being, target))));
    }
    offered
}

#[test]
fn no_open_choice_is_refused_and_the_referee_can_force_those_that_say_so() {
    let rare = [Verb::Attack, Verb::Follow, Verb::Possess, Verb::Eat, Verb::Revive, Verb::Evict, Verb::Create];
    play_until_reached(rare, |seed, taken| {
        let (mut run, mut author) = (Run::new(seed), Author(SeededDice::new(seed)));
        for dice in seed * STEPS..(seed + 1) * STEPS {
            // Scripted moves reach states that choices alone seldom do.
            let line = author.line("open", run.table(), |_| false);
            run.play(&line, dice);

            let viewer = author.pick(run.table().viewers()).unwrap();
            let Some((choice, command)) = author.pick(offered(&run, viewer)) else { continue };
            let command = if choice.forceable { command.forced() } else { command };
            if choice.closed.is_some() && !choice.forceable {
                continue;
            }
            // Games would soon be empty if these were kept.
            let mut trial = run.game.clone();
            let is_kept = !matches!(choice.command, Verb::Remove | Verb::Destroy | Verb::Die);
            let game = if is_kept { &mut run.game } else { &mut trial };
            match game.play(viewer, &command, &mut SeededDice::new(dice), &run.log, &FirstEnemy) {
                Ok(played) => run.log.extend(played.record.filter(|_| is_kept)),
                // The referee is being asked for physical dice, and the command goes ahead with them.
                Err(refusal) => assert_eq!(refusal.code, Code::DiceNeeded, "{viewer:?}: {command}: {refusal}"),
            }
            taken.insert(choice.command);
        }
    });
}
