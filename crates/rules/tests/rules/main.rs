//! The rules, tested through the command language. [`check::check`] explains the scripts.

mod docs;
