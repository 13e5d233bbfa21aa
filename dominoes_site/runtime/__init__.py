"""What one process of the site needs in order to run, and to outlast its services."""
