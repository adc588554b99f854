"""`ex.plot`: which chart each public result has. A module for each page registers its own."""
