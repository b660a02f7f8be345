"""What each kind of move does, a module for each part of the rulebook."""
