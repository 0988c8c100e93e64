//! The limits on what a file can ask for.

/// How much of something is left to spend.
pub(super) struct Allowance {
    most: u64,
    spent: u64,
    what: &'static str,
}

impl Allowance {
    pub fn new(most: u64, what: &'static str) -> Allowance {
        Allowance {
            most,
            spent: 0,
            what,
        }
    }

    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent <= self.most {
            return Ok(());
        }
        Err(format!(
            "there are over {} {}; split it into smaller files",
            self.most, self.what
        ))
    }
}
