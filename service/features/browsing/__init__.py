"""Lists for a person who looks through memory: conversations, chunks and links."""
