"""How a layer over its budget could get back within it."""
