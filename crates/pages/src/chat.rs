//! The voices that the chat box can speak in. The box itself is not live, so a draft is never lost.

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::Verb;
use silvercord_rules::view::BeingView;

use crate::context::Context;
use crate::fragments::Fragments;

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>) {
    let own_voice = actor.and_then(|being| {
        let verb = [Verb::Think, Verb::Say].into_iter().find(|verb| being.can(*verb))?;
        Some((verb, &being.name))
    });
    let choice = html! {
        // The first voice speaks until another is picked, and a referee's words are rarely a character's.
        div #voice-choice role="radiogroup" aria-label="Speak as" {
            @if context.is_referee() { (voice("Narrate", Some(Verb::Narrate), None, "What happens…")) }
            @match own_voice {
                Some((Verb::Think, name)) => (voice("Think", Some(Verb::Think), Some(name), &format!("{name} thinks…"))),
                Some((_, name)) => (voice("Say", Some(Verb::Say), Some(name), &format!("{name} says…"))),
                None => {}
            }
            (voice("Out of game", Some(Verb::OutOfGame), None, "To everyone at the table…"))
            (voice("Command", None, None, "Type help for a list…"))
        }
    };
    page.add("voices", "voice-choice", choice);
}

fn voice(label: &str, verb: Option<Verb>, being: Option<&Name>, prompt: &str) -> Markup {
    let command = verb.map_or("", |verb| verb.spec().word);
    // Each being's thoughts and speech are voices of their own, so a draft cannot pass from one to another.
    let key = being.map_or_else(|| label.to_lowercase(), |being| format!("{command} {being}"));
    html! {
        label data-key=(key) {
            input type="radio" name="voice" value=(key) data-command=(command) data-being=[being] data-prompt=(prompt);
            span { (label) }
        }
    }
}
