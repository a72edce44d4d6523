//! The static pages. They hold nothing of any table, so they need no credential and can be cached.

use maud::{DOCTYPE, Markup, html};

use crate::assets::SCRIPTS;
use crate::controls::icon;
use crate::forms::{Field, select};

const ICONS: &[(&str, &str)] = &[
    ("attack", "M12 2l2 7 7-3-5 6 5 6-7-3-2 7-2-7-7 3 5-6-5-6 7 3z"),
    ("bind", "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1"),
    ("body", "M9 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 21q0-8 7-8t7 8z"),
    ("book", "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14"),
    ("chart", "M4 20h16M7 20v-7M12 20V5M17 20V10"),
    ("check", "M4 13l5 5L20 7"),
    ("clock", "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2"),
    ("close", "M6 6l12 12M18 6L6 18"),
    ("dice", "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7z"),
    ("drop", "M12 3q7 8 7 12a7 6 0 0 1-14 0q0-4 7-12z"),
    ("eye", "M2 12q10-13 20 0-10 13-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0"),
    ("import", "M12 3v12M7 10l5 5 5-5M4 17v4h16v-4"),
    ("menu", "M4 7h16M4 12h16M4 17h16"),
    ("move", "M3 17q8 0 9-5t8-5M16 3l4 4-4 4"),
    ("pen", "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4"),
    ("people", "M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 20q0-6 6-6t6 6M15 5a3 3 0 0 1 0 6M18 14q3 2 3 6"),
    ("plus", "M12 5v14M5 12h14"),
    ("redo", "M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h5"),
    ("shift", "M12 12a2 2 0 0 1 4 0 4 4 0 0 1-8 0 6 6 0 0 1 12 0 8 8 0 0 1-16 0"),
    ("spirit", "M5 21V10a7 7 0 0 1 14 0v11l-3-3-4 3-4-3zM10 10v1M14 10v1"),
    ("star", "M12 2q1 9 10 10-9 1-10 10-1-9-10-10 9-1 10-10z"),
    ("touch", "M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M7 7a7 7 0 0 0 0 10M17 7a7 7 0 0 1 0 10"),
    ("trail", "M4 19h1M9 17h1M13 13h1M15 9l5-5M15 4h5v5"),
    ("undo", "M8 5L4 9l4 4M4 9h11a5 5 0 0 1 0 10h-5"),
];

/// Each pane, with its label and its icon.
const TABS: [(&str, &str, &str); 3] =
    [("stage", "Scene", "star"), ("sheet", "Sheet", "body"), ("story", "Story", "book")];

const FEELINGS: [&str; 8] = ["dread", "wonder", "anger", "grief", "joy", "calm", "shame", "longing"];

fn page(script: &str, class: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                meta name="theme-color" content="#0a0d1f";
                title { "Silvercord" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/style.css";
                // Naming the modules here saves a round trip for each level of imports.
                @for module in SCRIPTS.iter().filter(|_| script == "table.js") {
                    link rel="modulepreload" href={ "/assets/" (module.name) };
                }
                script type="module" src={ "/assets/" (script) } {}
            }
            body class=(class) data-tab="stage" {
                svg.sprite aria-hidden="true" {
                    @for (name, path) in ICONS { symbol id={ "i-" (name) } viewBox="0 0 24 24" { path d=(path) {} } }
                    radialGradient #glow {
                        stop.glow-stop stop-opacity="0.32" {}
                        stop.glow-stop offset="1" stop-opacity="0" {}
                    }
                }
                div #warnings role="alert" {}
                (body)
                noscript { p { "Silvercord needs JavaScript to keep the table live." } }
                script src="/assets/fallback.js" {}
            }
        }
    }
}

fn masthead() -> Markup {
    html! {
        header.masthead {
            svg aria-hidden="true" viewBox="-120 -44 240 110" {
                path.cord d="M0 30C10 70-60 40-118 62" {}
                circle.halo r="40" {}
                (crate::scene::sigil::glyph("silvercord"))
            }
            h1 { "Silvercord" }
            p { "Astral projection and out-of-body spirits, for tabletop games." }
        }
    }
}

