//! The words that were given for a command's parameters, and how they become its typed fields.

use std::ops::Range;

use super::param::{Arity, Layout, Param, Placeholder, Values};
use super::value::Value;
use crate::value::code::Code;

/// Why a line or a form is not a command.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SyntaxError {
    pub code: Code,
    pub cause: String,
    /// How to type it instead.
    pub advice: Option<String>,
    /// The bytes of the line that are at fault.
    pub at: Range<usize>,
    /// The parameter that is at fault.
    pub param: Option<&'static Param>,
}

impl SyntaxError {
    pub(super) fn new(at: Range<usize>, cause: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { code: Code::Syntax, cause: cause.into(), advice: Some(advice.into()), at, param: None }
    }
}

/// One value as it was given, without its quotes.
#[derive(Debug, Clone)]
pub(super) struct Given<'l> {
    pub param: &'static Param,
    pub text: std::borrow::Cow<'l, str>,
    pub at: Range<usize>,
}

impl Given<'_> {
    fn parse<T: Value>(&self, text: &str) -> Result<T, SyntaxError> {
        text.parse().map_err(|error: T::Err| SyntaxError {
            code: Code::BadValue,
            cause: error.to_string(),
            advice: None,
            at: self.at.clone(),
            param: Some(self.param),
        })
    }
}

/// Is shown each value of a command, as it would be typed. A switch that is on has no text.
pub(super) type Visit<'v> = dyn FnMut(&'static Param, String) + 'v;

/// The type of a command's field.
pub(super) trait Argument: Sized {
    const ARITY: Arity;
    const PLACEHOLDER: Placeholder;

    /// Reads it from all that was given, which has been checked to hold whatever is required.
    fn read(param: &'static Param, given: &[Given]) -> Result<Self, SyntaxError>;

    fn visit(&self, param: &'static Param, visit: &mut Visit);
}

impl Argument for bool {
    const ARITY: Arity = Arity::Switch;
    const PLACEHOLDER: Placeholder = Placeholder::new("", Values::Unlisted);

    fn read(param: &'static Param, given: &[Given]) -> Result<Self, SyntaxError> {
        Ok(given.iter().any(|it| it.param == param))
    }

    fn visit(&self, param: &'static Param, visit: &mut Visit) {
        if *self {
            visit(param, String::new());
        }
    }
}

impl<T: Value> Argument for T {
    const ARITY: Arity = Arity::One;
    const PLACEHOLDER: Placeholder = T::PLACEHOLDER;

    fn read(param: &'static Param, given: &[Given]) -> Result<Self, SyntaxError> {
        Ok(Option::read(param, given)?.expect("required values were checked to be there"))
    }

    fn visit(&self, param: &'static Param, visit: &mut Visit) {
        visit(param, self.as_typed());
    }
}

impl<T: Value> Argument for Option<T> {
    const ARITY: Arity = Arity::Optional;
    const PLACEHOLDER: Placeholder = T::PLACEHOLDER;

    fn read(param: &'static Param, given: &[Given]) -> Result<Self, SyntaxError> {
        given.iter().find(|it| it.param == param).map(|it| it.parse(&it.text)).transpose()
    }

    fn visit(&self, param: &'static Param, visit: &mut Visit) {
        self.iter().for_each(|value| visit(param, value.as_typed()));
    }
}

impl<T: Value> Argument for Vec<T> {
    const ARITY: Arity = Arity::Any;
    const PLACEHOLDER: Placeholder = T::PLACEHOLDER;

    fn read(param: &'static Param, given: &[Given]) -> Result<Self, SyntaxError> {
        let is_separator = |letter| param.placeholder.layout == Layout::CommaList && matches!(letter, ',' | ' ');
        let mut values = Vec::new();
        for it in given.iter().filter(|it| it.param == param) {
            for item in it.text.split(is_separator).filter(|item| !item.is_empty() || it.text.is_empty()) {
                values.push(it.parse(item)?);
            }
        }
        Ok(values)
    }

    fn visit(&self, param: &'static Param, visit: &mut Visit) {
        let values = self.iter().map(Value::as_typed);
        if param.placeholder.layout == Layout::CommaList && !self.is_empty() {
            visit(param, values.collect::<Vec<_>>().join(","));
        } else {
            values.for_each(|value| visit(param, value));
        }
    }
}
