"""Finding memories: the index proposes, SQL decides, `service.ranking` orders."""
