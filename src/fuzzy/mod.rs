//! Mamdani and Takagi-Sugeno-Kang fuzzy systems, read from and written as Fuzzy Markup Language (IEEE 1855).
//!
//! Inference keeps its working, so that a result can be explained.
//!
//! ```
//! use plyscope::fuzzy::System;
//!
//! let system = System::from_fml(
//!     r#"<fuzzySystem name="fan"><knowledgeBase>
//!       <fuzzyVariable name="heat" domainleft="0" domainright="40">
//!         <fuzzyTerm name="hot"><rightLinearShape param1="20" param2="30"/></fuzzyTerm>
//!       </fuzzyVariable>
//!       <tskVariable name="speed">
//!         <tskTerm name="fast" order="1"><tskValue>100</tskValue><tskValue>4</tskValue></tskTerm>
//!       </tskVariable>
//!     </knowledgeBase><tskRuleBase><tskRule name="cool it">
//!       <antecedent><clause><variable>heat</variable><term>hot</term></clause></antecedent>
//!       <tskConsequent><tskThen>
//!         <tskClause><variable>speed</variable><term>fast</term></tskClause>
//!       </tskThen></tskConsequent>
//!     </tskRule></tskRuleBase></fuzzySystem>"#,
//! )?;
//! let inference = system.infer(&[25.0]);
//! assert_eq!(inference.memberships[0], [0.5]);
//! assert_eq!(inference.outputs[0].value, 200.0);
//! # Ok::<(), plyscope::fuzzy::FmlError>(())
//! ```

mod build;
mod curve;
mod dials;
mod explanation;
mod fml;
mod genes;
mod inference;
mod mamdani;
mod model;
mod operators;
mod shape;
mod system;

pub use explanation::{Explanation, FiredRule, Graded};
pub use fml::FmlError;
pub(crate) use fml::read_fml;
pub(crate) use genes::Mutation;
pub use inference::{Estimate, Inference};
pub use model::ModelError;
pub use system::{Input, Output, Rule, System, Term};
