"""Rows and examples in, stored models out."""
