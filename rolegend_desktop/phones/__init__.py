"""The players' server. It is handed their view and a way to pass on requests, never the table."""
