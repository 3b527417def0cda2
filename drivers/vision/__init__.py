"""SSL-Vision and tracked vision: their packets, and the sockets that carry them."""
