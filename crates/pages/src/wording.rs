//! The rules' refusals, for someone who taps and never types a command.

/// Commands that only list things, which the page shows anyway.
const LISTINGS: [&str; 4] = ["`show", "`log", "`help", "`questions"];

/// A refusal's cause, and as much of its advice as can be followed on the page.
pub fn for_tapping(message: &str) -> String {
    let mut sentences = message.split_inclusive(". ").map(str::trim_end);
    let cause = sentences.next();
    let kept: Vec<_> = cause.into_iter().chain(sentences.filter_map(advice)).collect();
    without_marks(&kept.join(" "))
}

fn advice(sentence: &str) -> Option<&str> {
    if sentence.contains("`set") {
        Some("That can be changed with Edit, on the sheet.")
    } else if sentence.contains("`restore-cord`") {
        Some("The cord can be restored only with outside help.")
    } else {
        let is_for_typing = sentence.contains(" --") || LISTINGS.iter().any(|command| sentence.contains(command));
        (!is_for_typing).then_some(sentence)
    }
}

/// A message without the marks that set off its command words.
pub fn without_marks(message: &str) -> String {
    message.replace('`', "")
}
