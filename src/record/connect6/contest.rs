//! The Chinese contest format: `{[C6][black][white][result][date place][event];B(J,10)MARK[1];W(H,10);…}`.

use crate::game::connect6::{BLACK, Connect6, NoRules, Point, WHITE};
use crate::game::{Game, Outcome, Side};
use crate::record::{Collection, Entry, Format, Problem, ROOT, Record};
use crate::text::{one_line, quoted};

pub(super) const FORMAT: Format<Connect6> =
    Format { name: "contest", recognises: |text| start_of(text).is_some(), read, write, doubt: |_| None };

const GAME: &str = "[C6]";
const RESULTS: [(&str, Outcome); 4] = [
    ("先手胜", Outcome::Win(BLACK)),
    ("后手胜", Outcome::Win(WHITE)),
    ("平局", Outcome::Draw),
    ("和棋", Outcome::Draw),
];
/// A program's own view of a move, from -2 to 2. It is kept in the comment, as `[%mark 1]`.
const MARK: &str = "MARK";
const MARK_COMMAND: &str = "[%mark ";
const COLOURS: [char; 2] = ['B', 'W'];

/// The byte offset of the first game's header.
fn start_of(text: &str) -> Option<usize> {
    text.match_indices('{').map(|(at, _)| at + 1).find(|&at| {
        text[at..].trim_start().get(..GAME.len()).is_some_and(|game| game.eq_ignore_ascii_case(GAME))
    })
}

fn read(mut text: &str, _: &NoRules, collection: &mut Collection<Connect6>) {
    let mut line = 1;
    while let Some(start) = start_of(text) {
        line += text[..start].matches('\n').count();
        text = &text[start..];
        let (mut entry, mut rest, mut fields) =
            (Entry::from(Record::new(Connect6::default())), text, Vec::new());
        while let Some((field, after)) =
            rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            fields.push(one_line(field));
            rest = after;
        }
        read_header(fields, &mut entry.record);
        let end = [rest.find('}'), start_of(rest).map(|next| next - 1)]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(rest.len());
        line += text[..text.len() - rest.len()].matches('\n').count();
        let (mut node, mut position) = (ROOT, Connect6::default());
        for word in rest[..end].split([';', '；']) {
            let own_line = line + word[..word.len() - word.trim_start().len()].matches('\n').count();
            line += word.matches('\n').count();
            if entry.fault.is_none() && !word.trim().is_empty() {
                let played =
                    read_move(word, &position, entry.record.ply(node) + 1).and_then(|(point, mark)| {
                        (node, position) = (entry.record.play(node, point)?, position.play(point));
                        mark.into_iter().for_each(|mark| {
                            entry.record.annotate(node).remark(&format!("{MARK_COMMAND}{mark}]"))
                        });
                        Ok(())
                    });
                entry.fault = played.err().map(|problem| problem.at(own_line));
            }
        }
        if !rest[end..].starts_with('}') {
            entry.fault.get_or_insert(Problem::syntax("the game has no closing }").at(line));
        }
        collection.entries.push(entry);
        text = &rest[end..];
    }
}

/// Headers vary, so the result is found by its words, and the rest by its order.
fn read_header(mut fields: Vec<String>, record: &mut Record<Connect6>) {
    let result_of =
        |field: &String| RESULTS.into_iter().find(|(words, _)| field == words).map(|(_, outcome)| outcome);
    let place =
        fields.iter().position(|field| result_of(field).is_some()).or((fields.len() == 6).then_some(3));
    if let Some(field) = place.map(|place| fields.remove(place)) {
        record.result = result_of(&field);
        record.set_tag("Outcome", if record.result.is_none() { &field } else { "" });
    }
    let mut fields = fields.into_iter().skip(1);
    Connect6::SIDES.into_iter().zip(fields.by_ref()).for_each(|(tag, name)| record.set_tag(tag, &name));
    let when_and_where = fields.next().unwrap_or_default();
    let (when, site): (Vec<_>, Vec<_>) =
        when_and_where.split(' ').partition(|word| word.starts_with(|letter: char| letter.is_ascii_digit()));
    record.set_tag("Date", when.first().unwrap_or(&""));
    record.set_tag("Time", &when.get(1..).unwrap_or_default().join(" "));
    record.set_tag("Site", &site.join(" "));
    record.set_tag("Event", &fields.collect::<Vec<_>>().join(" "));
}

fn read_move(word: &str, position: &Connect6, ply: usize) -> Result<(Point, Option<i8>), Problem> {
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
        let (point, rest) = text[1..].strip_prefix('(')?.split_once(')')?;
        let mark = match rest {
            "" => None,
            _ => Some(rest.strip_prefix(MARK)?.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?),
        };
        Some((
            side,
            point.split_once(',').and_then(|(column, row)| Point::parse(&format!("{column}{row}"))),
            mark,
        ))
    };
    let (side, point, mark) = parts()
        .ok_or_else(|| Problem::syntax(format!("a move is written like B(J,10), not {}", quoted(&text))))?;
    Ok((position.check_for(side, point).map_err(|cause| Problem::illegal_move(ply, &text, cause))?, mark))
}

fn write(record: &Record<Connect6>) -> Result<String, &'static str> {
    if *record.start() != Connect6::default() {
        return Err("it holds only games from the empty board");
    }
    let field = |tags: &[&str]| {
        let words: Vec<_> = tags.iter().filter_map(|tag| record.tag(tag)).collect();
        one_line(&words.join(" ").replace(['[', ']', '{', '}'], " "))
    };
    let result = RESULTS
        .into_iter()
        .find(|&(_, outcome)| Some(outcome) == record.outcome())
        .map_or(field(&["Outcome"]), |(words, _)| words.to_owned());
    let [black, white] = Connect6::SIDES.map(|side| field(&[side]));
    let mut text = format!(
        "{{{GAME}[{black}][{white}][{result}][{}][{}]",
        field(&["Date", "Time", "Site"]),
        field(&["Event"])
    );
    let mut position = Connect6::default();
    for (node, point) in record.main_line().into_iter().filter_map(|node| Some((node, record.move_to(node)?)))
    {
        text += &format!(
            ";{}({},{})",
            COLOURS[position.side_to_move().index()],
            &point.letters()[..1],
            point.row() + 1
        );
        let mark = record
            .annotation(node)
            .comment
            .split_once(MARK_COMMAND)
            .and_then(|(_, rest)| rest.split(']').next()?.parse::<i8>().ok());
        text.extend(mark.map(|mark| format!("{MARK}[{mark}]")));
        position = position.play(point);
    }
    Ok(text + "}\n")
}
