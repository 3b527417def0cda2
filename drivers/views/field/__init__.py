"""The field as a picture: `renderer` draws it on any surface, `view` makes it a live window."""
