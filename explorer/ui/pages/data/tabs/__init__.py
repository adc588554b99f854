"""The Data page's tabs. Each shows what the table supports."""
