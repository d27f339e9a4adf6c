//! The Chinese contest format of games of stones: a header of fields, and then the moves, all between brackets.

use super::scan::Scan;
use super::{Entry, OUTCOME, Problem, ROOT, Record};
use crate::game::{Game, Notation, Outcome, Side};
use crate::text::{Encoding, Hint, one_line, quoted};

/// The results as the standard spells them.
const RESULTS: [(&str, Outcome); 3] =
    [("先手胜", Outcome::Win(Side::First)), ("后手胜", Outcome::Win(Side::Second)), ("平局", Outcome::Draw)];
/// The result's place among the standard's six fields.
const RESULT_FIELD: usize = 3;
const MOST_FIELDS: usize = 100;
/// A program's own view of a move, from -2 to 2. It is kept in the comment, as `[%mark 1]`.
const MARK: &str = "MARK";
const MARK_COMMAND: &str = "[%mark ";
const COLOURS: [char; 2] = ['B', 'W'];

/// Contest programs run on Chinese Windows.
pub fn usual_encoding(_: &str) -> Option<Hint> {
    Some(Hint::Usual(Encoding::GB18030))
}

/// A result by order of play or by colour, in simplified or traditional characters.
pub fn parse_result(text: &str) -> Option<Outcome> {
    let (mut letters, draws) =
        (text.chars().filter(|letter| !letter.is_whitespace()), ["平局", "和棋", "和局", "平手", "平", "和"]);
    let side = match letters.next()? {
        '先' | '黑' => Side::First,
        '后' | '後' | '白' => Side::Second,
        _ => return draws.contains(&text).then_some(Outcome::Draw),
    };
    let rest: String = letters.collect();
    match rest.trim_start_matches(['手', '方', '棋', '子', '中', '盘', '盤', '获', '獲', '取']) {
        "胜" | "勝" | "胜利" | "勝利" | "赢" | "贏" => Some(Outcome::Win(side)),
        "负" | "負" | "输" | "輸" | "败" | "敗" | "认输" | "認輸" => Some(Outcome::Win(!side)),
        _ => None,
    }
}

/// How one game spells the format.
pub struct Style<G: Notation> {
    /// The header's first field.
    pub game: &'static str,
    /// Round a game, and round a point.
    pub brackets: [char; 2],
    pub point_brackets: [char; 2],
    /// A move, for messages.
    pub example: &'static str,
    pub read: Reader<G>,
    pub write: fn(G::Move) -> String,
}

/// Checks a side's point, which is in capitals.
type Reader<G> = fn(&G, Side, &str) -> Result<<G as Game>::Move, <G as Notation>::MoveError>;

/// The moves of a game, each with the white space before it. Some programs leave a semicolon out.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', '；']).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let mut ends = rest.match_indices([']', ')']).map(|(at, _)| at + 1);
            let end = ends.find(|&end| rest[end..].trim_start().starts_with(['B', 'W', 'b', 'w']));
            let word;
            (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
            Some(word).filter(|word| !word.is_empty())
        })
    })
}

impl<G: Notation> Style<G> {
    /// The byte offset of the first game's header.
    pub fn start_of(&self, text: &str) -> Option<usize> {
        text.match_indices(self.brackets[0]).map(|(at, _)| at + 1).find(|&at| {
            text[at..]
                .trim_start()
                .get(..self.game.len())
                .is_some_and(|game| game.eq_ignore_ascii_case(self.game))
        })
    }

    fn empty_board() -> G {
        G::start(&G::Rules::default(), Side::First)
    }

