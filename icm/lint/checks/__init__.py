"""One file for each check, named as the check is. Nothing else lists them."""
