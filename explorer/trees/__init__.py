"""Binary general Markov models: trees of hidden nodes with observed leaves (Zwiernik 2011)."""
