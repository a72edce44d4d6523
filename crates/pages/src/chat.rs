//! The voices that the chat box can speak in, and the ways to get a thought heard.
//!
//! The box itself is not live, so a draft is never lost.

use maud::{Markup, html};
use silvercord_rules::command::{Action, Think, Verb};
use silvercord_rules::view::BeingView;
use silvercord_rules::{Command, Name};

use crate::context::Context;
use crate::controls::Button;
use crate::fingerprints::fingerprint;
use crate::fragments::Fragments;

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>) {
    let own_voice = actor.and_then(|being| {
        let verb = [Verb::Think, Verb::Say].into_iter().find(|verb| being.can(*verb))?;
        Some((verb, &being.name))
    });
    page.add_lazily("voices", "voice-choice", fingerprint(&own_voice), || voices(context, own_voice));
}

fn voices(context: &Context, own_voice: Option<(Verb, &Name)>) -> Markup {
    html! {
        // The first voice speaks until another is picked, and a referee's words are rarely a character's.
        div #voice-choice role="radiogroup" aria-label="Speak as" {
            @if context.is_referee() { (voice("Narrate", Some(Verb::Narrate), None, "Tell everyone…")) }
            @match own_voice {
                Some((Verb::Think, name)) => (voice("Think", Some(Verb::Think), Some(name), &format!("{name} thinks…"))),
                Some((_, name)) => (voice("Say", Some(Verb::Say), Some(name), &format!("{name} says…"))),
                None => {}
            }
            (voice("Out of game", Some(Verb::OutOfGame), None, "To everyone at the table…"))
            (voice("Command", None, None, "Type help for a list…"))
        }
    }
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

/// Voices a being's reasoning. If nobody would hear it, this says so, and the referee can let them.
pub(crate) fn think_aloud(context: &Context, being: &BeingView, thought: &Command) -> Markup {
    let numbers = being.astral.as_ref().and_then(|astral| astral.numbers.as_ref());
    let is_unheard = numbers.is_some_and(|numbers| !numbers.shares_thoughts);
    html! {
        @if is_unheard { p.lead { (being.name) " is no projector, so nobody hears what it thinks." } }
        div.row {
            @match &thought.action {
                Action::Think(think) if is_unheard && context.is_referee() => {
                    (Button::sends("Let them hear it", Think { shared: true, ..think.clone() }).stays())
                }
                _ => {}
            }
            (Button::sends("Think it aloud", thought.clone()).stays())
        }
    }
}

/// The other ways to send a draft that would go unheard.
pub(crate) fn offers(commands: &[Command]) -> Markup {
    let label = |command: &Command| match &command.action {
        Action::Think(Think { shared: true, .. }) => "Let them hear it",
        Action::Think(_) => "Think it anyway",
        _ => "Say it out of game",
    };
    html! {
        @if !commands.is_empty() {
            div.row { @for command in commands { button type="button" data-offer=(command) { (label(command)) } } }
        }
    }
}
