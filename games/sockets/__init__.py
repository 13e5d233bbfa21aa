"""The match socket, and what every socket of the site shares."""
