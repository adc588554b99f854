"""Bridge sampling, and the Markov chains that feed it. Nothing here knows a likelihood."""
