"""The site as a whole: settings, root URLs, the `divozviri` command, backups and static files."""
