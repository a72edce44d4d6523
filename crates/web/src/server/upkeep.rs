//! Looking after the saved file while the server runs: checking it, mending it and backing it up.

use std::io::{self, Write};
use std::time::Duration;

use silvercord_store::{Reader, Warning};

use crate::app::App;
use crate::problem::{Problem, Result};

const EVERY: Duration = Duration::from_secs(300);

/// Keeps the app's warnings up to date. `lasting` is one from the start, which no check can find again.
pub(super) async fn run(app: App, lasting: Option<Warning>) {
    loop {
        let found = check(&app).await;
        let before = std::mem::replace(&mut *app.0.warnings.lock(), lasting.iter().chain(&found).cloned().collect());
        for warning in found.iter().filter(|warning| !before.contains(warning)) {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        let _ = tokio::time::timeout(EVERY, app.0.check_now.notified()).await;
    }
}

async fn check(app: &App) -> Vec<Warning> {
    let checkpoint = app.writer().alone(|state| Ok(state.store.checkpoint())).await;
    if let Ok(Err(removed @ silvercord_store::Error::Removed { .. })) = checkpoint {
        return vec![removed.into()];
    }
    let mut warnings = Vec::new();
    let mended = async {
        let damage = read(app, Reader::find_damage).await?;
        warnings = app
            .writer()
            .alone(move |state| {
                // What cannot be mended now, as on a full disk, is still read from the backup that has it.
                let _ = state.store.mend(&damage);
                Ok(state.store.warnings_of(&damage)?)
            })
            .await?;
        read(app, Reader::back_up_if_due).await
    };
    let failure = mended.await.err().map(|why| Warning::BackupFailed(why.to_string()));
    warnings.into_iter().chain(failure).collect()
}

/// As [`App::read`], but no export waits for it.
async fn read<T: Send + 'static>(app: &App, read: fn(&Reader) -> silvercord_store::Result<T>) -> Result<T> {
    let folder = app.0.folder.clone();
    let done = tokio::task::spawn_blocking(move || read(&Reader::open(&folder)?));
    Ok(done.await.map_err(|_| Problem::Unavailable)??)
}
