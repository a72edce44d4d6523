//! The rules of Silvercord.
