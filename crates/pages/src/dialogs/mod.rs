//! What opens over the table. A dialog that follows the table is redrawn in place, so nothing typed in it is lost.

mod astral;
mod beings;
mod menu;
mod more;
mod odds;
mod players;
mod rulings;
mod spirit;

use maud::{Markup, Render, html};
use serde::{Deserialize, Serialize};
use silvercord_import::BestiaryEntry;
use silvercord_odds::Report;
use silvercord_rules::view::BeingView;
use silvercord_rules::{Draft, Name, Refusal, Reply, Tone, command};

use crate::context::Context;
use crate::controls::{Button, about};
use crate::forms::{given, tick};
use crate::wording::for_tapping;
use crate::{import, paper, sheet};

/// Something that a page asks to have drawn.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "dialog", rename_all = "kebab-case")]
pub enum Dialog {
    Menu,
    Rules,
    Roll,
    Chances {
        dice: String,
    },
    Summary,
    PaperSheets,
    PaperReference,
    Character,
    Being {
        being: Name,
    },
    Edit {
        being: Name,
    },
    Attack {
        being: Name,
        victim: Option<Name>,
    },
    Shift {
        being: Name,
    },
    Move {
        being: Name,
    },
    Project {
        being: Name,
    },
    Memorise {
        being: Name,
    },
    Leave {
        being: Name,
    },
    Touch {
        being: Name,
    },
    Create {
        being: Name,
    },
    Bind {
        being: Name,
    },
    Eat {
        being: Name,
        food: Name,
    },
    Forecast {
        being: Name,
        spend: Option<String>,
    },
    Advice {
        being: Name,
    },
    /// What a form would do, as it is filled in now.
    Preview {
        command: String,
        fields: Vec<(String, String)>,
    },
    Guide,
    Add,
    Monster,
    Spirit,
    Bestiary {
        search: Option<String>,
    },
    Import,
    Place {
        place: Option<Name>,
    },
    More {
        being: Name,
    },
    Wait,
    HouseRules,
    Rulings,
    Phrases,
    Meter,
    Odds {
        party: Option<String>,
        foes: Option<String>,
    },
    Players,
    /// Replaces the invite, and then shows the players.
    NewInvite,
    /// Issues a new link to a seat.
    SeatLink {
        player: Name,
    },
    ScreenLink,
}

/// What a dialog needs from the host, beyond the view. Lines are played as the viewer, so the rules guard them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// The answer to this line, which is a preview or a question about odds.
    Answer(String),
    /// Something that the host must give to the referee alone.
    Referees(Privilege),
}

/// What only the referee may be handed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Privilege {
    Bestiary,
    Invite,
    NewInvite,
    SeatLink(Name),
    ScreenLink,
}

/// The host's answer to a [`Need`].
pub enum Supplied {
    Nothing,
    Refusal(Refusal),
    Reply(Reply),
    Report(Report),
    Bestiary(Vec<BestiaryEntry>),
    Link(Link),
}

/// An address to hand to someone.
pub struct Link {
    pub url: String,
    /// Its QR code, as SVG that the host drew.
    pub qr: String,
    /// Whether other devices can reach it.
    pub is_shared: bool,
}

impl Dialog {
    pub(crate) fn json(&self) -> String {
        serde_json::to_string(self).expect("a dialog is plain data")
    }

    /// What the host must supply.
    pub fn need(&self) -> Need {
        let report = |line: Draft| Need::Answer(line.to_string());
        fn filled(value: &Option<String>) -> Option<&String> {
            value.as_ref().filter(|value| !value.is_empty())
        }
        match self {
            Self::Preview { command, fields } => {
                // For a command with no preview the flag could be read as its text, and then it would really happen.
                let has_preview =
                    command::find(command).is_some_and(|spec| spec.flags().any(|flag| flag.name() == "preview"));
                let fields = fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
                let line = Draft::from_fields(command, [("--preview", "on")].into_iter().chain(fields));
                if has_preview { Need::Answer(line.to_string()) } else { Need::Nothing }
            }
            Self::Meter => report(Draft::new("odds")),
            Self::Odds { party, foes } => {
                report(Draft::new("odds").flags("party", filled(party)).flags("foes", filled(foes)))
            }
            Self::Advice { being } => report(about("advise", being)),
            Self::Forecast { being, spend } => {
                report(about("forecast", being).flag("days", 14).flags("spend", filled(spend)))
            }
            Self::Chances { dice } => report(Draft::new("chances").word(dice)),
            Self::Bestiary { .. } => Need::Referees(Privilege::Bestiary),
            Self::Players => Need::Referees(Privilege::Invite),
            Self::NewInvite => Need::Referees(Privilege::NewInvite),
            Self::SeatLink { player } => Need::Referees(Privilege::SeatLink(player.clone())),
            Self::ScreenLink => Need::Referees(Privilege::ScreenLink),
            _ => Need::Nothing,
        }
    }

