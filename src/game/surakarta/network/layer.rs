//! A hidden layer: the sum of one row of 8-bit weights for each input that is on.

use super::inputs::{GROUPS, INPUTS, Inputs};

/// The whole number that stands for 1 in a row.
pub const HIDDEN_ONE: i16 = 127;
/// Rows are kept in a table of this size, in which no index needs checking.
const ROOM: usize = INPUTS.next_power_of_two();
/// Added to a weight, it makes a byte with no sign.
const OFFSET: u16 = 128;

/// Each word has a unit of the first half in its low byte, and one of the second in its high byte. Adding words
/// adds both at once, with no byte to widen.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
struct Row<const HALF: usize>([u16; HALF]);

#[derive(Clone, PartialEq, Eq)]
pub struct Layer<const HALF: usize>(Box<[Row<HALF>; ROOM]>);

impl<const HALF: usize> Layer<HALF> {
    /// `weight` is given an input and a unit.
    pub fn new(weight: impl Fn(usize, usize) -> i8) -> Self {
        let byte = |input, unit| OFFSET.wrapping_add_signed(weight(input, unit).into());
        let row = |input| match input {
            ..INPUTS => Row(std::array::from_fn(|unit| byte(input, unit) | byte(input, HALF + unit) << 8)),
            _ => Row([0; HALF]),
        };
        let Ok(rows) = (0..ROOM).map(row).collect::<Box<[_]>>().try_into() else {
            unreachable!("there is a row for each place")
        };
        Layer(rows)
    }

    pub fn weight(&self, input: usize, unit: usize) -> i8 {
        u16::from(self.0[input].0[unit % HALF].to_le_bytes()[unit / HALF]).wrapping_sub(OFFSET) as i8
    }

    /// Row by row.
    pub fn to_bytes(&self) -> Vec<u8> {
        let row = |input| (0..2 * HALF).map(move |unit| self.weight(input, unit).cast_unsigned());
        (0..INPUTS).flat_map(row).collect()
    }

    /// Each unit's sum, clipped to between 0 and 1: the first half of them, and the second.
    #[inline(always)]
    pub fn values(&self, inputs: &Inputs) -> [[i16; HALF]; 2] {
        let mut rows = [&self.0[0].0; GROUPS];
        for group in 0..GROUPS {
            rows[group] = &self.0[usize::from(inputs[group]) % ROOM].0;
        }
        let mut values = [[0; HALF]; 2];
        for unit in 0..HALF {
            let (mut words, mut high) = (0u16, 0u16);
            for row in &rows {
                (words, high) = (words.wrapping_add(row[unit]), high.wrapping_add(row[unit] >> 8));
            }
            let clipped = |sum: u16| sum.saturating_sub(OFFSET * GROUPS as u16).min(HIDDEN_ONE as u16) as i16;
            (values[0][unit], values[1][unit]) = (clipped(words.wrapping_sub(high << 8)), clipped(high));
        }
        values
    }
}
