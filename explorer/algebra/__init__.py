"""Polynomials and their learning coefficients: Newton diagrams and blow-ups."""
