"""How a table gets onto the Data page: its source, and the choices for reading a file."""
