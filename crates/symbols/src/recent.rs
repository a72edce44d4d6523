//! What words were last read as. A fight asks about the same few forms and spells after every move.

use std::convert::Infallible;
use std::sync::LazyLock;

use foldhash::fast::RandomState;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

const REMEMBERED: usize = 1024;

pub(crate) struct Recent<T>(LazyLock<Cache<String, T, UnitWeighter, RandomState>>);

impl<T: Clone> Recent<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(|| Cache::with(REMEMBERED, REMEMBERED as u64, UnitWeighter, <_>::default(), <_>::default())))
    }

    pub fn get_or(&self, text: &str, read: impl FnOnce(&str) -> T) -> T {
        let Ok(reading) = self.0.get_or_insert_with(text, || Ok::<_, Infallible>(read(text)));
        reading
    }
}
