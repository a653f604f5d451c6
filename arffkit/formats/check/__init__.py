"""Whether Weka will open a file, or accept a pair of them, answered without Java."""
