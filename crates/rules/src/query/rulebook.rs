//! The rules in words, each marked with whose it is.

use std::fmt::Write;

use crate::access::sight::Viewpoint;
use crate::command::ShowRules;
use crate::mechanics::house::HouseRule;
use crate::mechanics::house::HouseRules;
use crate::refusal::{Result, refuse};
use crate::state::{Sentence, Tone};
use crate::transaction::Reply;

/// What the marks mean.
pub const MARKS: &str =
    "[T] is the text's rule, [R] is our reading where the text allows several, and [O] is our own where it is silent.";

/// One rule.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    /// Such as `A12`.
    pub id: &'static str,
    pub title: &'static str,
    /// Its sentences. A mark such as `[T]` holds until the next one. Braces mark what a house rule decides.
    pub text: &'static str,
}

impl Rule {
    /// Its sentences at a table with these house rules.
    ///
    /// `{rule}` is that rule's value, and `{rule:value=words|_=words}` picks words by it, in which `#` is the value.
    pub fn text_under(&self, house: &HouseRules) -> String {
        let fill_in = |blank: &str| {
            let (rule, wordings) = blank.split_once(':').unwrap_or((blank, "_=#"));
            let value = house.value(rule.parse().expect("the rulebook names real house rules"));
            let mut wordings = wordings.split('|').filter_map(|wording| wording.split_once('='));
            let (_, words) = wordings.find(|(when, _)| [&value, "_"].contains(when)).expect("each value has its words");
            words.replace('#', &value)
        };
        let parts = self.text.split(['{', '}']).enumerate();
        parts.map(|(index, part)| if index % 2 == 1 { fill_in(part) } else { part.to_owned() }).collect()
    }
}

/// Rules that belong together.
#[derive(Debug, Clone)]
pub struct Chapter {
    /// The word that `rules` knows it by.
    pub word: &'static str,
    pub title: &'static str,
    pub rules: Vec<Rule>,
}

/// Every rule.
pub fn chapters() -> impl Iterator<Item = Chapter> {
    let rule = |line: &'static str| {
        let (id, rest) = line.split_once(' ')?;
        rest.split_once(" | ").map(|(title, text)| Rule { id, title, text })
    };
    include_str!("rulebook.txt").trim_start_matches("# ").split("\n# ").filter_map(move |chapter| {
        let (word, title) = chapter.lines().next()?.split_once(": ")?;
        Some(Chapter { word, title, rules: chapter.lines().skip(1).filter_map(rule).collect() })
    })
}

pub(crate) fn show(viewpoint: &Viewpoint, ShowRules { rule: wanted }: &ShowRules) -> Result<Reply> {
    let house = &viewpoint.table.rules;
    let is_wanted = |words: [&str; 2]| {
        wanted.as_ref().is_none_or(|wanted| words.iter().any(|word| word.eq_ignore_ascii_case(wanted.as_str())))
    };
    let mut lines = Vec::new();
    let mut section = |title: &str, body: Vec<String>| {
        lines.extend((!body.is_empty()).then(|| Sentence::new(Tone::Heading, title)));
        lines.extend(body.into_iter().map(|text| Sentence::new(Tone::Story, text)));
    };
    for chapter in chapters() {
        let rules = chapter.rules.iter().filter(|rule| is_wanted([chapter.word, rule.id]));
        section(
            chapter.title,
            rules.map(|rule| format!("{} {}. {}", rule.id, rule.title, rule.text_under(house))).collect(),
        );
    }
    let in_force = HouseRule::ALL.iter().filter(|rule| is_wanted(["house", rule.word()])).map(|rule| {
        let value = house.value(*rule);
        let usual =
            if value == rule.default_value() { String::new() } else { format!(" (usually {})", rule.default_value()) };
        format!("{rule} is {value}{usual}. {}", rule.about())
    });
    section("House rules in force", in_force.collect());
    if lines.is_empty() {
        refuse!(
            UnknownName,
            "There is no such rule.",
            "Name one such as A12 or spell-hp, or common, astral, spirits, seeing or house."
        );
    }
    lines.push(Sentence::new(Tone::Note, MARKS));
    Ok(Reply::new(lines).with("house_rules", house.clone()))
}

/// The rules page, as Markdown.
pub fn page() -> String {
    let mut page = format!(
        "# Rules and house rules\n\n\
         <!-- Generated from crates/rules/src/query/rulebook.txt. \
         UPDATE_DOCS=1 cargo test -p silvercord-rules rewrites it. -->\n\n\
         These are the rules as Silvercord runs them, in our own words. \
         The README credits the two texts behind them.\n\n\
         {MARKS} A mark holds until the next one, and a word in round brackets is a house rule. Your own game \
         defines size, Traumatizing and Far Away. \
         Roll fights between spirits there too, and enter the damage with `harm`.\n"
    );
    for chapter in chapters() {
        let _ = write!(page, "\n## {}\n\n", chapter.title);
        page.extend(
            chapter
                .rules
                .iter()
                .map(|rule| format!("- **{} {}.** {}\n", rule.id, rule.title, rule.text_under(&HouseRules::default()))),
        );
    }
    page += "\n## House rules\n\n`rule NAME VALUE` changes one from then on.\n\n\
        | name | default | what it decides |\n|---|---|---|\n";
    page.extend(
        HouseRule::ALL.iter().map(|rule| format!("| `{rule}` | `{}` | {} |\n", rule.default_value(), rule.about())),
    );
    page
}
