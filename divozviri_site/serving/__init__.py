"""`divozviri serve`: getting the data ready, and running the web server."""
