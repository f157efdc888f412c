"""What every app shows in the same way: names, cards, art and printouts. It has no models."""
