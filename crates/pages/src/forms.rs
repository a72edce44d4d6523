//! Forms and their fields. The server puts the fields together as a command, so typed text stays text.

use std::fmt::Display;

use maud::{Markup, Render, html};

/// A form whose fields, in order, make one command.
pub(crate) struct Form {
    command: &'static str,
    submit: &'static str,
    previews: bool,
    changes_only: bool,
    is_inline: bool,
    stays: bool,
}

impl Form {
    pub fn new(command: &'static str, submit: &'static str) -> Self {
        Self { command, submit, previews: false, changes_only: false, is_inline: false, stays: false }
    }

    /// It shows what the command would do while it is being filled in.
    pub fn previews(self) -> Self {
        Self { previews: true, ..self }
    }

    /// Its fields and its button share one row.
    pub fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    /// It sends only the flags that were changed, and clears those that were emptied.
    pub fn changes_only(self) -> Self {
        Self { changes_only: true, ..self }
    }

    pub fn stays(self) -> Self {
        Self { stays: true, ..self }
    }

    pub fn with(self, fields: Markup) -> Markup {
        html! {
            form.inline[self.is_inline] data-command=(self.command) data-previews[self.previews]
                data-changes-only[self.changes_only] data-stay[self.stays] {
                (fields)
                div.footer {
                    @if self.previews { div.preview data-own tabindex="0" aria-live="polite" {} }
                    p.error data-own role="alert" {}
                    button.primary type="submit" { (self.submit) }
                }
            }
        }
    }
}

/// A word of the command that is already settled.
pub(crate) fn given(name: &str, value: impl Display) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

/// A labelled input. Its name is a flag such as `--level`, or any other word for a positional one.
pub(crate) struct Field<'a> {
    label: &'a str,
    name: &'a str,
    value: String,
    hint: Option<&'a str>,
    range: Option<(i64, i64)>,
    required: bool,
    is_list: bool,
    suggestions: Vec<String>,
}

impl<'a> Field<'a> {
    pub fn text(label: &'a str, name: &'a str) -> Self {
        Self {
            label,
            name,
            value: String::new(),
            hint: None,
            range: None,
            required: false,
            is_list: false,
            suggestions: Vec::new(),
        }
    }

    pub fn number(label: &'a str, name: &'a str, min: impl Into<i64>, max: impl Into<i64>) -> Self {
        Self { range: Some((min.into(), max.into())), ..Self::text(label, name) }
    }

    /// One item on each line, for a flag that repeats.
    pub fn list(label: &'a str, name: &'a str, items: impl IntoIterator<Item: Display>) -> Self {
        let value = items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join("\n");
        Self { value, is_list: true, hint: Some("One on each line"), ..Self::text(label, name) }
    }

    pub fn value(self, value: Option<impl Display>) -> Self {
        Self { value: value.map(|value| value.to_string()).unwrap_or_default(), ..self }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint: Some(hint), ..self }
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
        let list =
            (!self.suggestions.is_empty()).then(|| format!("suggest-{:x}", crate::live::fingerprint(self.label)));
        html! {
            label.field {
                span { (self.label) }
                @if self.is_list {
                    textarea name=(self.name) rows="2" placeholder=[self.hint] { (self.value) }
                } @else if let Some((min, max)) = self.range {
                    input type="number" name=(self.name) value=(self.value) min=(min) max=(max)
                        placeholder=[self.hint] required[self.required];
                } @else {
                    input name=(self.name) value=(self.value) placeholder=[self.hint] required[self.required]
                        list=[&list] autocomplete="off";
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
    name: &str,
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
pub(crate) fn tick(label: impl Render, name: &str, value: impl Display, checked: bool) -> Markup {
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
    name: &str,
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