    pub fn read(&self, scan: &mut Scan) -> Option<Entry<G>> {
        scan.take(self.start_of(scan.rest())?);
        let (mut entry, mut fields) = (Entry::from(Record::new(Self::empty_board())), Vec::new());
        while let Some((field, after)) =
            scan.rest().trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            fields.extend((fields.len() < MOST_FIELDS).then(|| one_line(field)));
            scan.take(scan.rest().len() - after.len());
        }
        read_header(fields, &mut entry.record);
        let (rest, closing, mut line) = (scan.rest(), self.brackets[1], scan.line);
        let end = self.start_of(rest).map_or(rest.len(), |next| next - 1);
        let (mut node, mut position) = (ROOT, Self::empty_board());
        for word in words(scan.take(rest[..end].find(closing).unwrap_or(end))) {
            let own_line = line + word[..word.len() - word.trim_start().len()].matches('\n').count();
            line += word.matches('\n').count();
            if entry.fault.is_none() && !word.trim().is_empty() {
                let played =
                    self.read_move(word, &position, entry.record.ply(node) + 1).and_then(|(point, mark)| {
                        (node, position) = (entry.record.play(node, point)?, position.play(point));
                        mark.into_iter().for_each(|mark| {
                            entry.record.annotate(node).remark(&format!("{MARK_COMMAND}{mark}]"))
                        });
                        Ok(())
                    });
                entry.fault = played.err().map(|problem| problem.at(own_line));
            }
        }
        if !scan.rest().starts_with(closing) {
            entry.fault.get_or_insert(Problem::syntax(format!("the game has no closing {closing}")).at(line));
        }
        Some(entry)
    }

    fn read_move(&self, word: &str, position: &G, ply: usize) -> Result<(G::Move, Option<i8>), Problem> {
        let plain = |letter: char| {
            ['（', '）', '，']
                .into_iter()
                .zip("(),".chars())
                .find(|&(wide, _)| wide == letter)
                .map_or(letter, |(_, plain)| plain)
        };
        let text: String = word
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .map(|letter| plain(letter).to_ascii_uppercase())
            .collect();
        let parts = || {
            let side = Side::BOTH.into_iter().find(|side| text.starts_with(COLOURS[side.index()]))?;
            let (point, rest) = text[1..]
                .trim_start_matches(':')
                .strip_prefix(self.point_brackets[0])?
                .split_once(self.point_brackets[1])?;
            let mark = match rest {
                "" => None,
                _ => Some(rest.strip_prefix(MARK)?.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?),
            };
            Some((side, point, mark))
        };
        let (side, point, mark) = parts().ok_or_else(|| {
            Problem::syntax(format!("a move is written like {}, not {}", self.example, quoted(&text)))
        })?;
        Ok((
            (self.read)(position, side, point).map_err(|cause| Problem::illegal_move(ply, &text, cause))?,
            mark,
        ))
    }

    pub fn write(&self, record: &Record<G>) -> Result<String, &'static str> {
        if record.start().key() != Self::empty_board().key() {
            return Err("it holds only games from the empty board of the usual size");
        }
        let field = |tags: &[&str]| {
            let words: Vec<_> = tags.iter().filter_map(|tag| record.tag(tag)).collect();
            one_line(&words.join(" ").replace(['[', ']', '{', '}'], " "))
        };
        let result = RESULTS
            .into_iter()
            .find(|&(_, outcome)| Some(outcome) == record.outcome())
            .map_or(field(&[OUTCOME]), |(words, _)| words.to_owned());
        let [black, white] = G::SIDES.map(|side| field(&[side]));
        let mut text = format!(
            "{}{}[{black}][{white}][{result}][{}][{}]",
            self.brackets[0],
            self.game,
            field(&["Date", "Time", "Site"]),
            field(&["Event"])
        );
        let mut position = Self::empty_board();
        for (node, point) in
            record.main_line().into_iter().filter_map(|node| Some((node, record.move_to(node)?)))
        {
            let ([open, close], colour) = (self.point_brackets, COLOURS[position.side_to_move().index()]);
            text += &format!(";{colour}{open}{}{close}", (self.write)(point));
            let mark = record
                .annotation(node)
                .comment
                .split_once(MARK_COMMAND)
                .and_then(|(_, rest)| rest.split(']').next()?.parse::<i8>().ok());
            text.extend(mark.map(|mark| format!("{MARK}[{mark}]")));
            position = position.play(point);
        }
        Ok(format!("{text}{}\n", self.brackets[1]))
    }
}

/// Headers vary, so the result is found by its words, and the rest by its order.
fn read_header<G: Notation>(mut fields: Vec<String>, record: &mut Record<G>) {
    // A player may be called 白胜, so the names are looked at last.
    let has_all = fields.len() == 6;
    let places = (RESULT_FIELD..fields.len())
        .chain((1..RESULT_FIELD.min(fields.len())).filter(|&place| !has_all || fields[place].contains('手')));
    let place = places
        .into_iter()
        .find(|&place| parse_result(&fields[place]).is_some())
        .or(has_all.then_some(RESULT_FIELD));
    if let Some(field) = place.map(|place| fields.remove(place)) {
        record.result = parse_result(&field);
        record.set_tag(OUTCOME, if record.result.is_none() { &field } else { "" });
    }
    let mut fields = fields.into_iter().skip(1);
    G::SIDES.into_iter().zip(fields.by_ref()).for_each(|(tag, name)| record.set_tag(tag, &name));
    let when_and_where = fields.next().unwrap_or_default();
    let (when, site): (Vec<_>, Vec<_>) =
        when_and_where.split(' ').partition(|word| word.starts_with(|letter: char| letter.is_ascii_digit()));
    record.set_tag("Date", when.first().unwrap_or(&""));
    record.set_tag("Time", &when.get(1..).unwrap_or_default().join(" "));
    record.set_tag("Site", &site.join(" "));
    record.set_tag("Event", &fields.collect::<Vec<_>>().join(" "));
}
