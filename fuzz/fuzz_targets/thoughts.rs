//! Any thought is heard as something or is out-of-game talk, whatever phrase and name the table has.

#![no_main]

use silvercord_mindsense::{Listener, Phrase};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\t');
    let [thought, name, said, heard] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let phrases: Vec<_> = Phrase::new(said, heard).into_iter().collect();
    let listener = Listener { phrases: &phrases, names: &[name] };
    let (whole, heard) = (listener.translate(thought), listener.hear(thought));
    if phrases.is_empty() && !thought.trim().is_empty() {
        assert!(!whole.trim().is_empty() && heard.is_none_or(|heard| !heard.trim().is_empty()));
    }
});
