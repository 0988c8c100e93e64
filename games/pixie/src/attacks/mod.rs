//! A file for each attack. Each warns before it hurts.

pub mod charge;
pub mod chompers;
pub mod crowd;
pub mod giant;
pub mod horn;
pub mod jolliness;
pub mod lasers;
pub mod notice;
pub mod rainbomb;
pub mod scythes;
pub mod shriek;
pub mod swing;
pub mod volley;
