"""What is sent to sockets. Services push these, so they stand below both services and sockets."""
