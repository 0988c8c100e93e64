//! Tests of the optimiser and the back end, on the console.

mod builder;
mod differential;
mod limits;
mod oracle;
mod planted;
mod quality;
mod random;
