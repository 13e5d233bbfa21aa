"""Static files: joined, compressed and named for their content in memory, with no build step."""
