//! The console, driven through its public interface.

mod calls;
mod faults;
mod hostile;
mod manual;
mod observers;
mod pictures;
mod pointer;
mod processor;
mod reference;
mod snapshots;
mod timing;
mod translation;
mod turned_layers;
