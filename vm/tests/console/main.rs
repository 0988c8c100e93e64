//! The console, driven through its public interface.

mod faults;
mod hostile;
mod manual;
mod observers;
mod pictures;
mod processor;
mod programs;
mod reference;
mod scenes;
mod snapshots;
mod support;
mod timing;
