"""Finding memories: the index proposes, SQL decides, `service.language.ranking` orders."""
