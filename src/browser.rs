//! Opening a secret link in the user's browser.

use std::path::{self, Path};

const REDIRECT: &str = "open.html";

/// Other users can read a program's command line, so the browser is given a private file that leads to the link.
pub fn open(link: &str, private_folder: &Path) {
    let page = format!(
        "<!doctype html><title>Silvercord</title>\
         <meta http-equiv=\"refresh\" content=\"0; url={link}\"><a href=\"{link}\">Open Silvercord</a>"
    );
    // With no browser to open, the printed link is enough.
    let _ = path::absolute(private_folder.join(REDIRECT)).and_then(|file| {
        silvercord_store::write_private_file(&file, &page)?;
        open::that_detached(file)
    });
}
