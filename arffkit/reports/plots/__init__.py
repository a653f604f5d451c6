"""Pictures of data and results, drawn by matplotlib with no display and no global state."""
