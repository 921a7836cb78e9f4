"""The failure drill: marked traffic from many tenants while each part is killed. Run `python -m tests.drill`."""
