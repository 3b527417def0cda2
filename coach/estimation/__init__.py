"""Learning the ball, the kickers, the dribblers and the opponents from what the cameras show."""
