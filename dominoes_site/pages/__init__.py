"""Home, the rules, the strategy guide, and the files that browsers and crawlers ask for."""
