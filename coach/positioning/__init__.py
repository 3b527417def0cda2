"""Where to stand: two games on a 9 x 9 grid, solved exactly and by learned agents."""
