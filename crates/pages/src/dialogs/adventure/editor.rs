//! Writing the adventure: words in a form, and actions recorded by doing them.

use maud::{Markup, html};
use silvercord_rules::Text;
use silvercord_rules::command::{BringForward, StartRecording, StrikeOut, WriteCast, WriteSegment};
use silvercord_rules::quantity::Ordinal;
use silvercord_rules::state::{Adventure, ParagraphKind, Position, Segment};
use silvercord_rules::wording::capitalised;

use super::sentences::describe;
use super::{download, flags};
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::dialogs::frame::titled;
use crate::fingerprints::fingerprint;
use crate::forms::{Field, Form, given, tick};

/// The segment at a position, or a new one there.
pub(in crate::dialogs) fn editor(context: &Context, at: Position) -> Option<Markup> {
    let (adventure, progress) = context.adventure()?;
    let segment = adventure.get(at);
    let up = if at.step > 0 { Position::opening(at.scene) } else { Position::SETUP };
    let content = html! {
        @if let Some(recorded) = progress.recording.and_then(|at| adventure.get(at)) {
            div.recording data-key="recording" {
                p { "Recording “" (recorded.title) "”. Close this, and play what should happen." }
                @let stop = StartRecording { stop: true, ..StartRecording::new() };
                (Button::sends("Stop recording", stop).primary().stays())
            }
        }
        // Unsaved words are kept under this key, and must not pass to a segment that takes this one's place.
        div.writing data-key={ (at.to_string()) " " (fingerprint(segment.map_or("", |it| it.title.as_str()))) } { (words(at, segment)) }
        @if let Some(segment) = segment {
            (actions(context, at, segment, progress.recording == Some(at)))
            @if at.step == 0 { (parts(adventure, at)) }
        }
        div.row.guide-tools data-key="tools" {
            @if let Some(parent) = adventure.get(up).filter(|_| up != at) {
                (Button::opens(html! { "Back to " (parent.title) }, Dialog::Write { scene: up.scene, step: 0 }))
            }
            (Button::opens("Guide", Dialog::Guide { scene: Some(at.scene) }).icon("book"))
            (download())
        }
    };
    Some(titled(
        if at == Position::SETUP { "Your adventure".to_owned() } else { capitalised(&at.to_string()) },
        content,
    ))
}

fn words(at: Position, segment: Option<&Segment>) -> Markup {
    let texts = |kind| segment.into_iter().flat_map(|it| it.texts(kind)).map(Text::to_string).collect::<Vec<_>>();
    let (aloud, advice) = (texts(ParagraphKind::ReadAloud), texts(ParagraphKind::Advice));
    let (scene, step) = flags(at);
    let (title_hint, advice_label) = match at {
        Position::SETUP => ("The Mill", "What it is about"),
        Position { step: 0, .. } => ("The wheel turns backwards", "Advice for the referee"),
        _ => ("The miller appears", "Advice for the referee"),
    };
    // A new step is nothing until it has been recorded, and that is done at the table.
    let is_new_step = step.is_some() && segment.is_none();
    let form = Form::new(WriteSegment::VERB, "Save");
    (if is_new_step { form } else { form.stays() }).with(html! {
        (Field::new("Title", WriteSegment::title).value(segment.map(|it| &it.title)).hint(title_hint))
        @if let Some(scene) = scene { (given(WriteSegment::scene, scene)) }
        @if let Some(step) = step { (given(WriteSegment::step, step)) }
        @if at != Position::SETUP || !aloud.is_empty() {
            (Field::new("Words to read aloud", WriteSegment::aloud).lines(&aloud).hint("What the players see and hear"))
        }
        (Field::new(advice_label, WriteSegment::advice).lines(&advice).hint("A new line starts a new paragraph"))
        @if is_new_step { (tick("Then record it, by doing it at the table", WriteSegment::record, "on", true)) }
    })
}

fn actions(context: &Context, at: Position, segment: &Segment, is_recording: bool) -> Markup {
    let (scene, step) = flags(at);
    let (heading, how) = match at {
        Position::SETUP => {
            ("There from the start", "Record, and add characters, monsters and places as you always do.")
        }
        Position { step: 0, .. } => ("As the scene begins", "Record, and add the monsters and places that it brings."),
        _ => ("What the step does", "Record, and do it at the table: reveal someone, speak, or pass time."),
    };
    html! { section.rule data-key="actions" {
        h3 { (heading) }
        @if segment.lines.is_empty() { p { (how) } }
        ul.listing { @for (number, line) in (1..).zip(&segment.lines) {
            @let words = line.parse().map(|command| describe(&command, &context.view.rules)).unwrap_or_default();
            li {
                span { (words) }
                @let strike = StrikeOut { scene, step, line: Some(Ordinal::clamped(number)) };
                (Button::sends(html! { "Remove" span.unseen { " " (words) } }, strike).class("quiet").stays())
            }
        } }
        div.row {
            @if !is_recording { (Button::sends("Record", StartRecording { scene, step, stop: false }).icon("pen")) }
            @if step.is_none() {
                (Button::sends("Add what else is on the table", WriteCast { scene, title: None }).icon("plus").stays())
            }
        }
    } }
}

/// The adventure's scenes, or a scene's steps.
fn parts(adventure: &Adventure, of: Position) -> Markup {
    let is_scenes = of == Position::SETUP;
    let is_part = |at: Position| if is_scenes { at.step == 0 && at != of } else { at.scene == of.scene && at != of };
    let parts: Vec<_> = adventure.segments().filter(|(at, _)| is_part(*at)).collect();
    let next = parts.len() + 1;
    let (heading, add, new) = if is_scenes {
        ("Scenes", "Add a scene", Dialog::Write { scene: next, step: 0 })
    } else {
        ("Your steps", "Add a step", Dialog::Write { scene: of.scene, step: next })
    };
    html! { section.rule data-key="parts" {
        h3 { (heading) }
        ul.listing.parts { @for (index, (at, Segment { title, .. })) in parts.into_iter().enumerate() {
            @let (scene, step) = flags(at);
            @let labelled = |verb: &str| html! { (verb) span.unseen { " " (title) } };
            li {
                (Button::opens(html! { (index + 1) ". " (title) }, Dialog::Write { scene: at.scene, step: at.step }))
                @if let Some(scene) = scene.filter(|_| index > 0) {
                    (Button::sends(labelled("Earlier"), BringForward { scene, step }).class("quiet").stays())
                }
                (Button::sends(labelled("Remove"), StrikeOut { scene, step, line: None }).class("quiet").stays())
            }
        } }
        div.row { (Button::opens(add, new).icon("plus")) }
    } }
}
