"""One creature's turn with no toolkit: its cards, a draft of one use, and the result as rows."""
