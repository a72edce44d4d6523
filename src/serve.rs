//! `silvercord serve` hosts the browser table, and `silvercord links` prints its links again.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{Context, bail};
use silvercord_rules::{Name, SeededDice, Tone, Viewer};
use silvercord_store::{Error, Warning};
use silvercord_web::{Links, PublicUrl, Server, Settings, qr_text};

use crate::browser;
use crate::data::{Data, warn};
use crate::page::Page;

/// It is the same every time, so that links and bookmarks last from one evening to the next.
const USUAL_PORT: u16 = 7437;
/// Someone who has double-clicked the program cannot name another port, so these are tried.
const LAST_SPARE_PORT: u16 = USUAL_PORT + 9;

#[derive(Debug, clap::Args)]
#[group(id = "serve")]
pub struct Args {
    /// Lets phones and laptops on your network join
    #[arg(long)]
    lan: bool,
    /// The port to listen on. 0 picks a free one [default: 7437]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address of a tunnel or proxy in front of this server, for the players' links
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The program that Play online runs
    #[arg(long, value_name = "PROGRAM", env = "SILVERCORD_CLOUDFLARED", default_value = "cloudflared")]
    cloudflared: PathBuf,
    #[command(flatten)]
    data: Data,
    /// Leaves the referee's link for you to open
    #[arg(long)]
    no_open: bool,
    /// Prints the address and the host key as JSON
    #[arg(long)]
    json: bool,
    /// Rolls the same dice every time, for tests
    #[arg(long, value_name = "N", hide = true)]
    seed: Option<u64>,
    #[arg(skip)]
    has_no_subcommand: bool,
}

impl Args {
    /// As when the program is double-clicked, perhaps with no terminal at all.
    pub fn with_no_subcommand(self) -> Self {
        Self { has_no_subcommand: true, ..self }
    }

    fn opens_the_page(&self) -> bool {
        !self.json && !self.no_open && (self.has_no_subcommand || io::stdout().is_terminal())
    }

    fn settings(&self) -> Settings {
        let usual = USUAL_PORT..=if self.has_no_subcommand { LAST_SPARE_PORT } else { USUAL_PORT };
        Settings {
            lan: self.lan,
            ports: self.port.map_or(usual, |port| port..=port),
            public_url: self.public_url.clone(),
            cloudflared: self.cloudflared.clone(),
            ..Settings::default()
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut store = match args.data.hold("serve") {
        Ok(store) => store,
        Err(error) => return open_the_running_server(&args, error).map(|()| ExitCode::SUCCESS),
    };
    if let Some(seed) = args.seed {
        store.use_dice(SeededDice::new(seed));
    }
    let (host_key, join_code) = (store.host_key()?, store.join_code()?);
    let server = Server::start(store, args.settings())?;
    let (links, interruption) = (&server.links(), server.interruption()?);

    let mut page = Page::new();
    if args.json {
        let join = links.is_shared().then(|| links.join(&join_code));
        page.json(&serde_json::json!({ "url": links.base, "host_key": host_key, "players_link": join }));
    } else {
        tell_links(&mut page, links, &host_key, &join_code);
        if args.lan && !links.is_shared() {
            page.say(
                Tone::Failure,
                "This machine is on no network. Connect it to the players' one, and look at the page.",
            );
        }
        if !server.other_bases().is_empty() {
            page.say(Tone::Note, format!("It also answers at {}.", server.other_bases().join(" and ")));
        }
        page.say(Tone::Note, "Everything is saved as you play. Ctrl-C stops the server.");
    }
    page.show()?;
    if args.opens_the_page() {
        browser::open(&links.host(&host_key), &args.data.folder()?);
    }

    server.run(interruption).err().map(Warning::from).inspect(warn);
    Ok(ExitCode::SUCCESS)
}

/// If the folder could not be taken because a server has it, and nothing new was asked for, its page will do.
fn open_the_running_server(args: &Args, error: anyhow::Error) -> anyhow::Result<()> {
    let Some(Error::Busy { holder, .. }) = error.downcast_ref() else { return Err(error) };
    let reader = args.data.read()?;
    // The saved links may be an earlier server's, and the key must not go to whatever has that port now.
    let running = Links::saved(&reader)?.filter(|links| holder.split(' ').any(|word| word == links.base));
    let Some(links) = running.filter(|_| args.opens_the_page() && !args.lan && args.public_url.is_none()) else {
        bail!("{error} If you only need your link, `silvercord links` prints it.");
    };
    let (link, mut page) = (links.host(&reader.host_key()?), Page::new());
    browser::open(&link, reader.folder());
    tell_link(&mut page, "Silvercord is running already. The referee's link:", &link);
    Ok(page.show()?)
}

fn tell_links(page: &mut Page, links: &Links, host_key: &str, join_code: &str) {
    tell_link(page, "The referee's link. Keep it to yourself:", &links.host(host_key));
    if !links.is_shared() {
        return page.say(Tone::Note, "Only this machine can connect. For phones, tap Let phones join on the page.");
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
