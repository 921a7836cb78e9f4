"""MemOS's cloud protocol, under /memos."""
