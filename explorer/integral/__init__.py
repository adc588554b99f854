"""The marginal likelihood integral, by importance sampling."""
