"""Worker processes that read users' files, so that no file can hang or crash the server."""
