"""What every printed page shares, drawn with fpdf2."""
