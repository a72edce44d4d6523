//! The least that a host does: play a line, and run the job if it asks for one.

use serde_json::Value;
use silvercord_odds::{Advice, Control, Depth, Forecast, Job, Odds, Report};
use silvercord_rules::state::Being;
use silvercord_rules::{Outcome, Refusal, SeededDice, Table, Throwaway, Viewer};

pub struct Host(pub Throwaway<SeededDice>);

impl Host {
    pub fn new(seed: u64, script: &str) -> Self {
        let mut host = Self(Throwaway::new(SeededDice::new(seed)));
        host.play(script);
        host
    }

    #[track_caller]
    pub fn play(&mut self, script: &str) {
        for line in script.lines().filter(|line| !line.trim().is_empty()) {
            if let Err(refusal) = self.0.play(Viewer::Referee, line) {
                panic!("{line}: {refusal}");
            }
        }
    }

    pub fn table(&self) -> &Table {
        self.0.game().table()
    }

    pub fn being(&self, name: &str) -> &Being {
        &self.table()[self.table().being_named(&name.parse().unwrap()).unwrap()]
    }

    pub fn job(&mut self, line: &str) -> Result<Job, Refusal> {
        let Outcome::Request(request) = self.0.play(Viewer::Referee, line)? else { panic!("{line} is no request") };
        Ok(Job::new(self.table(), &request)?.unwrap())
    }

    pub fn ask(&mut self, line: &str) -> Result<Report, Refusal> {
        self.job(line)?.run(&Control::default())
    }

    pub fn odds(&mut self, line: &str) -> Odds {
        let Report::Odds(odds) = self.ask(line).unwrap() else { panic!("{line}") };
        odds
    }

    pub fn meter(&mut self, depth: Depth) -> Odds {
        let Report::Odds(odds) = self.job("odds").unwrap().at_depth(depth).run(&Control::default()).unwrap() else {
            panic!()
        };
        odds
    }

    pub fn advice(&mut self, line: &str) -> Advice {
        let Report::Advice(advice) = self.ask(line).unwrap() else { panic!("{line}") };
        advice
    }

    pub fn forecast(&mut self, line: &str) -> Forecast {
        let Report::Forecast(forecast) = self.ask(line).unwrap() else { panic!("{line}") };
        forecast
    }

    pub fn json(&mut self, line: &str) -> Value {
        serde_json::to_value(self.ask(line).unwrap().reply()).unwrap()
    }

    pub fn text(&mut self, line: &str) -> String {
        let lines = self.ask(line).unwrap().reply().lines;
        format!("> {line}\n{}\n", lines.iter().map(|line| format!("{line}\n")).collect::<String>())
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, margin: f64) {
    assert!((found - expected).abs() <= margin, "found {found}, expected {expected}");
}
