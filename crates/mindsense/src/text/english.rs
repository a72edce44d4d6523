//! The grammar that makes new words fit an old sentence: articles, capitals and verb endings.

use std::ops::Range;

/// Words after which a new `a` or `an` would be one too many. `her` is left out for "gives her a sword".
const DETERMINERS: [&str; 11] = ["a", "an", "the", "my", "your", "his", "its", "our", "their", "another", "every"];
/// Openings that sound unlike their first letter.
const SILENT_H: [&str; 4] = ["hour", "honest", "hono", "heir"];
const SOUNDED_U: [&str; 9] = ["unic", "unif", "uniq", "unit", "univ", "use", "usu", "eu", "one"];

/// The five forms of a regular verb: roll, rolls, rolled, rolling, (has) rolled.
pub fn conjugate(verb: &str) -> [String; 5] {
    let stem = verb.strip_suffix('e').unwrap_or(verb);
    let past = before_y(verb).map_or_else(|| [stem, "ed"].concat(), |stem| [stem, "ied"].concat());
    [verb.into(), with_s(verb), past.clone(), [stem, "ing"].concat(), past]
}

/// The plural of a regular noun, or the present tense of a verb.
pub fn with_s(word: &str) -> String {
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|ending| word.ends_with(ending));
    before_y(word).map_or_else(|| [word, if hisses { "es" } else { "s" }].concat(), |stem| [stem, "ies"].concat())
}

/// What comes before a last `y` that an ending turns into `i`.
fn before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
}

fn takes_an(words: &str) -> bool {
    let opens = |opening: &&str| words.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening));
    SILENT_H.iter().any(opens) || (["a", "e", "i", "o", "u"].iter().any(opens) && !SOUNDED_U.iter().any(opens))
}

/// The word before the space that ends `text`.
fn last_word(text: &str) -> &str {
    let text = text.strip_suffix(' ').unwrap_or_default();
    &text[text.trim_end_matches(char::is_alphanumeric).len()..]
}

fn is_shouted(text: &str) -> bool {
    let long_words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    !text.contains(char::is_lowercase) && long_words.count() > 2
}

/// Adds `words`, turning an `a` before them into `an` or back.
pub fn append(out: &mut String, words: &str) {
    let article = last_word(out);
    if !words.is_empty() && ["a", "an"].iter().any(|a| a.eq_ignore_ascii_case(article)) {
        out.truncate(out.len() - article.len());
        out.push_str(match (takes_an(words), words.contains(char::is_lowercase)) {
            (false, _) => " ",
            (true, true) => "n ",
            (true, false) => "N ",
        });
    }
    out.push_str(words);
}

/// Puts each change in place of its bytes, and leaves the rest of `text` alone, as it does bytes with no new words.
/// Also gives the place of each change in the result.
pub fn splice(
    text: &str,
    changes: impl Iterator<Item = (Range<usize>, Option<String>)>,
) -> (String, Vec<Range<usize>>) {
    let (mut out, mut places) = (String::with_capacity(text.len()), Vec::new());
    let shouted = is_shouted(text);
    let mut done = 0;
    for (bytes, heard) in changes {
        out.push_str(&text[done..bytes.start]);
        done = bytes.end;
        let said = &text[bytes];
        let Some(mut heard) = heard.as_deref() else {
            places.push(out.len()..out.len() + said.len());
            out.push_str(said);
            continue;
        };
        if DETERMINERS.iter().any(|word| word.eq_ignore_ascii_case(last_word(&out))) {
            heard = heard.strip_prefix("a ").or(heard.strip_prefix("an ")).unwrap_or(heard);
        }
        let lead = out.trim_end_matches([' ', '"', '“', '(', '*', '_']);
        let opens_sentence = lead.is_empty() || (lead.ends_with(['.', '!', '?', '\n']) && !lead.ends_with(".."));
        let capital = if opens_sentence {
            !said.starts_with(char::is_lowercase)
        } else {
            out.ends_with(['"', '“']) && said.starts_with(char::is_uppercase)
        };
        let raised =
            if shouted { heard.len() } else { heard.chars().next().filter(|_| capital).map_or(0, char::len_utf8) };
        let heard = heard[..raised].to_uppercase() + &heard[raised..];
        append(&mut out, &heard);
        places.push(out.len() - heard.len()..out.len());
    }
    (out + &text[done..], places)
}
