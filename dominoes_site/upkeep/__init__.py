"""What makes a site safe to leave alone: backups, checks, and mail to its operators."""
