//! Random fights, as scripts. A seed always gives the same one.

#![allow(dead_code, reason = "each benchmark uses a part")]

use silvercord_dice::{Dice, SeededDice};
use silvercord_odds::{Control, Fight, Job, Side, Tactic};
use silvercord_rules::{Lineup, Outcome, Request, Table, Throwaway, Viewer};

/// A magic-user's spells at each spell level, for levels 1 to 7.
const SPELLS: [&[usize]; 7] = [&[1], &[2], &[2, 1], &[2, 2], &[3, 2, 1], &[3, 2, 2], &[3, 3, 2, 1]];
const AXES: [&str; 3] = ["int", "wis", "cha"];

pub struct Scene(Throwaway<SeededDice>);

/// The least and the most of each.
pub struct Shape {
    pub characters: (u32, u32),
    pub casters: (u32, u32),
    pub levels: (u32, u32),
    pub monsters: (u32, u32),
    /// Whether house rules and fixed tactics are drawn too.
    pub any_rules: bool,
}

impl Scene {
    /// The monsters' hit dice are set so that, if everyone plays `greedy`, the party wins a random 10% to 90% of the time.
    pub fn draw(shape: &Shape, seed: u64) -> (Self, String) {
        let control = Control::default();
        let wanted = f64::from(SeededDice::new(!seed).roll(9)) / 10.0;
        let win = |hit_dice| {
            let fight = Self::play(&script(shape, seed, hit_dice)).fight();
            let quick = [Side::Party, Side::Foes]
                .into_iter()
                .fold(fight, |fight, side| fight.with_tactic(side, Tactic::Greedy));
            quick.simulate(300, &control).unwrap().1.win
        };
        let choices: Vec<u32> = (1..150).collect();
        let script = script(shape, seed, choices[choices.partition_point(|&hit_dice| win(hit_dice) > wanted).min(148)]);
        (Self::play(&script), script)
    }

    pub fn play(script: &str) -> Self {
        let mut table = Throwaway::new(SeededDice::new(0));
        script.lines().for_each(|line| drop(table.play(Viewer::Referee, line).expect(line)));
        Self(table)
    }

    pub fn table(&self) -> &Table {
        self.0.game().table()
    }

    pub fn request(&mut self, line: &str) -> Request {
        let Ok(Outcome::Request(request)) = self.0.play(Viewer::Referee, line) else { panic!("{line}") };
        request
    }

    pub fn job(&mut self, line: &str) -> Job {
        let request = self.request(line);
        Job::new(self.table(), &request).unwrap().unwrap()
    }

    pub fn lineup(&mut self) -> Lineup {
        let Request::Odds { lineup, .. } = self.request("odds") else { unreachable!() };
        lineup
    }

    pub fn fight(&mut self) -> Fight {
        let lineup = self.lineup();
        Fight::at(self.table(), &lineup).unwrap()
    }
}

struct Draw(SeededDice);

impl Draw {
    fn within(&mut self, (least, most): (u32, u32)) -> u32 {
        least + self.0.roll(most - least + 1) - 1
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.roll(choices.len() as u32) as usize - 1]
    }

    fn scores(&mut self) -> String {
        AXES.map(|score| format!(" --{score} {}", (0..3).map(|_| self.0.roll(6)).sum::<u32>())).concat()
    }
}

/// With this many hit dice among the monsters.
fn script(shape: &Shape, seed: u64, hit_dice: u32) -> String {
    let (mut draw, mut lines) = (Draw(SeededDice::new(seed)), Vec::new());
    let mut tactics = ["best"; 2];
    if shape.any_rules {
        lines.push(format!("rule spell-hp {}", draw.one_of(&["clamp", "clamp", "linked", "kept"])));
        lines.push(format!("rule spells-per-roll {}", draw.one_of(&["1", "1", "2", "any"])));
        lines.push(format!("rule naturals {}", draw.one_of(&["on", "on", "off"])));
        tactics[draw.one_of(&[0, 1])] =
            draw.one_of(&["best", "best", "best", "best", "plain", "greedy", "beacon", "cords"]);
    }
    let (characters, mut casters) = (draw.within(shape.characters), draw.within(shape.casters));
    for n in 0..characters {
        let (level, mut spells) = (draw.within(shape.levels), String::new());
        if draw.within((1, characters - n)) <= casters {
            casters -= 1;
            for (count, spell_level) in SPELLS[level as usize - 1].iter().zip(1..) {
                spells += &format!(" --spell S{spell_level}:{spell_level}").repeat(*count);
            }
        }
        lines.push(format!(
            "character C{n} --level {level}{}{spells} --form F{n} --tactic {}",
            draw.scores(),
            tactics[0]
        ));
        lines.push(format!("project C{n} --by magic"));
    }
    let (monsters, is_pack) = (draw.within(shape.monsters), draw.one_of(&[true, false]));
    let mut kinds: Vec<(u32, String)> = Vec::new();
    for _ in 0..monsters {
        let worst = draw.one_of(&[0, 1, 2]);
        let best = AXES[(worst + draw.one_of(&[1, 2])) % 3];
        let abilities = " --ability Bite".repeat(draw.one_of(&[0, 0, 0, 1, 2]));
        let kind = (draw.within((2, 6)), format!("--best {best} --worst {}{abilities}", AXES[worst]));
        kinds.push(kinds.first().filter(|_| is_pack).cloned().unwrap_or(kind));
    }
    let shares: u32 = kinds.iter().map(|(share, _)| share).sum();
    for (n, (share, kind)) in kinds.iter().enumerate() {
        lines.push(format!("monster M{n} --hd {} {kind} --tactic {}", (hit_dice * share / shares).max(1), tactics[1]));
    }
    for _ in 0..draw.one_of(&[0, 0, 0, 1, 2]) {
        let mut pair =
            [format!("F{}", draw.within((0, characters - 1))), format!("M{}", draw.within((0, monsters - 1)))];
        pair.rotate_left(draw.one_of(&[0, 1]));
        lines.push(format!("beats {} {}", pair[0], pair[1]));
    }
    lines.join("\n")
}
