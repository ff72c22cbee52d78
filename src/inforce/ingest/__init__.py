"""Read files into sources and claims."""
