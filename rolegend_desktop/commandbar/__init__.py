"""Typed commands. `reading.read(text, intent.Context(table))` is the way in.

`tagging` gives each word its possible senses, from `vocabulary` and from the table. `sentence`
cuts a tagged line into clauses, and the one of `deeds` that has a part for every word of a clause
makes its command. `literal` chooses among the results, and asks if there are several or `doubts`
finds a guess. A line that fails is read again without the narration that `asides` finds.
"""
