"""Before, between and after the scenarios."""
