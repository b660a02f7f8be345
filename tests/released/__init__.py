"""Programs written for a release keep working, and the files that it wrote open."""
