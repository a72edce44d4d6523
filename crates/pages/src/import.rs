//! Importing: a form to paste or drop into, and a preview to confirm before anything is added.

use std::collections::HashSet;

use maud::{Markup, html};
use silvercord_import::{Being, Effect, Problem, Step};
use silvercord_rules::wording::counted;

use crate::forms::tick;

/// The rest of a long import is counted, and comes in as it was read.
const SHOWN: usize = 100;

pub(crate) fn form() -> Markup {
    html! {
        form data-import {
            label.field.drop {
                span { "Paste stat blocks or a character sheet, or drop files here" }
                textarea name="pasted" rows="6" placeholder="Moth Abbot: AC 14, HD 4+1, Morale 9" {}
            }
            label.field { span { "Text, Markdown, CSV, TSV or Foundry files" } input type="file" name="file" multiple; }
            div.found data-own aria-live="polite" {}
            p.error data-own role="alert" {}
        }
    }
}

/// What the referee ticked in the preview.
#[derive(Debug, Default)]
pub struct Ticks(HashSet<String>);

impl Ticks {
    /// Records a ticked box by its field's name.
    pub fn add(&mut self, field: &str) {
        self.0.insert(field.to_owned());
    }

    /// The beings that were left ticked, with the suggestions that were confirmed.
    pub fn apply(&self, beings: Vec<Being>) -> Vec<Being> {
        let mut kept: Vec<_> = beings
            .into_iter()
            .enumerate()
            .filter(|(index, _)| *index >= SHOWN || self.0.contains(&format!("take-{index}")))
            .collect();
        for (index, being) in &mut kept {
            for (nth, suggestion) in being.suggested.iter_mut().enumerate() {
                suggestion.confirmed =
                    self.0.contains("all-suggestions") || self.0.contains(&format!("confirm-{index}-{nth}"));
            }
        }
        kept.into_iter().map(|(_, being)| being).collect()
    }
}

/// What was read, assumed, suggested and not understood. Each problem comes with its file's name.
pub fn preview(beings: &[Being], plan: &[Step], problems: &[(String, Problem)]) -> Markup {
    html! {
        h3 { (counted(beings.len() as u64, "being", "beings")) " found" }
        @if !problems.is_empty() {
            h4 { "Not understood" }
            ul.problems { @for (file, problem) in problems.iter().take(SHOWN) { li { (file) ", " (problem) } } }
            @if problems.len() > SHOWN { p { "And " (problems.len() - SHOWN) " more." } }
        }
        @for (index, (being, step)) in beings.iter().zip(plan).take(SHOWN).enumerate() {
            section.rule {
                (tick(html! {
                    strong { (being.name) }
                    @match step.effect {
                        Effect::Add => {}
                        Effect::Number => { ", added as " (step.name) }
                        Effect::Update => ", which updates the character and keeps their forms",
                    }
                }, format!("take-{index}"), "on", true))
                dl.facts {
                    div { dt { "Read" } dd { (being.facts().join("; ")) } }
                    @for assumption in &being.assumed { div { dt { "Assumed" } dd { (assumption) } } }
                    @for (nth, suggestion) in being.suggested.iter().enumerate() {
                        @let label = html! { (suggestion.hint) " " small { "from “" (suggestion.because) "”" } };
                        div { dt { "Suggested" } dd { (tick(label, format!("confirm-{index}-{nth}"), "on", false)) } }
                    }
                }
            }
        }
        @if beings.len() > SHOWN { p { "And " (beings.len() - SHOWN) " more." } }
        @if !beings.is_empty() {
            div.footer {
                @if beings.iter().any(|being| !being.suggested.is_empty()) {
                    (tick("Accept every suggestion", "all-suggestions", "on", false))
                }
                div.row {
                    button.primary type="submit" value="table" { "Add to the table" }
                    button type="submit" value="bestiary" { "Only to the bestiary" }
                }
            }
        }
    }
}
