"""Taking a lesson: its session, and the strip that leads through it."""
