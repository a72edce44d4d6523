//! The voices that the chat box can speak in. The box itself is not live, so a draft is never lost.

use maud::{Markup, html};
use silvercord_rules::view::BeingView;
use silvercord_rules::{Action, Name};

use crate::context::Context;
use crate::live::Fragments;

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>) {
    let own_voice = actor.and_then(|being| {
        let action = [Action::Think, Action::Say].into_iter().find(|action| context.is_open(being, *action))?;
        Some((action, &being.name))
    });
    page.add("voices", "voice-choice", html! {
        div #voice-choice role="radiogroup" aria-label="Speak as" {
            @match own_voice {
                Some((Action::Think, name)) => (voice("own", "Think", "think", Some(name), &format!("{name} thinks…"))),
                Some((_, name)) => (voice("own", "Say", "say", Some(name), &format!("{name} says…"))),
                None => {}
            }
            @if context.is_referee() { (voice("narrate", "Narrate", "narrate", None, "What happens…")) }
            (voice("ooc", "Out of game", "ooc", None, "To everyone at the table…"))
            (voice("command", "Command", "", None, "Type help for a list…"))
        }
    });
}

fn voice(key: &str, label: &str, command: &str, being: Option<&Name>, prompt: &str) -> Markup {
    html! {
        label data-key=(key) {
            input type="radio" name="voice" value=(key) data-command=(command) data-being=[being] data-prompt=(prompt);
            span { (label) }
        }
    }
}
