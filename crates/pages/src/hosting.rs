//! The first page's panel for letting players in, and for stopping the server.

use maud::{Markup, PreEscaped, html};

use crate::forms::extras;

const CLOUDFLARED_DOWNLOADS: &str = "https://github.com/cloudflare/cloudflared/releases/latest";

/// How the server can be reached.
pub struct Hosting {
    pub lan: Lan,
    pub online: Online,
    /// The players' link at each address that other devices may reach, the likeliest first.
    pub links: Vec<PlayersLink>,
}

/// Whether phones on the same network can connect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lan {
    Closed,
    /// It is open, but this machine is on no network.
    NoNetwork,
    Waiting {
        is_overdue: bool,
    },
    /// Another device has connected.
    Reached,
}

/// The state of the tunnel to the internet.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Online {
    #[default]
    Off,
    NotInstalled,
    Starting,
    /// With its address.
    Open(String),
    /// It stopped by itself, with these last words.
    Ended(String),
}

/// A link, with its QR code in SVG.
pub struct PlayersLink {
    pub url: String,
    pub qr: String,
}

/// The panel. It is marked while something is awaited, so that the page asks for it more often.
pub fn panel(Hosting { lan, online, links }: &Hosting) -> Markup {
    let is_online = matches!(online, Online::Starting | Online::Open(_));
    let is_waiting = matches!(lan, Lan::NoNetwork | Lan::Waiting { .. }) || *online == Online::Starting;
    html! {
        section aria-labelledby="hosting-title" data-waiting[is_waiting] {
            h2 #hosting-title { "Your players" }
            @if let Some(first) = links.first() {
                (link("The players' link. It leads to the table that you open", first))
            } @else if *lan == Lan::Closed && !is_online {
                p.lead { "So far only this computer can open the table." }
            }
            (lan_status(*lan, links.get(1..).unwrap_or_default()))
            (online_status(online))
            div.row {
                @if *lan == Lan::Closed { (action("open-lan", "Let phones join", "primary")) }
                @if is_online {
                    (action("close-tunnel", "Stop playing online", ""))
                } @else {
                    (action("open-tunnel", "Play online", ""))
                }
            }
            (extras("Stop Silvercord, or change the host key", false, html! {
                p.lead { "Stopping ends play at every table. Everything is saved." }
                div.row { button.danger type="button" data-stop { "Stop Silvercord" } }
                p.lead {
                    "If someone else has had your link, change the host key. "
                    "This browser stays in, and every other referee's link stops working. Players keep their seats."
                }
                div.row { button.danger type="button" data-change-host-key { "Change the host key" } }
            }))
            p #hosting-news role="status" {}
        }
    }
}

fn action(name: &str, label: &str, class: &str) -> Markup {
    html! { button class=(class) type="button" data-hosting=(name) { (label) } }
}

fn link(label: &str, link: &PlayersLink) -> Markup {
    html! {
        div.link {
            div.qr role="img" aria-label="The link as a QR code" { (PreEscaped(&link.qr)) }
            div.address {
                label.field { span { (label) } input readonly value=(link.url); }
                div.row { button type="button" data-copy { "Copy the link" } }
            }
        }
    }
}

fn lan_status(lan: Lan, other_links: &[PlayersLink]) -> Markup {
    match lan {
        Lan::Closed => html! {},
        Lan::NoNetwork => {
            html! { p.error { "This computer is on no network. Connect it to the same Wi-Fi as the phones." } }
        }
        Lan::Reached => html! { p.lead { "Another device has reached this computer, so phones can join." } },
        Lan::Waiting { is_overdue } => html! {
            p.lead { "No phone has arrived yet. Scan the code with a phone's camera." }
            (extras("If the link does not open on a phone", is_overdue, html! {
                ol.steps {
                    li { "Put the phone on the same Wi-Fi as this computer, and turn off any VPN on both." }
                    li {
                        "Allow Silvercord through this computer's firewall. "
                        "On Windows, also mark the Wi-Fi as a private network."
                    }
                    li {
                        "Guest, hotel and campus networks often keep devices apart. "
                        "Put everything on one phone's hotspot, or use Play online."
                    }
                }
                @for other in other_links { (link("This computer has another address. Try this link", other)) }
            }))
        },
    }
}

fn online_status(online: &Online) -> Markup {
    match online {
        Online::Off => html! {},
        Online::NotInstalled => html! { p.lead {
            "Playing online needs Cloudflare's free program, cloudflared. "
            a href=(CLOUDFLARED_DOWNLOADS) target="_blank" { "Download and install it" }
            ", then start Silvercord again. No account is needed."
        } },
        Online::Starting => html! { p.lead { "Asking Cloudflare for an address…" } },
        Online::Open(_) => html! { p.lead {
            "The link works from anywhere, through Cloudflare, though it can take a minute to begin. "
            "It is new each time, so returning players type their name and ask you for their seat."
        } },
        Online::Ended(last_words) => html! {
            p.error { "The connection to Cloudflare has ended. Check that this computer is online, and try again." }
            p { small { (last_words) } }
        },
    }
}
