"""`coach calibrate`: the kick curve, the ball model and the latency."""