    /// Its HTML. Whichever dialog a viewer asks for, it is drawn from their own view.
    pub fn draw(&self, context: &Context, supplied: &Supplied) -> Markup {
        self.try_draw(context, supplied)
            .unwrap_or_else(|| titled("Gone", html! { p { "That is no longer in sight." } }))
    }

    fn try_draw(&self, context: &Context, supplied: &Supplied) -> Option<Markup> {
        let seen = |name: &Name| context.view.being(name);
        let own = |name: &Name| seen(name).filter(|being| being.mine);
        Some(match self {
            Self::Menu => menu::menu(context),
            Self::Rules => menu::rules(context),
            Self::Roll => menu::roll(context),
            Self::Summary => menu::summary(context),
            Self::Guide => menu::guide(context.adventure()?),
            Self::Wait => menu::wait(context),
            Self::PaperSheets => paper::sheets(context),
            Self::PaperReference => paper::reference(context),
            Self::Preview { .. } => preview(supplied),
            Self::Being { being } => {
                seen(being).map(|being| following(being.name.as_str(), self, sheet::body(context, being)))?
            }
            Self::Add => beings::add(),
            Self::Character => beings::character(context),
            Self::Monster => beings::monster(context),
            Self::Spirit => beings::spirit(context),
            Self::Edit { being } => beings::edit(context, own(being)?)?,
            Self::More { being } => more::more(own(being)?),
            Self::Bestiary { search } => beings::bestiary(search.as_deref().unwrap_or_default(), supplied),
            Self::Import => titled("Import", import::form()),
            Self::Attack { being, victim: Some(victim) } => astral::attack(context, own(being)?, seen(victim)?)?,
            Self::Attack { being, victim: None } => astral::victims(context, own(being)?),
            Self::Shift { being } => astral::shift(context, own(being)?)?,
            Self::Move { being } => astral::go(context, own(being)?),
            Self::Project { being } => astral::project(context, own(being)?),
            Self::Memorise { being } => astral::memorise(own(being)?),
            Self::Leave { being } => spirit::leave(own(being)?),
            Self::Touch { being } => spirit::touch(context, own(being)?)?,
            Self::Create { being } => spirit::create(context, own(being)?)?,
            Self::Bind { being } => spirit::bind(own(being)?),
            Self::Eat { being, food } => spirit::eat(own(being)?, seen(food)?),
            Self::Place { place } => rulings::place(context, place.as_ref()),
            Self::HouseRules => rulings::house_rules(context),
            Self::Rulings => rulings::match_ups(context),
            Self::Phrases => rulings::phrases(context),
            Self::Meter => odds::meter(supplied),
            Self::Odds { party, foes } => odds::fight(party.as_deref(), foes.as_deref(), supplied),
            Self::Advice { being } => odds::advice(seen(being)?, supplied),
            Self::Forecast { being, spend } => odds::forecast(seen(being)?, spend.as_deref(), supplied),
            Self::Chances { dice } => odds::chances(dice, supplied),
            Self::Players | Self::NewInvite => players::players(context, supplied),
            Self::SeatLink { player } => players::seat_link(player, supplied),
            Self::ScreenLink => players::screen_link(supplied),
        })
    }
}

fn titled(title: impl Render, content: Markup) -> Markup {
    html! { h2 #dialog-title tabindex="-1" { (title) } (content) }
}

/// Like [`titled`], for a dialog that is drawn again, as `again`, whenever the table changes.
fn following(title: impl Render, again: &Dialog, content: Markup) -> Markup {
    html! { h2 #dialog-title tabindex="-1" data-follows=(again.json()) { (title) } (content) }
}

fn refused(supplied: &Supplied) -> Markup {
    let Supplied::Refusal(refusal) = supplied else { return html! {} };
    html! { p.refused data-code=(refusal.code) { (for_tapping(&refusal.message)) } }
}

fn preview(supplied: &Supplied) -> Markup {
    let Supplied::Reply(reply) = supplied else { return refused(supplied) };
    // The first line only says that this is a preview. What is grave must not be scrolled out of sight.
    let mut lines: Vec<_> = reply.lines.iter().skip(1).collect();
    lines.sort_by_key(|told| told.tone != Tone::Grave);
    html! {
        @for told in lines {
            p class=(told.tone) { (told.text) @if let Some(working) = &told.working { " " span.working { (working) } } }
        }
    }
}

/// The referee can waive what stands in the way (C6).
fn force(context: &Context) -> Markup {
    html! { @if context.is_referee() { div.force { (tick("Force it all the same", "--force", "on", false)) } } }
}

fn actor(being: &BeingView) -> Markup {
    given("name", &being.name)
}

/// Things that each have a command to take them back.
fn withdrawable(items: impl Iterator<Item = (String, Draft)>) -> Markup {
    html! {
        ul.listing { @for (text, line) in items {
            li {
                span { (text) }
                (Button::sends(html! { "Withdraw" span.unseen { " " (text) } }, line).class("quiet").stays())
            }
        } }
    }
}