/// The first page.
pub fn home() -> Markup {
    page(
        "home.js",
        "home",
        html! {
            main {
                (masthead())
                p #problem .error role="alert" {}
                div #hosting {}
                div #offers {}
                section #no-host-key hidden {
                    p {
                        "Referees: open the link that Silvercord printed when it started. "
                        code { "silvercord links" }
                        " prints it again."
                    }
                    p { "Players: scan the referee's QR code, or ask for the invite." }
                    ul #seats .listing {}
                }
                p #deleted role="status" hidden { span {} button type="button" { "Bring it back" } }
            }
            dialog #rename aria-labelledby="rename-title" {
                form method="dialog" novalidate {
                    h2 #rename-title { "Rename the table" }
                    (Field::plain("Its new name", "name").required())
                    div.row {
                        button.primary value="yes" { "Rename" }
                        button.quiet value="" { "Never mind" }
                    }
                }
            }
        },
    )
}

/// A table, for the referee, a player or the table screen.
pub fn table() -> Markup {
    page(
        "table.js",
        "table",
        html! {
            main #sign-in hidden {
                (masthead())
                h2 #sign-in-title {}
                p #problem .error role="alert" {}
                button #ask-for-seat .primary type="button" hidden {}
                p #waiting .lead role="status" {}
                div #saved-seats {}
                form #join .pair novalidate hidden {
                    (Field::plain("Your name", "name").required())
                    button.primary type="submit" { "Join" }
                }
            }
            div #table hidden {
                header #top data-list {}
                p #offline role="status" {}
                div #banners {
                    div #turns data-list {}
                    section #asks data-list tabindex="-1" aria-label="Waiting for an answer" aria-live="polite" {}
                }
                main #stage .pane tabindex="0" aria-label="The scene" { div #scene data-list {} }
                div #cues aria-hidden="true" {}
                div #side {
                    section #dock tabindex="-1" aria-label="Actions" {
                        p #latest aria-hidden="true" {}
                        div #rulings data-list {}
                        div #actions data-list {}
                    }
                    section #sheet .pane data-list tabindex="0" aria-label="Sheet" {}
                }
                section #story aria-label="Story" {
                    div #scroll .pane tabindex="0" role="group" aria-label="The log" {
                        button #earlier .quiet type="button" hidden { "Earlier" }
                        ol #log {}
                        div #log-end {}
                        button #later type="button" hidden { "New talk below" }
                    }
                    (chat())
                }
                nav #tabs aria-label="Panels" {
                    @for (tab, label, symbol) in TABS {
                        button type="button" data-tab=(tab) aria-pressed=(tab == "stage") {
                            (icon(symbol))
                            span { (label) }
                        }
                    }
                }
                aside aria-label="Notices" { p #toast role="alert" {} div #announcer .unseen role="log" {} }
            }
            dialog #dialog aria-labelledby="dialog-title" {
                form method="dialog" { button.quiet.bare.close { (icon("close")) span { "Close" } } }
                div #dialog-content {}
                div #dialog-asks data-list aria-live="polite" {}
                p #dialog-notice role="status" {}
            }
            dialog #dice aria-labelledby="dice-title" {
                form method="dialog" {
                    h2 #dice-title {}
                    div.faces {}
                    div.row {
                        button.primary value="typed" { "These are my dice" }
                        button value="roll" formnovalidate { "Let the table roll" }
                        button.quiet value="" formnovalidate { "Never mind" }
                    }
                }
            }
            dialog #confirm role="alertdialog" aria-labelledby="confirm-question" {
                form method="dialog" {
                    p #confirm-question {}
                    div.row { button.primary value="yes" {} button value="" autofocus { "Never mind" } }
                }
            }
            template #face { (Field::plain("", "face").between(1, 1).required()) }
            div #paper {}
        },
    )
}

fn chat() -> Markup {
    let feelings = std::iter::once(("", "no feeling")).chain(FEELINGS.map(|feeling| (feeling, feeling)));
    html! {
        form #chat {
            div #voices data-list {}
            div #heard aria-live="polite" {}
            div #completions .row {}
            div.pair {
                input #talk aria-label="What to say" autocomplete="off" enterkeyhint="send"
                    aria-keyshortcuts="t" required;
                button.primary type="submit" { "Send" }
            }
            div #feeling { (select("Thought with", "--feeling", feelings, "")) }
        }
    }
}
