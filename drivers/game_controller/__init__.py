"""The league's Referee packets, received and sent, and a team's requests."""
