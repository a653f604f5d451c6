"""Decision boundaries over two attributes."""
