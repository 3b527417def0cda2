"""The built-in strategies, by name. Each is imported only when it is asked for."""

BUILT_IN = {
    "modern": "coach.strategies.modern:Modern",
    "classic": "coach.strategies.classic:Classic",
    "subsumption": "coach.strategies.subsumption:Subsumption",
    "basic": "coach.strategies.sparring.basic:Basic",
    "brian": "coach.strategies.sparring.brian:Brian",
    "dteam": "coach.strategies.sparring.dteam:DTeam",
    "wall": "coach.strategies.sparring.wall:Wall",
    "idle": "coach.strategies.idle:Idle",
}
DEFAULT_STRATEGY = "modern"
