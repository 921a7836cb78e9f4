"""The front doors. They translate requests and replies, and hold no memory logic."""
