//! What the referee must hear about the saved file: damage, and backups that fail.

use maud::{Markup, html};

/// One thing that is wrong.
pub struct Notice {
    pub text: String,
    /// Whether it is shown at a table, which can be exported from there.
    pub offers_export: bool,
}

/// Nothing at all, if all is well.
pub fn notices(notices: impl Iterator<Item = Notice>) -> Markup {
    html! { @for notice in notices {
        div.warning {
            p { (notice.text) }
            div.row {
                @if notice.offers_export { button.primary type="button" data-export { "Export the table" } }
                button type="button" data-dismiss { "Dismiss" }
            }
        }
    } }
}
