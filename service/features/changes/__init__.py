"""The change feed: what happened to memories, by their ids, in the order in which it was committed."""
