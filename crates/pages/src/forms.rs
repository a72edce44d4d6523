//! Forms and their fields. The server puts the fields together as a command, so typed text stays text.

use std::fmt::Display;

use maud::{Markup, Render, html};
use silvercord_rules::command::{Param, Values, Verb};

use crate::fingerprints::fingerprint;

/// A form whose fields, in order, make one command.
pub(crate) struct Form {
    command: Verb,
    submit: &'static str,
    changes_only: bool,
    is_inline: bool,
    stays: bool,
    previews: bool,
    redraws: bool,
}

impl Form {
    pub fn new(command: Verb, submit: &'static str) -> Self {
        Self {
            command,
            submit,
            changes_only: false,
            is_inline: false,
            stays: false,
            previews: command.spec().has_preview,
            redraws: false,
        }
    }

    /// Its fields and its button share one row.
    pub fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    /// It sends only the flags that were changed, and clears those that were emptied.
    pub fn changes_only(self) -> Self {
        Self { changes_only: true, ..self }
    }

    /// Its dialog is drawn again as it is filled in, with its fields as the dialog's own.
    pub fn redraws(self) -> Self {
        Self { redraws: true, ..self }
    }

    /// Its fields already say all that a preview would.
    pub fn without_preview(self) -> Self {
        Self { previews: false, ..self }
    }

    pub fn stays(self) -> Self {
        Self { stays: true, ..self }
    }

    /// The form, which shows what its command would do wherever the command has a preview.
    pub fn with(self, fields: Markup) -> Markup {
        let previews = self.previews;
        html! {
            form.inline[self.is_inline] data-command=(self.command) data-previews[previews]
                data-changes-only[self.changes_only] data-stay[self.stays] data-redraws[self.redraws] {
                (fields)
                div.footer {
                    @if previews { div.preview data-own tabindex="0" aria-live="polite" {} }
                    p.error data-own role="alert" {}
                    button.primary type="submit" { (self.submit) }
                }
            }
        }
    }
}

/// A word of the command that is already settled.
pub(crate) fn given(name: &Param, value: impl Display) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

/// A labelled input.
pub(crate) struct Field<'a> {
    label: &'a str,
    name: String,
    value: String,
    hint: Option<&'a str>,
    range: Option<(i64, i64)>,
    required: bool,
    is_list: bool,
    splits_at_commas: bool,
    is_focused: bool,
    completes: Option<&'static str>,
    suggestions: Vec<String>,
}

impl<'a> Field<'a> {
    /// The input for one of a command's words or flags, which says what range it has and whether it is needed.
    pub fn new(label: &'a str, param: &Param) -> Self {
        let range = if let Values::Between(min, max) = param.placeholder.values { Some((min, max)) } else { None };
        Self { range, required: param.is_required(), ..Self::plain(label, param) }
    }

    /// A box for text that is no command's by itself: a dialog's setting, or with no name a part of a joined value.
    pub fn plain(label: &'a str, name: impl Display) -> Self {
        Self {
            label,
            name: name.to_string(),
            value: String::new(),
            hint: None,
            range: None,
            required: false,
            is_list: false,
            splits_at_commas: false,
            is_focused: false,
            completes: None,
            suggestions: Vec::new(),
        }
    }

    pub fn between(self, min: impl Into<i64>, max: impl Into<i64>) -> Self {
        Self { range: Some((min.into(), max.into())), ..self }
    }

    /// One item on each line, for a flag that repeats.
    pub fn lines(self, items: &[String]) -> Self {
        Self { value: items.join("\n"), is_list: true, hint: Some("One on each line"), ..self }
    }

    /// Like [`Field::lines`], for short names, which people also part with commas. One that holds a comma stays whole.
    pub fn names(self, items: &[String]) -> Self {
        Self { splits_at_commas: !items.iter().any(|item| item.contains(',')), ..self.lines(items) }
    }

    pub fn value(self, value: Option<impl Display>) -> Self {
        Self { value: value.map(|value| value.to_string()).unwrap_or_default(), ..self }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// Typing goes here as soon as its dialog opens.
    pub fn focused(self) -> Self {
        Self { is_focused: true, ..self }
    }

    /// It completes from the list with this id, which the same form must hold.
    pub fn completes(self, list: &'static str) -> Self {
        Self { completes: Some(list), ..self }
    }

    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub fn suggest(self, values: impl IntoIterator<Item: Display>) -> Self {
        Self { suggestions: values.into_iter().map(|value| value.to_string()).collect(), ..self }
    }
}

impl Render for Field<'_> {
    fn render(&self) -> Markup {
        let list = (!self.suggestions.is_empty()).then(|| format!("suggest-{:x}", fingerprint(self.label)));
        html! {
            label.field {
                span { (self.label) }
                @if self.is_list {
                    textarea name=(self.name) rows="2" placeholder=[self.hint] data-several[self.splits_at_commas] { (self.value) }
                } @else if let Some((min, max)) = self.range {
                    input type="number" name=(self.name) value=(self.value) min=(min) max=(max)
                        placeholder=[self.hint] required[self.required];
                } @else {
                    input name=(self.name) value=(self.value) placeholder=[self.hint] required[self.required]
                        pattern=[self.required.then_some(r".*\S.*")] title=[self.required.then_some("Type something here.")]
                        list=[&list] autocomplete="off"
                        data-focus[self.is_focused] data-completes=[self.completes];
                }
            }
            @if let Some(list) = list {
                datalist id=(list) { @for value in &self.suggestions { option value=(value) {} } }
            }
        }
    }
}

/// A drop-down of values and their labels.
pub(crate) fn select(
    label: &str,
    name: impl Display,
    options: impl IntoIterator<Item = (impl Display, impl Display)>,
    chosen: &str,
) -> Markup {
    html! {
        label.field {
            span { (label) }
            select name=(name) {
                @for (value, text) in options {
                    @let value = value.to_string();
                    option value=(value) selected[value == chosen] { (text) }
                }
            }
        }
    }
}

/// A checkbox for a flag. `value` is ignored by a flag that takes none.
pub(crate) fn tick(label: impl Render, name: impl Display, value: impl Display, checked: bool) -> Markup {
    // With a key, a tick can never pass to its neighbour when the form is drawn again.
    html! {
        label.tick data-key={ (name) " " (value) } {
            input type="checkbox" name=(name) value=(value) checked[checked];
            span { (label) }
        }
    }
}

/// One of several large choices.
pub(crate) fn option(
    name: &Param,
    value: impl Display,
    checked: bool,
    title: impl Render,
    detail: impl Render,
) -> Markup {
    html! {
        label.option {
            input type="radio" name=(name) value=(value) checked[checked] required;
            strong { (title) } " " small { (detail) }
        }
    }
}

/// Fields under a heading.
pub(crate) fn group(legend: impl Render, fields: Markup) -> Markup {
    html! { fieldset { legend { (legend) } (fields) } }
}

/// Fields that most people will not need.
pub(crate) fn extras(summary: &str, open: bool, fields: Markup) -> Markup {
    html! { details.extras open[open] { summary { (summary) } div { (fields) } } }
}
