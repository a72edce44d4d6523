//! Buttons. Their `data-` attributes are all that the page's script knows of them.

use maud::{Markup, Render, html};
use silvercord_rules::Command;
use silvercord_rules::view::Choice;

use crate::dialog::Dialog;

/// A symbol from the page's sprite.
pub(crate) fn icon(name: &str) -> Markup {
    html! { svg.icon aria-hidden="true" { use href={ "#i-" (name) } {} } }
}

/// A button that sends a command, or opens a dialog.
pub(crate) struct Button {
    label: Markup,
    class: &'static str,
    icon: Option<&'static str>,
    command: Option<Command>,
    dialog: Option<Dialog>,
    stays: bool,
    repeats: bool,
    pressed: Option<bool>,
    closed: Option<String>,
    shortcut: Option<&'static str>,
    question: Option<String>,
}

impl Button {
    fn new(label: impl Render) -> Self {
        let label = label.render();
        Self {
            label,
            class: "",
            icon: None,
            command: None,
            dialog: None,
            stays: false,
            repeats: false,
            pressed: None,
            closed: None,
            shortcut: None,
            question: None,
        }
    }

    pub fn sends(label: impl Render, command: impl Into<Command>) -> Self {
        Self { command: Some(command.into()), ..Self::new(label) }
    }

    /// Takes a choice. One that is closed is forced if the referee can do that, and otherwise only says why.
    pub fn for_choice(label: impl Render, command: impl Into<Command>, choice: &Choice) -> Self {
        match command.into() {
            command if choice.forceable => Self::sends(label, command.forced()),
            command => Self::sends(label, command).closed(choice.closed.clone()),
        }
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

    /// A second tap counts, though the first has changed its command, as with Undo.
    pub fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    /// It does nothing but say why, if there is a reason.
    pub fn closed(self, why: Option<String>) -> Self {
        Self { closed: why, ..self }
    }

    /// It asks this first, since whoever taps it cannot undo it.
    pub fn confirms(self, question: impl Into<String>) -> Self {
        Self { question: Some(question.into()), ..self }
    }

    pub fn shortcut(self, key: &'static str) -> Self {
        Self { shortcut: Some(key), ..self }
    }
}

impl Render for Button {
    fn render(&self) -> Markup {
        html! {
            button type="button" class=[Some(self.class).filter(|class| !class.is_empty())]
                data-line=[&self.command] data-open=[self.dialog.as_ref().map(Dialog::json)] data-stay[self.stays]
                aria-pressed=[self.pressed] aria-disabled=[self.closed.as_ref().map(|_| "true")]
                aria-description=[&self.closed] data-confirm=[&self.question]
                aria-keyshortcuts=[self.shortcut] data-repeats[self.repeats] {
                @if let Some(name) = self.icon { (icon(name)) }
                span { (self.label) }
            }
        }
    }
}

/// Labelled values.
pub(crate) fn facts<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.facts { @for (label, value) in rows { div { dt { (label) } dd { (value) } } } } }
}
