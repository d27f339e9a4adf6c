//! A short pseudo-code listing of the search, and the line that a step is on.

use super::{Reading, Step, Tracker, Voice};
use crate::game::Game;
use crate::search::{Algorithm, Leaf, Shortcut, Switch, Visit};

/// The lines, each with whether it is the current one. Only the enhancements in use have lines.
pub fn listing(tracker: &Tracker, voice: Voice) -> Vec<(String, bool)> {
    if let Some(account) = voice.account {
        let current = voice.remark(tracker).map(|remark| remark.line);
        let lines = account.listing.iter().enumerate().filter(|(_, text)| !text.is_empty());
        return lines.map(|(number, text)| (text.clone(), Some(number) == current)).collect();
    }
    let step = &tracker.step;
    let mut lines = Vec::new();
    let mut line =
        |shown: bool, text: &str, current: bool| lines.extend(shown.then(|| (text.to_owned(), current)));
    let entered_as = |wanted: Visit| matches!(*step, Step::Enter { visit, .. } if visit == wanted);
    let Voice { options, reading, .. } = voice;

    let visit = tracker.current().map(|frame| frame.visit);
    if options.algorithm.judges_turns() && visit != Some(Visit::Sampled) {
        let [again, turn, simulate] = match (visit, options.algorithm) {
            (Some(Visit::Compared), _) => {
                ["for UCT's turn, then DLMC's:", "  play the turn", "  many times: v = play out"]
            }
            (_, Algorithm::Attack) => {
                ["for each order of attacks:", "  turn = those, the rest by rule", "  v = evaluation"]
            }
            (_, Algorithm::Climb) => {
                ["again and again:", "  turn = best, a move changed", "  while it keeps up: v = simulate"]
            }
            _ => ["again and again:", "  turn = moves at random", "  many times: v = simulate"],
        };
        line(true, again, step.is("enter") && tracker.ply() == 0);
        line(true, turn, step.is("enter") && tracker.ply() > 0);
        line(true, simulate, step.is("evaluate") || step.is("playout"));
        line(
            options.algorithm != Algorithm::Attack,
            "  value = mean of the v",
            step.is("exit") || step.is("backup"),
        );
        line(true, "  keep the turn if it is best", step.is("update"));
        line(true, "play the best turn", matches!(step, Step::End { .. }));
        return lines;
    }
    if options.algorithm == Algorithm::Flat {
        line(true, "list the moves", step.is("expand"));
        line(true, "again and again, each move in turn:", step.is("enter"));
        line(true, "  r = play out after it", step.is("playout"));
        line(true, "  n += 1; w += r", step.is("backup"));
        let choice =
            if options.has(Switch::Priors) { "play max rating(concepts, w/n)" } else { "play max w/n" };
        line(true, choice, matches!(step, Step::End { .. }));
        return lines;
    }
    if options.algorithm.samples() {
        let is_root = tracker.ply() == 0;
        line(true, "simulate(node):", step.is("enter") && is_root);
        line(true, "  if new or over: r = play out", step.is("playout"));
        line(true, "  else:", false);
        line(true, "    if childless: expand", step.is("expand"));
        line(options.has(Switch::Widening), "    allow more children as N grows", false);
        line(true, "    child = the one with the most", step.is("select"));
        line(true, &format!("      {}", voice.formula()), false);
        line(true, "    r = simulate(child)", false);
        line(options.has(Switch::Rave), "    RAVE += r for each move made", false);
        line(true, "  n += 1; w += r; return r", step.is("backup"));
        return lines;
    }

    // A scout or a re-search is its caller's doing, so it shows on the caller's side.
    let by_caller = matches!(*step, Step::Enter { visit, .. } if visit != Visit::Plain);
    let frame = if by_caller { tracker.parent() } else { tracker.current() };
    let minimises = voice.minimises(frame.map_or(tracker.root_side(), |frame| frame.side));
    let (name, callee, pick, worst) = match (reading, minimises) {
        (Reading::Negamax, _) => ("search", "-search", "max", "-∞"),
        (Reading::MaxMin, false) => ("max_value", "min_value", "max", "-∞"),
        (Reading::MaxMin, true) => ("min_value", "max_value", "min", "+∞"),
    };
    let (prunes, own) = (voice.has_window(), if minimises { "β" } else { "α" });
    let (window, null_window) = match (reading, minimises) {
        _ if !prunes => ("", ""),
        (Reading::Negamax, _) => (", -β, -α", ", -α-1, -α"),
        (Reading::MaxMin, false) => (", α, β", ", α, α+1"),
        (Reading::MaxMin, true) => (", α, β", ", β-1, β"),
    };
    let has = |switch| options.has(switch);
    let (scouts, reduces) = (options.algorithm == Algorithm::Pvs, prunes && has(Switch::Reductions));
    let stands_pat = matches!(step, Step::Evaluate { leaf: Leaf::StandPat, .. });

    line(has(Switch::Deepening), "for depth = 1, 2, …: search the root", step.is("pass"));
    line(
        prunes && has(Switch::Aspiration),
        "  (a narrow window first; widen it)",
        entered_as(Visit::Aspired),
    );
    line(true, &format!("{name}(node{}):", if prunes { ", α, β" } else { "" }), entered_as(Visit::Plain));
    line(true, "  if leaf: return its value", step.is("evaluate") && !stands_pat);
    let guesses = |switch| prunes && has(switch);
    let pruned =
        |wanted: &[Shortcut]| matches!(*step, Step::Prune { shortcut, .. } if wanted.contains(&shortcut));
    let limit = if minimises { 'α' } else { 'β' };
    line(
        guesses(Switch::Futility),
        &format!("  if eval is far past {limit}: return"),
        pruned(&[Shortcut::Surplus]),
    );
    line(has(Switch::Table), "  if the table settles it: return", step.is("probe"));
    line(
        guesses(Switch::NullMove),
        &format!("  if a pass reaches {limit}: return"),
        entered_as(Visit::Passed) || pruned(&[Shortcut::NullMove]),
    );
    line(
        guesses(Switch::ProbCut),
        &format!("  if a capture is far past {limit}: return"),
        entered_as(Visit::Trial) || pruned(&[Shortcut::ProbCut]),
    );
    line(
        reduces && has(Switch::Table),
        "  if the table has no move: a ply less",
        pruned(&[Shortcut::Unfamiliar]),
    );
    line(
        has(Switch::Singular) && has(Switch::Table),
        "  if its move has no rival: a ply more",
        entered_as(Visit::Rival) || pruned(&[Shortcut::MultiCut]),
    );
    line(true, &format!("  best = {worst}"), false);
    let is_in_check =
        tracker.current().and_then(|frame| frame.position.as_ref()).is_some_and(Game::is_in_check);
    let may_stand_pat = has(Switch::Quiescence) && !is_in_check;
    line(may_stand_pat, "  if depth ≤ 0: best = evaluation", stands_pat);
    line(
        true,
        if may_stand_pat { "  for each move (depth ≤ 0: capture):" } else { "  for each move:" },
        false,
    );
    line(
        guesses(Switch::Futility),
        "    if quiet and hopeless: break",
        pruned(&[Shortcut::Futility, Shortcut::LateMoves]),
    );
    line(
        guesses(Switch::Exchanges),
        "    if a capture gains too little: skip",
        pruned(&[Shortcut::Exchange, Shortcut::EvenTrade]),
    );
    line(reduces, "    if late: v = the same, less deep", entered_as(Visit::Reduced));
    line(scouts, &format!("    v = {callee}(child{null_window})"), entered_as(Visit::Scout));
    line(scouts || reduces, &format!("    if first, or v improves {own}:"), false);
    let indent = if scouts || reduces { "  " } else { "" };
    line(true, &format!("{indent}    v = {callee}(child{window})"), entered_as(Visit::Research));
    let narrow = if prunes { format!("; {own} = {pick}({own},v)") } else { String::new() };
    line(true, &format!("    best = {pick}(best,v){narrow}"), step.is("update"));
    line(
        prunes,
        if has(Switch::Strict) { "    if α > β: break" } else { "    if α ≥ β: break" },
        step.is("cutoff"),
    );
    line(has(Switch::Table), "  store best in the table", step.is("store"));
    let returns =
        if prunes && has(Switch::FailHard) { "  return best, clamped to [α, β]" } else { "  return best" };
    line(true, returns, matches!(step, Step::Exit { .. } | Step::End { .. }));
    lines
}
