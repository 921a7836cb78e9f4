"""The geometry of what the console draws. Templates turn it into SVG."""
