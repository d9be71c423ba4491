"""Typed commands. `reading.read(text, intent.Context(table))` is the way in.

`tagging` gives each word its possible senses, from `vocabulary` and from the table. `sentence`
cuts a tagged line into clauses, and the one of `deeds` that has a part for every word of a clause
makes its command. `reading` chooses among the results, or asks.
"""
