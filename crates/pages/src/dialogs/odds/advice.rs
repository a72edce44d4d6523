//! A being's best move.

use maud::{Markup, html};
use silvercord_odds::{Advice, AdviceOption, Report, percent};
use silvercord_rules::command::Verb;
use silvercord_rules::view::BeingView;
use silvercord_rules::wording::listed;

use crate::chat;
use crate::context::Context;
use crate::controls::Button;
use crate::dialogs::{Supplied, refused, titled};

/// Options after these are rarely worth a look.
const OPTIONS_SHOWN: usize = 8;

pub(crate) fn advice(context: &Context, being: &BeingView, supplied: &Supplied) -> Markup {
    let title = html! { (being.name) "'s best move" };
    let Supplied::Report(Report::Advice(advice)) = supplied else { return titled(title, refused(supplied)) };
    titled(
        title,
        html! {
            @if advice.next_round { p.lead { "They have attacked this round, so this is for the next one." } }
            @if !advice.can_be_taken { p.lead { "This is for when the party has projected." } }
            blockquote { (advice.thought) }
            @if being.astral.is_some() { (chat::think_aloud(context, being, &advice.thought_command)) }
            @if advice.options[0].lead.is_some() {
                p.lead { "The fight is all but decided, so these go by who is left standing." }
            }
            ol.listing { @for (index, option) in advice.options.iter().take(OPTIONS_SHOWN).enumerate() {
                li {
                    span {
                        strong {
                            @if let Some(form) = &option.form { "As " (form) ": " }
                            (option.victim) "'s " (option.axis.aim())
                        }
                        small { (details(advice, option)) }
                    }
                    @if let Some(button) = take(being, option, index == 0).filter(|_| advice.can_be_taken) { (button) }
                }
            } }
            @for weak in &advice.weaknesses { p { (weak.sentence()) } }
            p.lead { (advice.basis.sentence()) }
        },
    )
}

fn details(advice: &Advice, option: &AdviceOption) -> Markup {
    html! {
        @if !option.spend.is_empty() { "burning " (listed(&option.spend, "and")) " · " }
        @if !option.feed.is_empty() { "feeding on " (listed(&option.feed, "and")) " · " }
        "hits " (percent(option.chance)) " · their side wins " (percent(advice.prospect(option)))
        @if let Some(lead) = option.lead {
            " · leaves " (format!("{:.1}", lead.abs())) @if lead > 0.0 { " of the party" } @else { " of the foes" }
        }
    }
}

/// An option that needs a shift takes two taps: the dialog stays open, and then offers the attack.
fn take(being: &BeingView, option: &AdviceOption, is_best: bool) -> Option<Button> {
    let (command, verb, label) = match &option.shift_command {
        Some(shift) => (shift, Verb::Shift, "Shift"),
        None => (&option.command, Verb::Attack, if is_best { "Take the best" } else { "Take" }),
    };
    let choice = being.choice(verb)?;
    let button = Button::for_choice(if choice.forceable { "Force it now" } else { label }, command.clone(), choice);
    let button = if verb == Verb::Shift { button.stays() } else { button };
    Some(if is_best && !choice.forceable { button.primary() } else { button })
}
