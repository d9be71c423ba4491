"""Players' phones, on the table's side: what each seat is asked, and what it may do."""
