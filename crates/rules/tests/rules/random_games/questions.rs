//! A view's open questions against the rules themselves.

use silvercord_rules::command::Answer;
use silvercord_rules::view::QuestionKind;
use silvercord_rules::{Command, SeededDice, Viewer};

use super::author::Author;
use super::{Run, STEPS, play_until_reached};
use crate::check::FirstEnemy;

#[test]
fn a_waiting_command_that_is_not_shown_as_closed_can_go_ahead() {
    play_until_reached(["project", "return", "memorise", "attack"].map(String::from), |seed, allowed| {
        let (mut run, mut author) = (Run::new(seed), Author(SeededDice::new(seed)));
        for dice in seed * STEPS..(seed + 1) * STEPS {
            let section = author.pick(["asks", "asks", "open", "open", "wild"]).unwrap();
            run.play(&author.line(section, run.table(), |_| false), dice);

            for question in run.game.view(Viewer::Referee).questions.iter().filter(|it| it.closed.is_none()) {
                let answer = Command::from(match &question.kind {
                    QuestionKind::Proposal { command, .. } => {
                        allowed.extend(command.split(' ').next().map(str::to_owned));
                        Answer::yes(question.number)
                    }
                    QuestionKind::Dice { .. } => Answer::roll(question.number),
                    QuestionKind::Goal { .. } | QuestionKind::Forget { .. } => continue,
                });
                let mut trial = run.game.clone();
                let played = trial.play(Viewer::Referee, &answer, &mut SeededDice::new(dice), &run.log, &FirstEnemy);
                assert_eq!(played.err().map(|refusal| refusal.cause), None, "{}", question.text);
            }
        }
    });
}
