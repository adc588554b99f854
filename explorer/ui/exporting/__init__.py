"""The Export menu, and the films of a Play that it offers."""
