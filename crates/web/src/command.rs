//! Giving commands, each at most once.

use std::borrow::Cow;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderValue, header};
use axum::response::IntoResponse;
use silvercord_odds::{Depth, Job, OwnTactics, Report};
use silvercord_rules::{
    Code, Command, Game, Hint, Outcome, Past, RecapRequest, Record, Refusal, Reply, ReplyJson, Request, SystemDice,
    Viewer,
};
use silvercord_store::{Playable, Receipt, SavedTable};

use crate::limits;
use crate::problem::{Problem, Result};
use crate::visitor::Visitor;
use crate::writer::WriterState;

/// The `Idempotency-Key` header, if there is one.
#[derive(Debug, Clone, Default)]
pub struct IdempotencyKey(Option<String>);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let Some(key) = parts.headers.get("idempotency-key") else { return Ok(Self(None)) };
        let key = key.to_str().ok().filter(|key| (1..=limits::KEY_BYTES).contains(&key.len()));
        let unfit = || Problem::BadRequest(format!("An Idempotency-Key is 1 to {} ASCII letters.", limits::KEY_BYTES));
        key.map(|key| Self(Some(key.to_owned()))).ok_or_else(unfit)
    }
}

impl IdempotencyKey {
    /// The first answer, if this credential has sent this request with this key before.
    pub(crate) fn repeated(&self, state: &WriterState, credential: &str, request: &str) -> Result<Option<String>> {
        let Some(key) = &self.0 else { return Ok(None) };
        match state.store.receipt(credential, key)? {
            Some(receipt) if receipt.request != request => Err(Problem::KeyReused),
            receipt => Ok(receipt.map(|receipt| receipt.reply)),
        }
    }

    /// Keeps the answer, in the same commit as what the request changed.
    pub(crate) fn keep(
        &self,
        state: &mut WriterState,
        credential: &str,
        request: String,
        reply: impl FnOnce() -> String,
    ) -> Result {
        let Some(key) = &self.0 else { return Ok(()) };
        Ok(state.store.keep_receipt(credential, key, &Receipt { request, reply: reply() })?)
    }
}

/// The reply to an accepted command. As a response, it is the object that `silvercord run --json` prints.
#[derive(Debug)]
pub enum CommandReply {
    Reply(Reply),
    /// The answer to `odds`, `advise`, `forecast` or `chances`.
    Report(Box<Report>),
    /// The key had been used already. This is the first answer, as JSON.
    Repeated(String),
}

impl IntoResponse for CommandReply {
    fn into_response(self) -> axum::response::Response {
        let json = match self {
            Self::Reply(reply) => to_json(&reply),
            Self::Report(report) => to_json(&report.reply()),
            Self::Repeated(json) => json,
        };
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], json).into_response()
    }
}

fn to_json(reply: &Reply) -> String {
    serde_json::to_string(&ReplyJson::new(None, Ok(reply))).expect("a reply is plain data")
}

/// What the writer hands back: an answer, or work that is too long for it.
enum Handled {
    Done(CommandReply),
    Solve(Job),
    Recap(RecapRequest),
}

impl Handled {
    fn after(outcome: Outcome, game: &Game) -> Result<Self> {
        Ok(match outcome {
            Outcome::Reply(reply) => Self::Done(CommandReply::Reply(reply)),
            Outcome::Request(Request::Recap(request)) => Self::Recap(request),
            Outcome::Request(request) => Self::Solve(Job::new(game.table(), &request)?.ok_or_else(not_a_question)?),
        })
    }
}

fn not_a_question() -> Refusal {
    Refusal::new(Code::Syntax, "Only a preview, a sheet, a recap or odds can be asked for here.")
}

/// The past of a game that is only being asked something, and so has nothing to undo.
struct NoPast;

impl Past for NoPast {
    fn record(&self, _: u64) -> Result<Cow<'_, Record>, Refusal> {
        Err(not_a_question())
    }
}

