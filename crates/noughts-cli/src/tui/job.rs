//! Thinking, on a thread of its own.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use noughts::faces::{Answer, Question};
use noughts::{KeptEngine, Progress};

/// A job for each question that is waited for.
#[derive(Default)]
pub struct Searches {
    jobs: Vec<(Question, Job<Answer>)>,
    engine: Arc<KeptEngine>,
}

impl Searches {
    /// Keeps a search going for each of these and no other, and returns those that have finished.
    pub fn follow(&mut self, questions: Vec<Question>) -> Vec<(Question, Answer)> {
        self.jobs.retain(|(question, _)| questions.contains(question));
        for question in questions {
            if self.jobs.iter().all(|(running, _)| *running != question) {
                let (asked, engine) = (question.clone(), self.engine.clone());
                let job = Job::start(move |wanted| asked.answer(&engine, wanted.watcher()));
                self.jobs.push((question, job));
            }
        }
        let mut answers = Vec::new();
        self.jobs.retain_mut(|(question, job)| {
            job.take_answer().map(|answer| answers.push((question.clone(), answer))).is_none()
        });
        answers
    }
}

/// Dropping a job stops its search and loses its answer, so a late one cannot land in a newer game.
struct Job<T> {
    answers: Receiver<T>,
    answer: Option<T>,
    _wanted: Arc<()>,
}

struct Wanted(Weak<()>);

impl Wanted {
    fn watcher(self) -> impl FnMut(Progress) -> ControlFlow<()> + Send {
        move |_| {
            if self.0.strong_count() > 0 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }
    }
}

impl<T: Send + 'static> Job<T> {
    fn start(work: impl FnOnce(Wanted) -> T + Send + 'static) -> Job<T> {
        let ((sender, answers), _wanted) = (mpsc::channel(), Arc::new(()));
        let wanted = Wanted(Arc::downgrade(&_wanted));
        let thread = thread::Builder::new().stack_size(8 << 20);
        thread.spawn(move || _ = sender.send(work(wanted))).expect("the system starts a thread");
        // Most answers take far less than a frame, and "Thinking" should not flash for those.
        Job { answer: answers.recv_timeout(Duration::from_millis(40)).ok(), answers, _wanted }
    }

    fn take_answer(&mut self) -> Option<T> {
        self.answer.take().or_else(|| match self.answers.try_recv() {
            Err(mpsc::TryRecvError::Disconnected) => panic!("a search ended without an answer"),
            answer => answer.ok(),
        })
    }
}
