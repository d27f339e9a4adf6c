//! Gradient descent with Adam, on parameters that are kept as rows of one width.

/// Adam's memory of the gradient and of its square.
const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;
/// Keeps a seldom seen input from taking full steps on little evidence.
const DAMPING: f32 = 3e-3;
/// Keeps the averages of an unused weight from becoming denormal, which is very slow.
const FLOOR: f32 = 1e-15;

pub struct Adam<const WIDTH: usize> {
    pub weights: Vec<[f32; WIDTH]>,
    pub gradient: Vec<[f32; WIDTH]>,
    mean: Vec<[f32; WIDTH]>,
    mean_square: Vec<[f32; WIDTH]>,
    steps: i32,
}

/// What holds a row's weights in.
pub struct Restraint {
    /// Draws them towards zero, in proportion to the rate of learning.
    pub decay: f32,
    pub most: f32,
}

impl<const WIDTH: usize> Adam<WIDTH> {
    pub fn new(weights: Vec<[f32; WIDTH]>) -> Self {
        let zeros = vec![[0.0; WIDTH]; weights.len()];
        Adam { weights, gradient: zeros.clone(), mean: zeros.clone(), mean_square: zeros, steps: 0 }
    }

    /// Moves each weight against its gradient, by a step that is scaled to the gradient's usual size.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, restraint: impl Fn(usize) -> Restraint) {
        self.steps = self.steps.saturating_add(1);
        let warmth = 1.0 / (1.0 - SQUARE_MOMENTUM.powi(self.steps));
        for row in 0..self.weights.len() {
            let Restraint { decay, most } = restraint(row);
            let (kept, gradient) =
                (1.0 - rate * decay, std::mem::replace(&mut self.gradient[row], [0.0; WIDTH]));
            let (weights, mean, square) =
                (&mut self.weights[row], &mut self.mean[row], &mut self.mean_square[row]);
            for unit in 0..WIDTH {
                let slope = gradient[unit] + FLOOR;
                mean[unit] += (1.0 - MOMENTUM) * (slope - mean[unit]);
                square[unit] += (1.0 - SQUARE_MOMENTUM) * (slope * slope - square[unit]);
                let step = rate * mean[unit] / ((square[unit] * warmth).sqrt() + DAMPING);
                weights[unit] = (weights[unit] * kept - step).clamp(-most, most);
            }
        }
    }
}
