"""Real servers, clients and a clock for the tests."""
