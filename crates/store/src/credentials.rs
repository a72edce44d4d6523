//! Who may come in, and which requests have been answered already. None of it is ever exported.

use rusqlite::{Connection, OptionalExtension};
use silvercord_rules::Viewer;

use crate::error::{Error, Result};
use crate::reader::{Reader, TableId, from_json, to_json};
use crate::store::Store;

const HOST_KEY: &str = "host key";
const JOIN_CODE: &str = "join code";
const OPEN_TABLE: &str = "open table";
const ADDRESS: &str = "address";

/// A request that changed something, and the reply that it got.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Receipt {
    pub request: String,
    pub reply: String,
}

impl Reader {
    /// The credential that creates and lists tables.
    pub fn host_key(&self) -> Result<String> {
        self.setting(HOST_KEY)?.ok_or_else(|| Error::damaged("it has no host key"))
    }

    /// The credential in the players' link, which leads to [`Reader::open_table`].
    pub fn join_code(&self) -> Result<String> {
        self.setting(JOIN_CODE)?.ok_or_else(|| Error::damaged("it has no join code"))
    }

    /// The table that the referee opened last.
    pub fn open_table(&self) -> Result<Option<TableId>> {
        self.setting(OPEN_TABLE)?.map(|id| id.parse()).transpose()
    }

    /// Where this folder was last served, as the server noted it.
    pub fn address(&self) -> Result<Option<String>> {
        self.setting(ADDRESS)
    }

    /// The credential that takes a new seat at a table in use.
    pub fn invite(&self, id: TableId) -> Result<String> {
        self.value("SELECT invite FROM tables WHERE id = ? AND deleted_at IS NULL", [id])?.ok_or(Error::UnknownTable)
    }

    /// The tokens of a table in use. The referee and the screen always have one, and a seat has one once it is joined.
    pub fn tokens(&self, id: TableId) -> Result<Vec<(Viewer, String)>> {
        let mut statement = self.db.prepare_cached(
            "SELECT viewer, token FROM tokens JOIN tables ON id = table_id WHERE id = ? AND deleted_at IS NULL",
        )?;
        statement.query_and_then([id], |row| Ok((from_json(&row.get::<_, String>(0)?)?, row.get(1)?)))?.collect()
    }

    /// One viewer's token.
    pub fn token(&self, id: TableId, viewer: Viewer) -> Result<String> {
        let own = self.tokens(id)?.into_iter().find(|(holder, _)| *holder == viewer);
        own.map(|(_, token)| token).ok_or(Error::UnknownTable)
    }

    /// What was done when this credential last sent this idempotency key.
    pub fn receipt(&self, credential: &str, key: &str) -> Result<Option<Receipt>> {
        let mut statement =
            self.db.prepare_cached("SELECT request, answer FROM receipts WHERE credential = ? AND key = ?")?;
        let receipt =
            statement.query_row([credential, key], |row| Ok(Receipt { request: row.get(0)?, reply: row.get(1)? }));
        Ok(receipt.optional()?)
    }

    fn setting(&self, name: &str) -> Result<Option<String>> {
        self.value("SELECT value FROM settings WHERE name = ?", [name])
    }
}

impl Store {
    /// Gives a viewer a new token in place of any earlier one, from the next commit.
    pub fn issue_token(&mut self, id: TableId, viewer: Viewer) -> Result<String> {
        self.write(|store| issue_token(&store.db, id, viewer))
    }

    /// Keeps a receipt, in the same commit as the command that it is for.
    pub fn keep_receipt(&mut self, credential: &str, key: &str, receipt: &Receipt) -> Result {
        self.write(|store| {
            let mut statement = store.db.prepare_cached("INSERT INTO receipts VALUES (?, ?, ?, ?)")?;
            Ok(statement.execute([credential, key, &receipt.request, &receipt.reply]).map(drop)?)
        })
    }

    /// Replaces a table's invite, and the join code that could lead to it.
    pub fn change_invite(&mut self, id: TableId) -> Result<String> {
        self.invite(id)?;
        self.write_now(|store| {
            let invite = secret();
            store.db.execute("UPDATE tables SET invite = ? WHERE id = ?", (&invite, id))?;
            set(&store.db, JOIN_CODE, &secret())?;
            Ok(invite)
        })
    }

    /// Replaces the host key, and every referee's token, which the old key could fetch.
    pub fn change_host_key(&mut self) -> Result<String> {
        self.write_now(|store| {
            for table in store.all_tables()? {
                issue_token(&store.db, table.id, Viewer::Referee)?;
            }
            let key = secret();
            set(&store.db, HOST_KEY, &key).map(|()| key)
        })
    }

    /// Points the join code at this table.
    pub fn set_open_table(&mut self, id: TableId) -> Result {
        self.change_setting(OPEN_TABLE, &id.to_string())
    }

    /// Notes where this folder is being served, so that links can be printed again.
    pub fn set_address(&mut self, url: &str) -> Result {
        self.change_setting(ADDRESS, url)
    }

    fn change_setting(&mut self, name: &str, value: &str) -> Result {
        if self.setting(name)?.as_deref() == Some(value) {
            Ok(())
        } else {
            self.write_now(|store| set(&store.db, name, value))
        }
    }
}

/// 128 bits from the system's generator, in hexadecimal.
pub(crate) fn secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    format!("{:032x}", u128::from_le_bytes(bytes))
}

pub(crate) fn create_for_host(db: &Connection) -> Result {
    set(db, HOST_KEY, &secret())?;
    set(db, JOIN_CODE, &secret())
}

pub(crate) fn issue_token(db: &Connection, id: TableId, viewer: Viewer) -> Result<String> {
    let token = secret();
    db.prepare_cached("REPLACE INTO tokens VALUES (?, ?, ?)")?.execute((id, to_json(&viewer), &token))?;
    Ok(token)
}

pub(crate) fn revoke_token(db: &Connection, id: TableId, viewer: Viewer) -> Result {
    Ok(db.execute("DELETE FROM tokens WHERE table_id = ? AND viewer = ?", (id, to_json(&viewer))).map(drop)?)
}

fn set(db: &Connection, name: &str, value: &str) -> Result {
    Ok(db.execute("REPLACE INTO settings VALUES (?, ?)", [name, value]).map(drop)?)
}
