"""Programs written for the first release keep working, and the files that it wrote open."""
