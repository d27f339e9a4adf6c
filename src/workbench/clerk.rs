//! Work on a large file, done on a thread of its own so that the screen goes on answering.

use std::sync::Arc;
use std::time::Duration;

use super::worker::Worker;
use super::{Done, Refusal, Workbench};
use crate::any::Catalogue;

/// A smaller file is dealt with at once.
pub(super) const LARGE_BYTES: usize = 1 << 20;

/// What is left to do on the workbench once the slow part is over.
pub(super) type Finish = Box<dyn FnOnce(&mut Workbench) -> Done + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Opening,
    /// Finding the later games of the open file.
    Listing,
    Saving,
}

pub(super) struct Clerk {
    worker: Worker<Result<Finish, Refusal>>,
    errand: Option<Errand>,
}

impl Clerk {
    pub fn new(worker: Worker<Result<Finish, Refusal>>) -> Self {
        Clerk { worker, errand: None }
    }
}

impl Workbench {
    pub fn errand(&self) -> Option<Errand> {
        self.clerk.errand
    }

    /// Calls off any errand but a save, which must not be.
    pub(super) fn dismiss_clerk(&mut self) -> Done {
        if self.errand() == Some(Errand::Saving) {
            return Err(Refusal::because("the file is still being saved; try again in a moment"));
        }
        self.clerk.worker.cancel();
        self.clerk.errand = None;
        Ok(())
    }

    /// Runs a job on so many bytes. It is given a way to ask whether it is still wanted.
    pub(super) fn run_errand(
        &mut self,
        errand: Errand,
        bytes: usize,
        job: impl FnOnce(&dyn Fn() -> bool) -> Result<Finish, Refusal> + Send + 'static,
    ) -> Done {
        self.dismiss_clerk()?;
        if bytes <= LARGE_BYTES {
            return job(&|| true)?(self);
        }
        self.clerk.errand = Some(errand);
        self.clerk.worker.submit(move |link, _| {
            let finish = job(&|| link.is_wanted());
            link.post(finish)
        });
        Ok(())
    }

    /// Returns whether an errand has ended.
    pub(super) fn poll_clerk(&mut self) -> bool {
        let Some(finish) = self.clerk.worker.take_news() else {
            self.list_the_rest();
            return false;
        };
        self.clerk.errand = None;
        finish.and_then(|finish| finish(self)).unwrap_or_else(|refusal| self.complain(refusal));
        self.list_the_rest();
        true
    }

    fn list_the_rest(&mut self) {
        let Some(part) =
            self.document.catalogue.clone().filter(|part| !part.is_complete && self.errand().is_none())
        else {
            return;
        };
        let job = move |is_wanted: &dyn Fn() -> bool| {
            let whole = part.relist(&|_| is_wanted()).map_err(|cause| Refusal::because(cause.to_string()))?;
            Ok(Box::new(move |bench: &mut Workbench| {
                let news = |catalogue: &Catalogue| {
                    (catalogue.skipped.as_ref().map(|all| all.count), catalogue.notices.len())
                };
                let has_news = news(&whole) != news(&part);
                bench.document.catalogue = Some(Arc::new(whole));
                if has_news {
                    bench.announce_reading();
                }
                Ok(())
            }) as Finish)
        };
        let _ = self.run_errand(Errand::Listing, usize::MAX, job);
    }

    /// A save that has begun is seen through, even if the program is ending. Returns why it failed, if it did.
    pub fn finish_saving(&mut self) -> Done {
        while self.errand() == Some(Errand::Saving) {
            if let Some(finish) = self.clerk.worker.take_news() {
                self.clerk.errand = None;
                return finish?(self);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    }
}
