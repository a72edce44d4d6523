//! Reads lines as people save them, and never holds more of one than a command may take.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use silvercord_rules::limits::LINE_BYTES;
use silvercord_rules::{Code, Refusal, command};

const BUFFER_BYTES: usize = 64 << 10;

/// A line that is neither blank nor a comment.
pub struct ScriptLine {
    /// Counting from 1.
    pub number: usize,
    /// Cut short, but still too long for the rules, if it passed their limit.
    pub text: String,
    /// Why it cannot be played at all.
    pub unreadable: Option<Refusal>,
}

/// A stream of lines.
pub struct Lines {
    input: BufReader<Box<dyn Read>>,
    number: usize,
    rest: Rest,
}

/// What is left of the line before. It is skipped only on the way to the next, so an answer never waits for it.
#[derive(PartialEq)]
enum Rest {
    Nothing,
    /// The `\n` of a `\r\n`, if one comes.
    LineFeed,
    /// All that was over the limit.
    Overflow,
}

impl Lines {
    /// The input is UTF-8, or UTF-16 with a byte order mark.
    pub fn new(input: impl Read + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: BufReader::with_capacity(BUFFER_BYTES, Box::new(text)), number: 0, rest: Rest::Nothing }
    }

    /// The next line that holds something. `before_waiting` runs before each read that could block.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> anyhow::Result<()>,
    ) -> anyhow::Result<Option<ScriptLine>> {
        while let Some(bytes) = self.read(&mut before_waiting)? {
            self.number += 1;
            let is_cut = bytes.len() > LINE_BYTES;
            let (text, is_text) = match String::from_utf8(bytes) {
                Ok(text) => (text, true),
                Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), is_cut),
            };
            if command::is_blank(&text) && !(is_cut && text.trim().is_empty()) {
                continue;
            }
            let unreadable =
                (!is_text).then(|| Refusal::new(Code::Syntax, "This line is not UTF-8. Save the script as UTF-8."));
            return Ok(Some(ScriptLine { number: self.number, text, unreadable }));
        }
        Ok(None)
    }

    fn read(&mut self, before_waiting: &mut impl FnMut() -> anyhow::Result<()>) -> anyhow::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            if self.input.buffer().is_empty() {
                before_waiting()?;
            }
            let chunk = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                chunk => chunk?,
            };
            let rest = std::mem::replace(&mut self.rest, Rest::Nothing);
            if rest == Rest::LineFeed && chunk[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let length = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(chunk.len());
            if rest != Rest::Overflow {
                line.extend_from_slice(&chunk[..length.min(LINE_BYTES + 1 - line.len())]);
            }
            let end = chunk.get(length).copied();
            self.input.consume(length + usize::from(end.is_some()));
            self.rest = match end {
                Some(b'\r') => Rest::LineFeed,
                None if rest == Rest::Overflow || line.len() > LINE_BYTES => Rest::Overflow,
                _ => Rest::Nothing,
            };
            if rest != Rest::Overflow && (end.is_some() || line.len() > LINE_BYTES) {
                return Ok(Some(line));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Hands over a few bytes at a time, as a pipe may.
    struct Trickle(io::Cursor<Vec<u8>>, usize);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let length = buffer.len().min(self.1);
            self.0.read(&mut buffer[..length])
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn line_ends_and_chunks_make_no_difference(
            lines in prop::collection::vec(
                prop_oneof![8 => "[#aé ]{0,4}", 1 => (LINE_BYTES - 2..LINE_BYTES + 3).prop_map(|n| "a".repeat(n))],
                0..8,
            ),
            end in "\n|\r\n|\r",
            chunk in prop_oneof![1..8usize, Just(BUFFER_BYTES)],
        ) {
            let mut reader = Lines::new(Trickle(io::Cursor::new(lines.join(&end).into_bytes()), chunk));
            let read = std::iter::from_fn(|| reader.next(|| Ok(())).unwrap()).map(|line| (line.number, line.text));
            let cut = lines.iter().map(|line| line[..line.len().min(LINE_BYTES + 1)].to_owned());
            prop_assert!(read.eq((1..).zip(cut).filter(|(_, line)| !command::is_blank(line))));
        }
    }
}
