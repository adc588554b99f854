"""The lesson as one file: its pages run without a server, and what they draw is packed."""
