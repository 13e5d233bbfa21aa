"""Every write to a match. Each function is handed the time, and commits before it pushes."""
