"""The deep Q-learning update, in JAX."""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from coach.positioning import grid, network
from coach.positioning.network import Array, Weights
from drivers.positioning.hyperparameters import Hyperparameters
from drivers.positioning.memory import UNTRIED, Experience


class Learner(NamedTuple):
    weights: Weights
    optimiser_state: Any


def new_learner(params: Hyperparameters, rng: np.random.Generator) -> Learner:
    weights = {}
    for name, shape in network.shapes(params.embedding, params.hidden).items():
        spread = {"hidden1": shape[0] ** -0.5, "hidden2": shape[0] ** -0.5, "output": 0.01}
        scale = 0.0 if name.endswith("bias") else spread.get(name, 0.2)
        weights[name] = jnp.asarray(rng.normal(0, scale, shape), jnp.float32)
    return Learner(weights, _optimiser(params).init(weights))


@partial(jax.jit, static_argnums=0)
def learn(
    params: Hyperparameters, learner: Learner, batches: Experience
) -> tuple[Learner, Array, Array]:
    """One update for each batch. Also gives the mean loss and each board's largest error."""
    target_network = learner.weights

    def update(learner: Learner, batch: Experience) -> tuple[Learner, tuple[Array, Array]]:
        targets = q_targets(network.forward(target_network, batch.layouts), batch, params.discount)
        gradient = jax.value_and_grad(_loss, has_aux=True)
        report, slopes = gradient(learner.weights, batch, targets, params)
        steps, state = _optimiser(params).update(slopes, learner.optimiser_state, learner.weights)
        return Learner(optax.apply_updates(learner.weights, steps), state), report

    learner, (losses, errors) = jax.lax.scan(update, learner, batches)
    return learner, losses.mean(), errors


def q_targets(values: Array, batch: Experience, discount: float) -> Array:
    """Bellman's equation: the reward, plus the best legal move from there unless the game ended."""
    # The floor stands for a walled-in mover: it is what moving for ever would earn.
    onward = jnp.where(batch.free, values, -1 / (1 - discount)).T[grid.NEIGHBOURS.T].max(axis=0).T
    return batch.rewards + jnp.where(batch.ended, 0.0, discount * onward)


def _loss(
    weights: Weights, batch: Experience, targets: Array, params: Hyperparameters
) -> tuple[Array, Array]:
    tried = batch.rewards != UNTRIED
    errors = jnp.where(tried, network.forward(weights, batch.layouts) - targets, 0.0)
    losses = optax.huber_loss(errors) * jnp.where(errors > 0, params.overrating_weight, 1.0)
    return losses.sum() / tried.sum(), abs(errors).max(axis=1)


def _optimiser(params: Hyperparameters) -> Any:
    # Muon evens out each matrix's step over all directions, which the rare boards need: in the
    # same time, Adam ends with several times the failures and the extra moves.
    rate = optax.linear_schedule(params.learning_rate, 0.0, params.rounds * params.updates)
    return optax.contrib.muon(
        rate, ns_steps=3, weight_decay=params.weight_decay, consistent_rms=0.2
    )
