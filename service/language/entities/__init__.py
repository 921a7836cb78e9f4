"""Finding the names of people, projects and things in a text, by rule."""
