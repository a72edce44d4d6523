//! `silvercord serve` hosts the browser table, and `silvercord links` prints its links again.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{Context, anyhow};
use silvercord_rules::{Name, Tone, Viewer};
use silvercord_store::Error;
use silvercord_web::{Links, PublicUrl, Server, Settings, qr_text};

use crate::data::{Data, warn_of_closing};
use crate::page::Page;

/// It is the same every time, so that links and bookmarks last from one evening to the next.
const USUAL_PORT: u16 = 7437;

#[derive(Debug, clap::Args)]
#[group(id = "serve")]
pub struct Args {
    /// Lets phones and laptops on your network join
    #[arg(long)]
    lan: bool,
    /// The port to listen on. 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// The address of a tunnel or proxy in front of this server, for the players' links
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    #[command(flatten)]
    data: Data,
    /// Leaves the referee's link for you to open
    #[arg(long)]
    no_open: bool,
    /// Prints the address and the host key as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let store = args.data.hold("serve").map_err(|error| match error.downcast_ref() {
        Some(Error::Busy { .. }) => anyhow!("{error} If you only need your link, `silvercord links` prints it."),
        _ => error,
    })?;
    let (host_key, join_code) = (store.host_key()?, store.join_code()?);
    let settings = Settings { lan: args.lan, port: args.port, public_url: args.public_url, ..Settings::default() };
    let server = Server::start(store, settings)?;
    let (links, interruption) = (server.links(), server.interruption()?);

    let mut page = Page::new();
    if args.json {
        let join = links.is_shared().then(|| links.join(&join_code));
        page.json(&serde_json::json!({ "url": links.base, "host_key": host_key, "players_link": join }));
    } else {
        tell_links(&mut page, links, &host_key, &join_code);
        if args.lan && !links.is_shared() {
            page.say(Tone::Failure, "This machine is on no network. Connect it to the players' one, and start again.");
        }
        if !server.other_bases().is_empty() {
            page.say(Tone::Note, format!("It also answers at {}.", server.other_bases().join(" and ")));
        }
        page.say(Tone::Note, "Everything is saved as you play. Ctrl-C stops the server.");
    }
    page.show()?;
    if !args.json && !args.no_open && io::stdout().is_terminal() {
        // With no browser to open, the printed link is enough.
        let _ = open::that_detached(links.host(&host_key));
    }

    server.run(interruption).err().inspect(warn_of_closing);
    Ok(ExitCode::SUCCESS)
}

fn tell_links(page: &mut Page, links: &Links, host_key: &str, join_code: &str) {
    tell_link(page, "The referee's link. Keep it to yourself:", &links.host(host_key));
    if !links.is_shared() {
        return page.say(Tone::Note, "Only this machine can connect. For players on your network, serve with --lan.");
    }
    tell_link(page, "The players' link, to the table that you opened last:", &links.join(join_code));
    // A light theme would turn the code inside out, which some cameras cannot read.
    let style = AnsiColor::BrightWhite.on(AnsiColor::Black);
    let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let style = if is_coloured { style } else { anstyle::Style::new() };
    qr_text(&links.join(join_code)).lines().for_each(|row| page.verbatim(format_args!("  {style}{row}{style:#}")));
}

fn tell_link(page: &mut Page, title: &str, link: &str) {
    page.say(Tone::Heading, title);
    page.verbatim(format_args!("  {link}\n"));
}

#[derive(Debug, clap::Args)]
pub struct LinksArgs {
    /// Prints this table's links: the referee's, the invite, the screen's and each player's
    table: Option<Name>,
    #[command(flatten)]
    data: Data,
}

pub fn links(args: LinksArgs) -> anyhow::Result<()> {
    let (reader, mut page) = (args.data.read()?, Page::new());
    let links = Links::saved(&reader)?.context("These tables have not been served yet. `silvercord serve` starts.")?;
    if let Some(name) = args.table {
        let id = reader.find(&name)?;
        tell_link(&mut page, "The invite:", &links.invite(id, &reader.invite(id)?));
        let (game, mut tokens) = (reader.game(id)?, reader.tokens(id)?);
        tokens.sort();
        for (viewer, token) in tokens {
            let link = if viewer == Viewer::Referee { links.own_table(id, &token) } else { links.table(id, &token) };
            tell_link(&mut page, &format!("{}:", game.table().name_of(viewer)), &link);
        }
    } else {
        tell_links(&mut page, &links, &reader.host_key()?, &reader.join_code()?);
    }
    Ok(page.show()?)
}
