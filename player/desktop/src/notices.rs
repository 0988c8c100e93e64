//! Short messages, shown for a while over the game.

const NEWS_TICKS: u32 = 150;
const PROBLEM_TICKS: u32 = 600;
const MOST_SHOWN: usize = 4;

/// A message on screen.
#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    /// Absent if it stays until it is dismissed.
    ticks_left: Option<u32>,
}

/// The messages on screen, and those that the terminal has yet to get.
#[derive(Debug, Default)]
pub struct Notices {
    pub shown: Vec<Notice>,
    pub unprinted: Vec<String>,
}

impl Notices {
    /// Shows something of passing interest, in place of the last such thing.
    pub fn status(&mut self, text: impl Into<String>) {
        self.shown.retain(|notice| notice.is_problem);
        self.show(text.into(), false);
    }

    /// Shows and prints something that may be wanted later, such as where a file went.
    pub fn news(&mut self, text: String) {
        self.unprinted.push(text.clone());
        self.status(text);
    }

    /// Shows and prints something that went wrong, unless it is on screen already.
    pub fn problem(&mut self, text: String) {
        if self.shown.iter().all(|notice| notice.text != text) {
            self.unprinted.push(format!("warning: {text}"));
            self.show(text, true);
        }
    }

    /// Shows and prints something that must not be missed, in place of the last such thing.
    pub fn lasting(&mut self, text: &str, key_to_dismiss: &str) {
        self.dismiss();
        self.unprinted.push(format!("note: {text}"));
        let notice = Notice {
            text: format!("{text} · {key_to_dismiss} hides this"),
            is_problem: true,
            ticks_left: None,
        };
        self.shown.insert(0, notice);
    }

    /// Shows and prints something that is not wrong, but that passing news must not push aside.
    pub fn note(&mut self, text: String) {
        self.unprinted.push(format!("note: {text}"));
        self.show(text, true);
    }

    /// Takes away what begins so.
    pub fn withdraw(&mut self, beginning: &str) {
        self.shown.retain(|it| !it.text.starts_with(beginning));
    }

    /// Takes the lasting notice away, and says whether there was one.
    pub fn dismiss(&mut self) -> bool {
        let lasting = self.shown.iter().position(|it| it.ticks_left.is_none());
        lasting.map(|index| self.shown.remove(index)).is_some()
    }

    fn show(&mut self, text: String, is_problem: bool) {
        if self.shown.len() >= MOST_SHOWN {
            self.shown
                .remove(usize::from(self.shown[0].ticks_left.is_none()));
        }
        let ticks = if is_problem {
            PROBLEM_TICKS
        } else {
            NEWS_TICKS
        };
        self.shown.push(Notice {
            text,
            is_problem,
            ticks_left: Some(ticks),
        });
    }

    pub fn tick(&mut self) {
        self.shown.retain_mut(|notice| {
            notice.ticks_left = notice.ticks_left.map(|ticks| ticks - 1);
            notice.ticks_left != Some(0)
        });
    }
}
