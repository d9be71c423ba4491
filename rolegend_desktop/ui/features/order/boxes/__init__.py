"""The small boxes that open beside a row."""
