"""How well `mcts` plays games that have no evaluation. Each module is a group of its own."""
