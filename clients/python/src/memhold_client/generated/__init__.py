"""Written by `python -m clients.generator`. Do not edit."""
