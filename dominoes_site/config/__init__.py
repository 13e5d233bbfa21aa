"""What a process is set up from, and the services that it connects to."""
