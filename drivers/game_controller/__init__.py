"""The league's Referee packets, received and sent."""
