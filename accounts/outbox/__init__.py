"""Mail waits in the database, so that no page waits on the mail server or fails with it."""
