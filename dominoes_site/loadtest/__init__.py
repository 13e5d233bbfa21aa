"""`dominoes loadtest`: real matches over real sockets, on a throwaway site."""
