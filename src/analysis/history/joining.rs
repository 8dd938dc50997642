//! Several compilations as one history.

use std::{ops::Range, sync::Arc};

use super::{History, MODULE, Run, Snapshot};

impl History {
    /// Goes on with another history, whose modules are called `name`.
    pub fn append(&mut self, name: &str, other: &Self) {
        let (indices, epochs) =
            self.runs.last().map_or((0, 0), |last| (last.index, self.runs.len()));
        let log = Arc::make_mut(&mut self.log);
        let mut copy = |ranges: &[Range<usize>]| {
            let copy = |range: &Range<usize>| {
                log.push_str(&other.log[range.clone()]);
                log.len() - range.len()..log.len()
            };
            Vec::from_iter(ranges.iter().map(copy))
        };
        self.preamble.extend(copy(&other.preamble));
        self.runs.extend(other.runs.iter().map(|run| Run {
            index: indices + run.index,
            epoch: epochs + run.epoch,
            compilation: indices + run.compilation,
            unit: if run.unit == MODULE && !name.is_empty() { name } else { &run.unit }.into(),
            holder: run.holder.map(|holder| indices + holder),
            other: copy(&run.other),
            remarks: copy(&run.remarks),
            ..run.clone()
        }));
        self.snapshots.extend(other.snapshots.iter().map(|own| Snapshot {
            // One that comes before all passes is not the state after the history before.
            after: indices + own.after.max(usize::from(indices > 0)),
            epoch: epochs + own.epoch,
            compilation: indices + own.compilation,
            module: own.module.clone(),
            ..*own
        }));
        self.ending = other.ending.clone().or(self.ending.take());
    }
}
