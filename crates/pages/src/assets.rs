//! The styles, scripts and pictures, embedded so that the binary is all there is to install.

/// A file under `/assets/`.
pub struct Asset {
    pub name: &'static str,
    pub media_type: &'static str,
    pub text: &'static str,
}

macro_rules! embedded {
    ($media_type:literal: $($name:literal),+) => {
        &[$(Asset { name: $name, media_type: $media_type, text: include_str!(concat!("../assets/", $name)) }),+]
    };
}

/// The modules that the table's page imports.
pub(crate) const SCRIPTS: &[Asset] = embedded!("text/javascript; charset=utf-8":
    "api.js", "chat.js", "commands.js", "controls.js", "dialog.js", "dom.js", "door.js", "fields.js", "hand.js",
    "import.js", "keys.js", "live.js", "log.js", "morph.js", "table.js");
const HOME: &[Asset] = embedded!("text/javascript; charset=utf-8": "home.js");
const PICTURES: &[Asset] = embedded!("image/svg+xml": "icon.svg", "stars.svg");
const STYLE: &Asset = &Asset {
    name: "style.css",
    media_type: "text/css; charset=utf-8",
    text: concat!(
        include_str!("../assets/base.css"),
        include_str!("../assets/controls.css"),
        include_str!("../assets/dialog.css"),
        include_str!("../assets/table.css"),
        include_str!("../assets/story.css"),
        include_str!("../assets/layout.css"),
        include_str!("../assets/scene.css"),
        include_str!("../assets/home.css"),
        include_str!("../assets/print.css"),
    ),
};

/// The asset with this name.
pub fn find(name: &str) -> Option<&'static Asset> {
    SCRIPTS.iter().chain(HOME).chain(PICTURES).chain([STYLE]).find(|asset| asset.name == name)
}
