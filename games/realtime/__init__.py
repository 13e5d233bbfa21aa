"""The plumbing under sockets. It knows no model, no match and no lobby."""
