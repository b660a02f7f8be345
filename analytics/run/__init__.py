"""Playing many games with nobody watching, on this machine or on a cluster."""
