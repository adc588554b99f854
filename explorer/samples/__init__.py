"""Samples from a known truth, and ground truth for those who estimate λ."""
