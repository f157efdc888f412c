"""A class of made-up pupils, and the three entrances to it."""
