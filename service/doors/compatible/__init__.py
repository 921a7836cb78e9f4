"""What the doors that speak other products' protocols have in common."""
