//! Tests of the optimiser and the back end, on the console.

mod builder;
mod differential;
mod oracle;
mod random;
