"""Files that change together although nothing says so."""