impl Visitor {
    /// Carries out a line. `seen` is the last passage of their log that the speaker has seen, if they say:
    /// see [`SavedTable::having_seen`]. The reply then has a `seen` of its own, for their next command.
    pub async fn command(&self, line: String, key: IdempotencyKey, seen: Option<u64>) -> Result<CommandReply> {
        let speaker = self.speaker();
        self.once(line, key, seen, move |table, line| match table.execute(speaker, line.into())? {
            Outcome::Request(request) if !matches!(request, Request::Recap(_)) => table.reply_to(request),
            outcome => Ok(outcome),
        })
        .await
    }

    /// Carries out the referee's commands as one step of undo, all or none. They are made from the game as it then is.
    /// The title is what a repeated key is compared by.
    pub async fn command_all(
        &self,
        title: String,
        key: IdempotencyKey,
        commands: impl FnOnce(&Game) -> Vec<Command> + Send + 'static,
    ) -> Result<CommandReply> {
        if self.speaker() != Viewer::Referee {
            return Err(Problem::referee_only());
        }
        self.once(title, key, None, |table, title| {
            let commands = commands(table.game());
            table.play_all(title, &commands).map_err(|(index, refusal)| match commands.get(index) {
                Some(command) if refusal.code != Code::Storage => {
                    refusal.unlocated().hint(Hint::Typing(format!("This was at `{command}`, and nothing was changed.")))
                }
                _ => refusal,
            })
        })
        .await
    }

    /// Answers a preview, a query or odds, through the eyes that `?as=` names. It can never change the table.
    pub async fn ask(&self, command: Command, depth: Depth) -> Result<CommandReply> {
        let step = self.read_table(move |table, viewer| {
            let played = table.game().clone().play(viewer, &command, &mut SystemDice::new(), &NoPast, &OwnTactics)?;
            if played.record.is_some() {
                Err(not_a_question().into())
            } else {
                Handled::after(played.outcome, table.game())
            }
        });
        match step.await? {
            Handled::Solve(job) => self.finish(Handled::Solve(job.at_depth(depth))).await,
            step => self.finish(step).await,
        }
    }

    pub(crate) async fn once(
        &self,
        request: String,
        key: IdempotencyKey,
        seen: Option<u64>,
        play: impl FnOnce(&mut SavedTable, &str) -> Result<Outcome, Refusal> + Send + 'static,
    ) -> Result<CommandReply> {
        let (access, slot) = (self.access.clone(), self.access.queue_slot().await?);
        let step = self.app.writer().grouped(move |state| {
            let _slot = slot;
            access.must_be_valid()?;
            if let Some(answer) = key.repeated(state, &access.token, &request)? {
                return Ok(Handled::Done(CommandReply::Repeated(answer)));
            }
            let mut table = state.table(access.table)?.having_seen(seen);
            let before = table.game().cursor();
            let mut reply = match play(&mut table, &request)? {
                Outcome::Reply(reply) if table.game().cursor() != before => reply,
                outcome => return Handled::after(outcome, table.game()),
            };
            if let Some(seen) = seen {
                reply = reply.with("seen", table.seen_after_playing(access.viewer, seen));
            }
            state.broadcast(access.table)?;
            key.keep(state, &access.token, request, || to_json(&reply))?;
            Ok(Handled::Done(CommandReply::Reply(reply)))
        });
        self.finish(step.await?).await
    }

    async fn finish(&self, step: Handled) -> Result<CommandReply> {
        match step {
            Handled::Done(outcome) => Ok(outcome),
            Handled::Solve(job) => Ok(CommandReply::Report(Box::new(self.solve(job).await?))),
            Handled::Recap(request) => {
                let (_slot, id) = (self.access.long_job.acquire().await, self.table());
                Ok(CommandReply::Reply(self.app.read(move |reader| Ok(reader.recap(id, request))).await??))
            }
        }
    }
}
