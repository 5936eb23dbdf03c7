"""Many records in one text: where they part, and what they tell of each other."""
