"""From what the cameras see to answers. Sources make observations, and one arbiter explains them all.

Start reading at arbiter.py; docs/architecture.md follows a throw through it.
"""
