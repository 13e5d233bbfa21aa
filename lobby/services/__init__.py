"""Every write to a table.

They all hold one lock. Pairing is quick and rare beside moves, and one at a time it can't make two
matches of one table, nor two lonely tables of two people who pressed together.
"""
