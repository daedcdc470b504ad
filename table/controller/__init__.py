"""Joins the rules, the journal and the devices: commands and readings go in, a view comes out."""
