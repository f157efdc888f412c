"""Made-up pupils and teachers who use a real server over HTTP, as their browsers would."""
