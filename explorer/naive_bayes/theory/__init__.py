"""What the theorems say of a truth: its case, its penalty, and the constant beside them."""
