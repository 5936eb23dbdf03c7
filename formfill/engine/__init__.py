"""The learning and decoding, free of Django. `schema` and `results` also import no NumPy."""
