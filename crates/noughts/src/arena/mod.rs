//! How good a player is: audits against every opponent, and matches against one.

mod agent;
mod audit;
mod auditor;
mod contest;
mod elo;
mod findings;
mod fixture;
mod openings;
mod packed;
mod ratings;
mod sampling;
mod standing;
mod tree;
mod wording;

pub use agent::{Agent, Forfeit, NoMove};
pub use audit::{Audit, AuditedSide, Mistake};
pub use auditor::Auditor;
pub use contest::{Match, PlayedGame};
pub use ratings::{Rating, Ratings, letter_of};
pub use standing::Standing;
