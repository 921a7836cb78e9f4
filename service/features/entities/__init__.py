"""People, projects and things that memories mention."""
