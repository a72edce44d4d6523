//! What a viewer may know and do. Rules, views and the log all ask here, so they cannot disagree.

pub(crate) mod group;
pub(crate) mod perception;
pub(crate) mod permission;
pub(crate) mod sight;
pub(crate) mod targets;
pub(crate) mod turns;
pub(crate) mod waiting;
pub(crate) mod ways;
