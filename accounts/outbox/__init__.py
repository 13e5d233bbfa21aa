"""Mail and Web Push wait in the database, so that no page or move waits on another's server."""
