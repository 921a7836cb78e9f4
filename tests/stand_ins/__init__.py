"""Stand-ins for outside HTTP services that cannot be installed for the tests."""
