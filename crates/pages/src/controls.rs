//! Buttons and fields. Their `data-` attributes are all that the page's script knows of them.

use std::fmt::Display;

use maud::{Markup, Render, html};
use silvercord_rules::{Draft, Name};

use crate::dialogs::Dialog;

/// A symbol from the page's sprite.
pub(crate) fn icon(name: &str) -> Markup {
    html! { svg.icon aria-hidden="true" { use href={ "#i-" (name) } {} } }
}

/// A command about one being.
pub(crate) fn about(command: &str, being: &Name) -> Draft {
    Draft::new(command).word(being)
}

/// A button that sends a command, or opens a dialog.
pub(crate) struct Button {
    label: Markup,
    class: &'static str,
    icon: Option<&'static str>,
    line: Option<String>,
    dialog: Option<Dialog>,
    stays: bool,
    pressed: Option<bool>,
    closed: Option<String>,
    shortcut: Option<&'static str>,
}

impl Button {
    fn new(label: impl Render) -> Self {
        let label = label.render();
        Self {
            label,
            class: "",
            icon: None,
            line: None,
            dialog: None,
            stays: false,
            pressed: None,
            closed: None,
            shortcut: None,
        }
    }

    pub fn sends(label: impl Render, line: impl Display) -> Self {
        Self { line: Some(line.to_string()), ..Self::new(label) }
    }

    pub fn opens(label: impl Render, dialog: Dialog) -> Self {
        Self { dialog: Some(dialog), ..Self::new(label) }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn primary(self) -> Self {
        self.class("primary")
    }

    pub fn is_primary(&self) -> bool {
        self.class == "primary"
    }

    pub fn icon(self, icon: &'static str) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// The dialog around it stays open, and is drawn again.
    pub fn stays(self) -> Self {
        Self { stays: true, ..self }
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    /// It does nothing but say why, if there is a reason.
    pub fn closed(self, why: Option<String>) -> Self {
        Self { closed: why, ..self }
    }

    pub fn shortcut(self, key: &'static str) -> Self {
        Self { shortcut: Some(key), ..self }
    }
}

impl Render for Button {
    fn render(&self) -> Markup {
        html! {
            button type="button" class=[Some(self.class).filter(|class| !class.is_empty())]
                data-line=[&self.line] data-open=[self.dialog.as_ref().map(Dialog::json)] data-stay[self.stays]
                aria-pressed=[self.pressed] aria-disabled=[self.closed.as_ref().map(|_| "true")]
                data-why=[self.closed.as_deref().map(plain)] aria-description=[self.closed.as_deref().map(plain)]
                aria-keyshortcuts=[self.shortcut] {
                @if let Some(name) = self.icon { (icon(name)) }
                span { (self.label) }
            }
        }
    }
}

/// A message of the rules, without the marks that set off its command words.
pub(crate) fn plain(message: &str) -> String {
    message.replace('`', "")
}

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
                    textarea name=(self.name) data-lines rows="2" placeholder=[self.hint] { (self.value) }
                } @else if let Some((min, max)) = self.range {
                    input type="number" name=(self.name) value=(self.value) min=(min) max=(max) placeholder=[self.hint] required[self.required];
                } @else {
                    input name=(self.name) value=(self.value) placeholder=[self.hint] required[self.required] list=[&list] autocomplete="off";
                }
            }
            @if let Some(list) = list { datalist id=(list) { @for value in &self.suggestions { option value=(value) {} } } }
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
    html! { label.tick { input type="checkbox" name=(name) value=(value) checked[checked]; span { (label) } } }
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

/// Labelled values.
pub(crate) fn facts<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.facts { @for (label, value) in rows { div { dt { (label) } dd { (value) } } } } }
}
