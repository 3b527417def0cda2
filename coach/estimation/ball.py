"""Learns how the ball slides, rolls, bounces and rebounds."""

from collections.abc import Sequence

from coach.estimation.paths import Chip, Roll, without_prior
from coach.estimation.robust import RobustMean
from coach.model.estimates import Estimate, Estimates


class BallEstimator:
    def __init__(self, prior: Estimates) -> None:
        self._prior = prior
        self._slide = RobustMean(0.5, 20.0, 0.15)
        self._roll = RobustMean(0.03, 2.0, 0.015)
        self._ratio = RobustMean(0.45, 1.0, 0.008)
        self._bounce = RobustMean(0.2, 0.85, 0.02)
        self._first_hop = RobustMean(0.4, 1.0, 0.03)
        self.wall = RobustMean(0.0, 1.0, 0.06)
        self.hull = RobustMean(0.0, 1.0, 0.1)

    def priors(self) -> tuple[Estimate, Estimate, Estimate]:
        """The slide, roll and ratio for the next fit: never so sure that it can say nothing."""
        slide, roll, ratio = self._ground(self._prior)
        return (
            slide._replace(spread=max(slide.spread, 0.3 * slide.value)),
            roll._replace(spread=max(roll.spread, 0.25 * roll.value)),
            ratio._replace(spread=max(ratio.spread, 0.025)),
        )

    def add_roll(self, fit: Roll, priors: Sequence[Estimate], kicked: bool, spun: bool) -> None:
        """The slide shows only after a kick, and the ratio only if the ball had no spin."""
        shown = kicked, True, kicked and not spun
        means, results = (self._slide, self._roll, self._ratio), (fit.slide, fit.roll, fit.ratio)
        for shows, mean, result, prior in zip(shown, means, results, priors, strict=True):
            value, error = without_prior(result, prior)
            if shows and error < 0.7 * max(value, prior.value):
                mean.add(value, error)

    def add_chip(self, fit: Chip) -> None:
        if fit.bounce and fit.first_hop_ratio:
            self._bounce.add(fit.bounce.value, fit.bounce.spread)
            self._first_hop.add(fit.first_hop_ratio.value, fit.first_hop_ratio.spread)

    def update(self, prior: Estimates) -> Estimates:
        """`prior` with what has been learnt of the ball."""
        model, (slide, roll, ratio) = prior.ball, self._ground(prior)
        bounce = self._bounce.estimate(prior.bounce)
        learnt = {
            "slide_deceleration": slide,
            "roll_deceleration": roll,
            "roll_ratio": ratio,
            "bounce": bounce,
            "first_hop_ratio": self._first_hop.estimate(Estimate(model.first_hop_ratio, 0.08)),
            "wall_bounce": self.wall.estimate(Estimate(model.wall_bounce, 0.12)),
            "robot_bounce": self.hull.estimate(Estimate(model.robot_bounce, 0.15)),
        }
        model = model.replaced(**{key: each.value for key, each in learnt.items() if each.samples})
        return prior._replace(ball=model, slide=slide, roll=roll, bounce=bounce)

    def _ground(self, prior: Estimates) -> tuple[Estimate, Estimate, Estimate]:
        ratio = self._ratio.estimate(Estimate(prior.ball.roll_ratio, 0.05))
        return self._slide.estimate(prior.slide), self._roll.estimate(prior.roll), ratio
