//! Writes files on a thread, in order, so that a slow disk never delays a frame.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use crate::notices::Notices;

/// What a job has to say: news, if any, or a problem.
pub type Report = Result<Option<String>, String>;

type Job = Box<dyn FnOnce() -> Report + Send>;

/// The queue of jobs.
pub struct Disk {
    jobs: Sender<Job>,
    reports: Receiver<Report>,
    queued: u64,
    reported: u64,
}

impl Disk {
    pub fn new() -> Self {
        let (jobs, queue) = channel::<Job>();
        let (done, reports) = channel();
        thread::spawn(move || queue.iter().try_for_each(|job| done.send(job())));
        Self {
            jobs,
            reports,
            queued: 0,
            reported: 0,
        }
    }

    pub fn queue(&mut self, job: impl FnOnce() -> Report + Send + 'static) {
        self.queued += u64::from(self.jobs.send(Box::new(job)).is_ok());
    }

    /// How many jobs it has ever been given.
    pub fn queued(&self) -> u64 {
        self.queued
    }

    /// Passes on what the jobs that have finished had to say.
    pub fn report(&mut self, notices: &mut Notices) {
        while let Ok(report) = self.reports.try_recv() {
            self.pass_on(report, notices);
        }
    }

    /// Waits for every job.
    pub fn finish(&mut self, notices: &mut Notices) {
        self.finish_first(self.queued, notices);
    }

    /// Waits for so many of all the jobs that it has been given.
    pub fn finish_first(&mut self, count: u64, notices: &mut Notices) {
        while self.reported < count
            && let Ok(report) = self.reports.recv()
        {
            self.pass_on(report, notices);
        }
    }

    fn pass_on(&mut self, report: Report, notices: &mut Notices) {
        self.reported += 1;
        match report {
            Ok(news) => news.into_iter().for_each(|text| notices.news(text)),
            Err(problem) => notices.problem(problem),
        }
    }
}
