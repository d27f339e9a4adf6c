//! The actions that change how the position is analysed.

use crate::engine::{Engine, EngineError, Kind, Spec};
use crate::search::MAX_DEPTH;
use crate::search::depth::Policy;
use crate::settings::MOST_LINES;
use crate::text::quoted;
use crate::workbench::{Done, Refusal, View, Workbench};

/// The time limits that a key steps through, in milliseconds. No limit comes after the last.
const TIME_LADDER: [u32; 11] = [50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 30_000, 60_000, 300_000];

impl Workbench {
    /// Changes the engine of the view on show.
    pub(in crate::workbench) fn use_spec(&mut self, spec: Spec) -> Done {
        spec.kind.check(self.history.position()).map_err(EngineError::from)?;
        let known = self.engine().idle_switches();
        if let Some(steps) = self.steps() {
            self.use_in_steps(Engine::new(spec, self.settings())?, steps.source().options.lines)?;
        } else {
            let engine = Engine::any(spec, self.settings())?;
            if self.analysis.steer(&engine, &self.history) {
                self.analysis.recall(&self.history, &self.notebook);
            } else {
                self.analysis.use_engine(engine);
                self.restart();
            }
        }
        self.engine()
            .idle_switches()
            .into_iter()
            .filter(|text| !known.contains(text))
            .for_each(|text| self.say(text));
        Ok(())
    }

    /// The engine to take in place of one that is not for the present tree.
    pub(in crate::workbench) fn suited(&self, engine: &Engine) -> Result<Option<Engine>, Refusal> {
        let (position, kind) = (self.history.position(), engine.spec().kind);
        let is_unsuited = kind.check(position).is_err() || kind == Kind::Expectimax;
        let usual = position.extent().map(|extent| Kind::of(extent.methods[0]));
        let Some(usual) = usual.filter(|&usual| is_unsuited && usual != kind) else { return Ok(None) };
        Ok(Some(Engine::new(engine.spec().recast(usual).settled(self.settings()), self.settings())?))
    }

    /// The engine of the view on show.
    pub fn engine(&self) -> &Engine {
        self.steps().map_or(self.analysis.engine(), |steps| &steps.engine)
    }

    fn spec(&self) -> Spec {
        self.engine().spec().clone()
    }

    /// Restricts search to some root moves; with none, lifts the restriction.
    pub fn search_only(&mut self, moves: &str) -> Done {
        let read = |word| {
            self.history
                .position()
                .parse_move(word)
                .map_err(|cause| Refusal::because(format!("{} is illegal: {cause}", quoted(word))))
        };
        self.analysis.only = moves.split_whitespace().map(read).collect::<Result<_, _>>()?;
        self.restart();
        self.renew_steps();
        Ok(())
    }

    /// Reads the engine's model file again.
    pub fn reload_model(&mut self) -> Done {
        let path = self.spec().model.filter(|_| self.engine().has_own_model());
        let path = path.ok_or_else(|| {
            Refusal::because("the engine has a built-in model; :set model=FILE loads your own")
        })?;
        self.use_spec(self.spec())?;
        self.say(format!("reloaded {}", path.display()));
        Ok(())
    }

    pub fn set_engine(&mut self, text: &str) -> Done {
        let settings = &self.around.settings;
        let spec = Spec::parse(text, settings)?.settled(settings);
        self.use_spec(Spec { tablebase: spec.tablebase.clone().or(self.spec().tablebase), ..spec })
    }

    /// Changes some `key=value` pairs of the engine's spec.
    pub fn set_keys(&mut self, keys: &str) -> Done {
        self.use_spec(self.spec().with_keys(keys)?)
    }

    /// The next built-in engine, under the same policy, limits and conventions. Analysis takes each at its
    /// own base depth, so that it never stalls; Steps keeps the depth, so that they can be compared.
    pub fn next_engine(&mut self) -> Done {
        let mut spec = self.spec();
        spec.switches.retain(|(switch, _)| switch.is_convention());
        let kind = spec.kind.next(self.history.position());
        self.use_spec(Spec {
            kind,
            model: spec
                .model
                .clone()
                .filter(|_| kind.rates_moves(self.game()) == spec.kind.rates_moves(self.game())),
            depth: spec.depth.filter(|_| self.steps().is_some()),
            policy: spec.policy.map(|policy| {
                if self.steps().is_some() && policy == Policy::Fuzzy { Policy::Fixed } else { policy }
            }),
            program: Default::default(),
            name: None,
            ..spec
        })
    }

    fn check_policies(&self) -> Done {
        let refusal =
            Refusal::because("a tree is searched to its leaves, or to :depth N; it has no depth policies");
        self.history.position().extent().map_or(Ok(()), |_| Err(refusal))
    }

    pub fn next_policy(&mut self) -> Done {
        self.check_policies()?;
        self.use_spec(Spec { policy: Some(self.analysis.engine().policy().next()), ..self.spec() })
    }

    pub fn change_depth(&mut self, by: i32) -> Done {
        let depth =
            self.engine().base_depth(self.history.position()).saturating_add_signed(by).clamp(1, MAX_DEPTH);
        self.use_spec(Spec { depth: Some(depth), ..self.spec() })
    }

    pub fn more_time(&mut self) -> Done {
        let time = self.spec().time.and_then(|now| TIME_LADDER.into_iter().find(|&time| time > now));
        self.use_spec(Spec { time, ..self.spec() })
    }

    pub fn less_time(&mut self) -> Done {
        let now = self.spec().time;
        let time = TIME_LADDER.into_iter().rfind(|&time| now.is_none_or(|now| time < now)).or(now);
        self.use_spec(Spec { time, ..self.spec() })
    }

    pub fn lift_time_limit(&mut self) -> Done {
        self.use_spec(Spec { time: None, ..self.spec() })
    }

    pub fn set_lines(&mut self, lines: usize) -> Done {
        let lines = lines.clamp(1, MOST_LINES as usize);
        if self.steps().is_some() {
            return self.use_in_steps(self.engine().clone(), lines);
        }
        self.analysis.lines = lines;
        self.restart();
        Ok(())
    }

    pub fn toggle_unlimited(&mut self) {
        self.analysis.unlimited = !self.analysis.unlimited;
        self.restart();
    }

    /// A paused search keeps its place, and goes on from there.
    pub fn toggle_pause(&mut self) {
        self.analysis.set_paused(!self.analysis.is_paused());
        self.autoplay = None;
    }

    /// The chart's searches run only while it is on the screen, and the analysis is not paused.
    pub fn set_chart_shown(&mut self, is_shown: bool) {
        let may_search = is_shown && !self.analysis.is_paused();
        if std::mem::replace(&mut self.analysis.curve.may_search, may_search) != may_search
            && self.view() != View::Play
        {
            self.analysis.follow_line(&self.document);
        }
    }

    /// Runs all three policies on the position.
    pub fn compare_policies(&mut self) -> Done {
        self.check_policies()?;
        self.show_analysis();
        let kind = self.spec().kind;
        if !kind.takes_depth(self.game()) {
            return Err(Refusal::because(format!(
                "{} chooses no depth, so the policies do not differ; n changes engine",
                kind.name()
            )));
        }
        let policy = Some(self.analysis.engine().policy()).filter(|&policy| policy != Policy::None);
        self.use_spec(Spec { policy: policy.or(Some(Policy::Fuzzy)), ..self.spec() })?;
        self.analysis.set_paused(false);
        self.analysis.compare(&self.history);
        Ok(())
    }
}
