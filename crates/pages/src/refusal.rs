//! The rules' refusals as a page shows them: plain words, and a hint that is a button or a field.

use maud::{Markup, html};
use serde::Serialize;
use silvercord_rules::command::{Action, SheetField};
use silvercord_rules::{Code, Command, DiceWanted, Hint, Refusal, Rollers};

use crate::controls::Button;
use crate::dialog::Dialog;

/// A refusal, as JSON for the page's script.
#[derive(Debug, Serialize)]
pub struct PageRefusal {
    ok: bool,
    code: Code,
    message: String,
    /// The HTML of a button that clears the way, or nothing.
    hint: String,
    /// The name of the form's input that is at fault.
    field: Option<String>,
    dice: Option<DiceWanted>,
    purpose: Option<Box<str>>,
    rollers: Option<Box<Rollers>>,
}

impl PageRefusal {
    /// For someone who tapped a button or sent a form, and must never see command syntax.
    pub fn tapped(refusal: &Refusal) -> Self {
        let flag = if let Some(Hint::AddFlag(flag)) = refusal.hint.as_deref() { Some(*flag) } else { None };
        Self {
            message: words(refusal),
            hint: button(refusal).into_string(),
            field: refusal.param.or(flag).map(ToString::to_string),
            ..Self::typed(refusal)
        }
    }

    /// For someone who typed in the command bar.
    pub fn typed(refusal: &Refusal) -> Self {
        let Refusal { code, dice, purpose, rollers, .. } = refusal.clone();
        let message = refusal.to_string().replace('`', "");
        Self { ok: false, code, message, hint: String::new(), field: None, dice, purpose, rollers }
    }
}

/// The cause, and as much of the hint as is not a button.
pub(crate) fn words(Refusal { cause, hint, .. }: &Refusal) -> String {
    match hint.as_deref() {
        Some(Hint::Advice(advice)) => format!("{cause} {advice}"),
        Some(Hint::AskReferee(_)) => format!("{cause} Ask the referee."),
        _ => cause.clone(),
    }
}

pub(crate) fn button(refusal: &Refusal) -> Markup {
    let button = match refusal.hint.as_deref() {
        Some(Hint::Command(command)) => remedy(command),
        Some(Hint::Fill(being, fields)) => {
            let (being, is_for_spirit) =
                (being.clone(), fields.iter().any(|field| field.section == SheetField::mana.section));
            Some(Button::opens(
                "Fill that in",
                if is_for_spirit { Dialog::Leave { being } } else { Dialog::Project { being } },
            ))
        }
        _ => None,
    };
    html! { @if let Some(button) = button { (button) } }
}

fn remedy(command: &Command) -> Option<Button> {
    let label = match &command.action {
        Action::Project(it) => return Some(Button::opens("Project", Dialog::Project { being: it.name.clone() })),
        Action::Set(it) => format!("Put “{}” on the sheet", it.sheet.given().first()?.label),
        Action::Knockout(it) => format!("Knock {} out", it.name),
        Action::Leave(it) => format!("Let {} leave the body", it.name),
        Action::Wake(it) => format!("Wake {}", it.name),
        Action::Return(it) => format!("Send {} home", it.name),
        Action::Revive(it) => format!("Revive {}", it.name),
        Action::Evict(it) => format!("Evict {}", it.body),
        Action::Keep(_) => return Some(Button::sends("Replace it", command.clone())),
        Action::RestoreCord(_) => "Restore the cord".to_owned(),
        Action::BeginScene(it) => format!("Begin scene {}", it.number),
        Action::TakeStep(_) => "Take that step".to_owned(),
        Action::StartEncounter(_) => "Start an encounter".to_owned(),
        _ => return None,
    };
    Some(Button::sends(label, command.clone()).stays())
}
