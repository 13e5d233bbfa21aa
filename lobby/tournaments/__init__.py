"""Swiss tournaments. They start matches and read their results; `games` knows nothing of them."""
