//! Restoring an export on a thread of its own. The writer only saves each batch, between other tables' commands.

use silvercord_rules::Name;
use silvercord_store::{Reader, Restore, TableId};

use crate::app::App;
use crate::problem::{Problem, Result};

/// Makes a new table. It goes on to its end even if the caller has gone.
pub(crate) async fn restore(app: &App, export: Vec<u8>, name: Option<Name>) -> Result<TableId> {
    let app = app.clone();
    let restored = tokio::task::spawn_blocking(move || {
        let reader = Reader::open(&app.0.folder)?;
        let mut restore = Restore::new(&export[..], name.as_ref(), &reader)?;
        let (id, saved) = (restore.id(), save_batches(&app, &mut restore, &reader));
        // A server that is stopping leaves the rest for the next one to clear away.
        while saved.is_err()
            && !app.0.stopping.is_cancelled()
            && app.writer().alone_blocking(move |state| Ok(state.store.discard_batch(id)?)).unwrap_or(false)
        {}
        saved.map(|()| id)
    });
    restored.await.map_err(|_| Problem::Unavailable)?
}

fn save_batches(app: &App, restore: &mut Restore<&[u8]>, reader: &Reader) -> Result {
    while !app.0.stopping.is_cancelled() {
        let batch = restore.next_batch(reader)?;
        let is_last = batch.is_last();
        app.writer().alone_blocking(move |state| Ok(state.store.save_batch(&batch)?))?;
        if is_last {
            return Ok(());
        }
    }
    Err(Problem::Unavailable)
}
