//! The adventure's guide as text, one scene at a time.

use crate::access::sight::Viewpoint;
use crate::adventure::{current, segment};
use crate::command::ShowGuide;
use crate::refusal::Result;
use crate::state::{Adventure, ParagraphKind, Position, Progress, Segment, Sentence, Tone};
use crate::transaction::Reply;

pub(crate) fn show(viewpoint: &Viewpoint, ShowGuide { scene }: &ShowGuide) -> Result<Reply> {
    let (adventure, progress) = (current(viewpoint.table)?, &viewpoint.table.progress);
    let lines = match scene {
        Some(scene) => one_scene(adventure, progress, scene.get().into())?,
        None => contents(adventure, progress),
    };
    Ok(Reply::new(lines).with("adventure", adventure.clone()).with("done", progress.done.clone()))
}

fn contents(adventure: &Adventure, progress: &Progress) -> Vec<Sentence> {
    let mut lines = vec![Sentence::new(Tone::Heading, adventure.title().as_str())];
    lines.extend(words(&adventure.setup, ""));
    lines.extend((1..).zip(&adventure.scenes).map(|(number, scene)| {
        let mark = if number == progress.scene { " (now)" } else { "" };
        Sentence::new(Tone::Story, format!("  guide {number}  {}{mark}", scene.opening.title))
    }));
    lines
}

fn one_scene(adventure: &Adventure, progress: &Progress, number: usize) -> Result<Vec<Sentence>> {
    let (opening, count) = (segment(adventure, Position::opening(number))?, adventure.scenes.len());
    let steps = &adventure.scenes[number - 1].steps;
    let mut lines = vec![Sentence::new(Tone::Heading, format!("Scene {number} of {count}: {}", opening.title))];
    lines.extend(words(opening, ""));
    lines.extend((!steps.is_empty()).then(|| Sentence::new(Tone::Time, "Your steps")));
    for (step, segment) in (1..).zip(steps) {
        let mark = if progress.done.contains(&Position { scene: number, step }) { " (done)" } else { "" };
        lines.push(Sentence::new(Tone::Story, format!("  step {step}  {}{mark}", segment.title)));
        lines.extend(words(segment, "          "));
    }
    let examples = [opening].into_iter().chain(steps).flat_map(|segment| segment.texts(ParagraphKind::Example));
    let examples: Vec<_> = examples.map(|example| Sentence::new(Tone::Story, format!("  {example}"))).collect();
    lines.extend((!examples.is_empty()).then(|| Sentence::new(Tone::Time, "For the players, you might type")));
    lines.extend(examples);
    if !progress.done.contains(&Position::opening(number)) {
        lines.push(Sentence::new(Tone::Question, format!("`scene {number}` begins it, and so does any of its steps.")));
    } else if number < count {
        lines.push(Sentence::new(Tone::Note, format!("`guide {}` is the next scene.", number + 1)));
    }
    Ok(lines)
}

fn words<'s>(segment: &'s Segment, indent: &'s str) -> impl Iterator<Item = Sentence> + 's {
    segment.paragraphs.iter().filter_map(move |paragraph| match paragraph.kind {
        ParagraphKind::ReadAloud => {
            Some(Sentence::new(Tone::Narration, format!("{indent}Read aloud: {}", paragraph.text)))
        }
        ParagraphKind::Advice => Some(Sentence::new(Tone::Story, format!("{indent}{}", paragraph.text))),
        ParagraphKind::Example => None,
    })
}
