"""Answering a question from memory, with a language model where one is on."""
