"""The Stage: whoever acts, what they can do, and what is waiting."""
