"""Where to stand: two games on a 9 x 9 grid, their exact solution and the agents that learn them."""
