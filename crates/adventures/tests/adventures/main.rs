//! Adventures, from the file to the table and back.

mod files;
mod playing;
mod starters;
mod writing;

use silvercord_rules::command::is_blank;
use silvercord_rules::state::Being;
use silvercord_rules::{Outcome, Refusal, SeededDice, Start, Throwaway, Viewer};

/// A throwaway table that the referee speaks to.
struct Referee(Throwaway<SeededDice>);

impl Referee {
    fn after(script: &str) -> Self {
        let mut table = Self(Throwaway::new(SeededDice::new(0)));
        table.play(script);
        table
    }

    fn of_file(file: &str) -> Self {
        let mut table = Self::after("");
        table.start(&read(file)).unwrap();
        table
    }

    fn start(&mut self, start: &Start) -> Result<Outcome, Refusal> {
        self.0.play(Viewer::Referee, start)
    }

    /// Plays every line, and gives all that the referee was told.
    fn play(&mut self, script: &str) -> String {
        let lines = script.lines().filter(|line| !is_blank(line));
        let told = lines.flat_map(|line| match self.0.play(Viewer::Referee, line) {
            Ok(Outcome::Reply(reply)) => reply.lines,
            other => panic!("{line}: {other:?}"),
        });
        told.map(|sentence| sentence.text + "\n").collect()
    }

    fn refusal(&mut self, line: &str) -> Refusal {
        self.0.play(Viewer::Referee, line).expect_err(line)
    }

    fn find(&self, name: &str) -> Option<&Being> {
        let table = self.0.game().table();
        Some(&table[table.being_named(&name.parse().unwrap())?])
    }

    fn being(&self, name: &str) -> &Being {
        self.find(name).unwrap_or_else(|| panic!("nobody is called {name}"))
    }

    fn file(&self) -> String {
        silvercord_adventures::file_of(self.0.game().table()).unwrap()
    }
}

fn read(file: &str) -> Start {
    silvercord_adventures::read(file.as_bytes()).unwrap_or_else(|refusal| panic!("{refusal}\n{file}"))
}

fn starter(key: &str) -> &'static Start {
    &silvercord_adventures::find(key).unwrap().start
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}
