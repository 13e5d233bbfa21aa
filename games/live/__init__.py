"""The plumbing under every socket: pushes, the process's heartbeat, threads and limits."""
