"""The training thread: what it is asked to do, and what it reports."""
