//! How often a statement does each of the ROM's small jobs.

use bas2rs_runtime::Model;
use bas2rs_runtime::pace::Job;

/// About six seconds. It keeps the sum for a long run of statements inside a `u32`.
const MOST_CYCLES: f64 = 2e7;

/// Counts may be fractions: a job that is done on nine passes out of ten counts 0.9.
#[derive(Clone, Debug)]
pub struct Tally(pub [f64; Job::ALL.len()]);

impl Default for Tally {
    fn default() -> Self {
        Tally([0.0; Job::ALL.len()])
    }
}

impl Tally {
    pub fn add(&mut self, job: Job) {
        self.add_times(job, 1);
    }

    pub fn add_times(&mut self, job: Job, times: usize) {
        self.0[job as usize] += times as f64;
    }

    pub fn add_share(&mut self, other: &Tally, share: f64) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more * share;
        }
    }

    /// The counts of these jobs alone.
    pub fn part(&self, jobs: &[Job]) -> Tally {
        let mut part = Tally::default();
        for &job in jobs {
            part.0[job as usize] = self.0[job as usize];
        }
        part
    }

    pub fn cycles(&self, model: Model) -> u32 {
        let priced = Job::ALL.iter().zip(self.0).map(|(job, n)| n * f64::from(job.cycles(model)));
        priced.sum::<f64>().min(MOST_CYCLES).round() as u32
    }
}
