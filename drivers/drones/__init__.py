"""The course's TCP protocol: its lines, a server and a client."""
