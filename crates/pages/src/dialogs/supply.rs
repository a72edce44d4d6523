//! What a dialog needs from the host before it can be drawn.

use silvercord_import::BestiaryEntry;
use silvercord_odds::{Depth, Report};
use silvercord_rules::command::{Advise, Options, Param, ShowChances, ShowForecast, ShowOdds, Verb};
use silvercord_rules::{Command, Name, Proposal, Refusal, Reply};

use crate::dialog::{Dialog, OddsChoices};

/// How far a spirit's forecast looks ahead.
const FORECAST_DAYS: &str = "14";

/// What a dialog needs from the host, beyond the view. Commands are played as the viewer, so the rules guard them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// The reply to a preview, or to a question about odds.
    ReplyTo(Box<Command>),
    /// Only to be handed this back: what was typed makes no command.
    Refused(Refusal),
    /// The dates of the evenings on which the viewer saw any of the story.
    Evenings,
    /// Something that the host must give to the referee alone.
    Referees(Privilege),
}

/// What only the referee may be handed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Privilege {
    Bestiary,
    /// What the foes would do.
    Proposals,
    Invite,
    SeatLink(Name),
    ScreenLink,
}

/// The host's answer to a [`Need`].
#[allow(clippy::large_enum_variant, reason = "a request makes only one")]
pub enum Supplied {
    Nothing,
    Refusal(Refusal),
    Reply(Reply),
    Report(Report),
    Bestiary(Vec<BestiaryEntry>),
    Evenings(Vec<String>),
    Proposals(Vec<Proposal>),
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
    /// How much must be worked out, if its need is for the odds of a fight.
    pub fn depth(&self) -> Depth {
        match self {
            Self::Meter => Depth::Meter,
            Self::Odds(_) => Depth::OpenedMeter,
            _ => Depth::Answer,
        }
    }

    /// What the host must supply.
    pub fn need(&self) -> Need {
        match self {
            Self::Preview { command, fields } => match command.parse::<Verb>() {
                Ok(verb) if verb.spec().has_preview => {
                    let preview = (Options::preview.to_string(), "on".to_owned());
                    from_fields(
                        verb,
                        fields.iter().chain([&preview]).map(|(name, value)| (name.as_str(), value.as_str())),
                    )
                }
                _ => Need::Nothing,
            },
            Self::Meter => reply_to(ShowOdds::new()),
            Self::Odds(OddsChoices { party, foes, at }) => typed(
                ShowOdds::VERB,
                &[
                    (ShowOdds::party, party.as_deref()),
                    (ShowOdds::foes, foes.as_deref()),
                    (ShowOdds::at, at.as_deref()),
                    (ShowOdds::bring, Some("on")),
                ],
            ),
            Self::Advice { being } => reply_to(Advise::new(being.clone())),
            Self::Forecast { being, spend } => typed(
                ShowForecast::VERB,
                &[
                    (ShowForecast::name, Some(being.as_str())),
                    (ShowForecast::days, Some(FORECAST_DAYS)),
                    (ShowForecast::spend, spend.as_deref()),
                ],
            ),
            Self::Chances { dice } => typed(ShowChances::VERB, &[(ShowChances::expression, Some(dice))]),
            Self::Bestiary { .. } | Self::BestiaryEntry { .. } => Need::Referees(Privilege::Bestiary),
            Self::Evenings => Need::Evenings,
            Self::Act => Need::Referees(Privilege::Proposals),
            Self::Players => Need::Referees(Privilege::Invite),
            Self::SeatLink { player } => Need::Referees(Privilege::SeatLink(player.clone())),
            Self::ScreenLink => Need::Referees(Privilege::ScreenLink),
            _ => Need::Nothing,
        }
    }
}

/// The reply to a command whose values someone has typed into a dialog.
fn typed(verb: Verb, values: &[(&Param, Option<&str>)]) -> Need {
    let fields: Vec<_> = values.iter().map(|(param, value)| (param.to_string(), value.unwrap_or_default())).collect();
    from_fields(verb, fields.iter().map(|(name, value)| (name.as_str(), *value)))
}

fn from_fields<'a>(verb: Verb, fields: impl Iterator<Item = (&'a str, &'a str)>) -> Need {
    Command::from_fields(verb, fields).map_or_else(|error| Need::Refused(error.into()), reply_to)
}

fn reply_to(command: impl Into<Command>) -> Need {
    Need::ReplyTo(Box::new(command.into()))
}
