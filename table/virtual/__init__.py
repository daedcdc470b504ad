"""A simulated table. Only pixels, serial bytes and pin levels cross from it to the product."""
