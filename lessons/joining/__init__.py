"""Sign-up and recovery by email, and an account's own address, export and erasing."""
