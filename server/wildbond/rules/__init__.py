"""The rules of the three kinds of creature. Pure: no socket, clock, file or random number."""
