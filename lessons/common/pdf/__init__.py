"""What every PDF shares. fpdf2 is large and slow to load, so views import a printout on use."""
