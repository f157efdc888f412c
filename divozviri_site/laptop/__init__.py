"""What a teacher with no terminal needs of the server: the class network and backups."""
