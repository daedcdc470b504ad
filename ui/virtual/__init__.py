"""The players at the virtual table, and their judge. They work the pages, as people would."""
