"""The field as a picture: `renderer` draws it on any surface, `screen` makes it a live window."""
