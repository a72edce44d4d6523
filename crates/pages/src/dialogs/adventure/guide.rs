//! The Guide: one scene at a time, with what to read aloud and the referee's steps.

use maud::{Markup, Render, html};
use silvercord_rules::command::{BeginScene, Narrate, TakeStep, Verb};
use silvercord_rules::state::{Adventure, ParagraphKind, Position, Progress, Scene, Segment};
use silvercord_rules::{Command, Tone};

use super::{download, flags};
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::dialogs::frame::titled;
use crate::forms::extras;

/// Lines of a step's preview that are shown.
const PREVIEW_LINES: usize = 20;

/// `chosen` is the scene to show, or 0 for the blurb. Unless given, it is the one being played.
pub(in crate::dialogs) fn guide(context: &Context, chosen: Option<usize>) -> Option<Markup> {
    let (adventure, progress) = context.adventure()?;
    let number = chosen.unwrap_or(progress.scene).min(adventure.scenes.len());
    let content = html! {
        (scene_list(adventure, progress, number))
        @match number.checked_sub(1) {
            Some(index) => (scene(context, progress, number, &adventure.scenes[index])),
            None => (overview(context, adventure)),
        }
        div.row.guide-tools {
            @if let Some(next) = adventure.scenes.get(number) {
                (Button::opens(html! { "Next: " (next.opening.title) }, Dialog::Guide { scene: Some(number + 1) }))
            }
            (Button::opens("Edit", Dialog::Write { scene: number, step: 0 }).icon("pen"))
            (download())
        }
    };
    Some(titled(adventure.title().as_str(), content))
}

fn scene_list(adventure: &Adventure, progress: &Progress, shown: usize) -> Markup {
    html! { nav.scenes aria-label="Scenes" { @for (at, segment) in adventure.segments().filter(|(at, _)| at.step == 0) {
        button.begun[progress.done.contains(&at)] type="button" title=(segment.title)
            data-open=(Dialog::Guide { scene: Some(at.scene) }.json()) aria-current=[(at.scene == shown).then_some("step")] {
            @if at == Position::SETUP { "About" } @else { (at.scene) span.unseen { ". " (segment.title) } }
        }
    } } }
}

fn overview(context: &Context, adventure: &Adventure) -> Markup {
    let notes = context.view.places.iter().filter_map(|place| Some((&place.name, place.note.as_ref()?)));
    html! {
        (words(&adventure.setup))
        @for (place, note) in notes { p { strong { (place) ". " } (note) } }
        @if adventure.scenes.is_empty() {
            p.lead { "It has no scenes yet. A scene has words to read aloud, advice, a cast and your steps." }
            div.row { (Button::opens("Add a scene", Dialog::Write { scene: 1, step: 0 }).icon("plus").primary()) }
        }
    }
}

fn scene(context: &Context, progress: &Progress, number: usize, Scene { opening, steps }: &Scene) -> Markup {
    let at = Position::opening(number);
    html! {
        h3.scene-title { (number) ". " (opening.title) }
        @if let (false, (Some(number), _)) = (progress.done.contains(&at), flags(at)) {
            @let begin = Command::from(BeginScene::new(number));
            div.row { (plays(context, "Begin this scene", begin.clone()).primary()) }
            (outlook(context, opening, begin))
        }
        (words(opening))
        @if !steps.is_empty() {
            ol.steps aria-label="Your steps" { @for (nth, segment) in (1..).zip(steps) {
                (step(context, progress, Position { scene: number, step: nth }, segment))
            } }
        }
    }
}

fn step(context: &Context, progress: &Progress, at: Position, segment: &Segment) -> Markup {
    let (scene, Some(number)) = flags(at) else { return html! {} };
    let take = TakeStep { scene, ..TakeStep::new(number) };
    html! { li data-key={ (at.scene) "." (at.step) } {
        @if progress.done.contains(&at) {
            div.done {
                span { (segment.title) small { " · done" } }
                @let label = html! { "Again" span.unseen { ": " (segment.title) } };
                (plays(context, label, TakeStep { again: true, ..take }.into()).class("quiet"))
            }
        } @else {
            (plays(context, segment.title.as_str(), take.clone().into()).primary())
            (outlook(context, segment, take.into()))
        }
        (words(segment))
    } }
}

/// The button for a scene or a step, which is closed while one of its lines would be refused.
fn plays(context: &Context, label: impl Render, command: Command) -> Button {
    let obstacle = context.obstacle(&command);
    Button::sends(label, command).closed(obstacle).stays()
}

fn words(segment: &Segment) -> Markup {
    html! { @for paragraph in &segment.paragraphs { @match paragraph.kind {
        ParagraphKind::ReadAloud => blockquote.aloud {
            p { (paragraph.text) }
            (Button::sends("Tell the table", Narrate::new(paragraph.text.clone())).icon("book").class("quiet").stays())
        },
        ParagraphKind::Advice => p.advice { (paragraph.text) },
        ParagraphKind::Example => {},
    } } }
}

/// What a segment would do, if it passes time or has someone speak: neither is plain from its title.
fn outlook(context: &Context, segment: &Segment, command: Command) -> Markup {
    let verbs: Vec<_> =
        segment.lines.iter().filter_map(|line| line.parse().ok()).map(|it: Command| it.verb()).collect();
    let passes_time = verbs.contains(&Verb::Wait);
    if !(passes_time || verbs.contains(&Verb::Say) || verbs.contains(&Verb::Think)) {
        return html! {};
    }
    let lines = context.preview(command);
    let lines = || lines.iter().filter(|told| told.tone != Tone::Heading);
    html! {
        @for told in lines().filter(|told| told.tone == Tone::Grave).take(PREVIEW_LINES) {
            p.warning { "If you do this now: " (told.text) }
        }
        @if passes_time && lines().next().is_some() {
            (extras("What the time would do", false, html! { @for told in lines().take(PREVIEW_LINES) { p { (told.text) } } }))
        }
    }
}
