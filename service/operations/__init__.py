"""An operation is declared once. Its route, tool, OpenAPI entry and access test all come from that."""
