"""Ray and Craven's (2005) system for GO evidence and GO suggestions."""
