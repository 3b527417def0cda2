"""What the window shows round the field: the side panel, the graphs and the time bar."""
