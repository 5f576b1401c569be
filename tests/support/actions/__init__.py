"""More of the restless user's actions, by area. Each module's ACTIONS says how often."""
