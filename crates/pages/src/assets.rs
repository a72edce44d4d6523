//! The styles, scripts and pictures, embedded so that the binary is all there is to install.

/// A file under `/assets/`.
pub struct Asset {
    pub name: &'static str,
    pub media_type: &'static str,
    text: &'static str,
}

impl Asset {
    /// Its text without indents or lines of comment, which are a quarter of a first load. Line numbers stay the same.
    pub fn served(&self) -> String {
        let mut is_in_comment = false;
        let lines = self.text.lines().map(str::trim_start).map(|line| {
            let is_comment = is_in_comment || line.starts_with("/*");
            let after = line.split_once("*/").map(|(_, after)| after);
            is_in_comment = is_comment && after.is_none();
            match after {
                _ if line.starts_with("//") => "",
                after if is_comment => after.unwrap_or_default(),
                _ => line,
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

macro_rules! embedded {
    ($media_type:literal: $($name:literal),+) => {
        &[$(Asset { name: $name, media_type: $media_type, text: include_str!(concat!("../assets/", $name)) }),+]
    };
}

/// The modules of the table's page. Each imports only those before it.
pub(crate) const SCRIPTS: &[Asset] = embedded!("text/javascript; charset=utf-8":
    "storage.js", "dom.js", "api.js", "taps.js", "tabs.js", "seats.js", "morph.js", "fields.js", "drafts.js",
    "latest.js", "unread.js", "log.js", "sound.js", "ties.js", "cues.js", "patch.js", "socket.js", "dice.js",
    "commands.js", "dialog.js", "resume.js", "controls.js", "chat.js", "keys.js", "import.js", "guide.js",
    "thoughts.js", "join.js", "warnings.js", "attention.js", "progress.js", "completion.js", "grid.js",
    "table.js");
const OTHER_SCRIPTS: &[Asset] =
    embedded!("text/javascript; charset=utf-8": "hosting.js", "own-adventure.js", "home.js", "fallback.js");
const PICTURES: &[Asset] = embedded!("image/svg+xml": "icon.svg", "stars.svg");
const STYLE: &Asset = &Asset {
    name: "style.css",
    media_type: "text/css; charset=utf-8",
    text: concat!(
        include_str!("../assets/base.css"),
        include_str!("../assets/controls.css"),
        include_str!("../assets/dialog.css"),
        include_str!("../assets/guide.css"),
        include_str!("../assets/import.css"),
        include_str!("../assets/table.css"),
        include_str!("../assets/party.css"),
        include_str!("../assets/turns.css"),
        include_str!("../assets/story.css"),
        include_str!("../assets/layout.css"),
        include_str!("../assets/scene.css"),
        include_str!("../assets/odds.css"),
        include_str!("../assets/picture.css"),
        include_str!("../assets/place.css"),
        include_str!("../assets/figure.css"),
        include_str!("../assets/cues.css"),
        include_str!("../assets/home.css"),
        include_str!("../assets/hosting.css"),
        include_str!("../assets/print.css"),
    ),
};

/// The SVG for a file under `/art/`. It is the same for every table.
pub fn art(name: &str) -> Option<String> {
    silvercord_art::svg(silvercord_symbols::Picture::find(name.strip_suffix(".svg")?)?)
}

/// The asset with this name.
pub fn find(name: &str) -> Option<&'static Asset> {
    SCRIPTS.iter().chain(OTHER_SCRIPTS).chain(PICTURES).chain([STYLE]).find(|asset| asset.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_indents_are_left_out() {
        let text = "// a\n/**\n * b\n */\n  * { c: 1 }\n/** @type {D} */ (d) // e";
        assert_eq!(Asset { text, ..*STYLE }.served(), "\n\n\n\n* { c: 1 }\n (d) // e");
    }

    #[test]
    fn each_script_imports_only_earlier_ones() {
        let scripts: Vec<_> = SCRIPTS.iter().chain(OTHER_SCRIPTS).collect();
        for (index, script) in scripts.iter().enumerate() {
            for rest in script.text.split(r#" from "./"#).skip(1) {
                let imported = rest.split('"').next().unwrap();
                assert!(scripts[..index].iter().any(|it| it.name == imported), "{} imports {imported}", script.name);
            }
        }
    }
}
