"""The zip for a Windows laptop, with Python and every library inside."""
