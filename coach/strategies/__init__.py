"""The built-in strategies, by name. Each is imported only when it is asked for."""

BUILT_IN = {
    "modern": "coach.strategies.modern:Modern",
    "classic": "coach.strategies.classic:Classic",
    "idle": "coach.strategies.idle:Idle",
}
DEFAULT_STRATEGY = "classic"
