//! A file named on the command line, where `-` is standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, ensure};

/// Something to read.
#[derive(Debug, Clone)]
pub enum Input {
    Standard,
    File(PathBuf),
}

impl From<std::ffi::OsString> for Input {
    fn from(word: std::ffi::OsString) -> Self {
        if word == "-" { Self::Standard } else { Self::File(word.into()) }
    }
}

impl Input {
    pub fn open(&self) -> anyhow::Result<Box<dyn Read>> {
        let Self::File(path) = self else { return Ok(Box::new(io::stdin())) };
        ensure!(!path.is_dir(), "{self} is a folder. Name a file in it.");
        Ok(Box::new(File::open(path).with_context(|| format!("Cannot read {self}"))?))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
