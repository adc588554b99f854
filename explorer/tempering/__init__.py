"""One general sampler for ∫ exp(−N·K), and the polynomials and trees that it is run on."""
