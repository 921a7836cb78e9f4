"""A module for each part of the console: its pages, and the actions that their forms post to."""
